import { execFile } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { CLI } from "../support/deployment.ts";
import { scratchFolder } from "../support/scratch.ts";
import { localServer } from "./support/local-server.ts";
import { openWeir } from "./support/open-weir.ts";

const root = join(import.meta.dirname, "../..");

/** `weir agents ARGS`, which reaches the test's own Weir through its data folder. */
async function agents(dataDir, ...args) {
  const command = [...CLI, "--json", "--data-dir", dataDir, "agents", ...args];
  return JSON.parse((await promisify(execFile)(process.execPath, command, { cwd: root })).stdout);
}

it("imports a document, and adds a command from flags and another from a file beside its script", async () => {
  const { dataDir, call, weir } = await openWeir();
  const paths = { "/predict": { post: { operationId: "predict" } }, "/lost": { $ref: "#/nowhere" } };
  const server = await localServer(() => ({ openapi: "3.1.0", paths }));
  expect(
    await agents(dataDir, "import", `${server.url}/api.json`, "--prefix", "ml", "--effect", "predict=read"),
  ).toMatchObject({
    agents: [{ name: "ml.predict", status: "created" }],
    skipped: [{ name: "/lost" }],
  });
  expect((await weir.agents.show({ name: "ml.predict" })).effect).toBe("read");

  const source = "console.log(JSON.parse(require('fs').readFileSync(0)).n * 2)";
  await agents(
    dataDir,
    "add",
    "double",
    "--effect",
    "read",
    "--input",
    "n:integer",
    "--output",
    "twice:integer",
    "--",
    "node",
    "-e",
    source,
  );
  expect(await call("double", { n: 21 })).toEqual({ twice: 42 });

  const folder = scratchFolder();
  await writeFile(join(folder, "one.js"), "console.log(1)");
  await writeFile(
    join(folder, "agents.yaml"),
    "- { name: one, effect: read, adapter: { kind: command, command: [node, one.js] } }",
  );
  await agents(dataDir, "add", join(folder, "agents.yaml"));
  expect(await call("one")).toEqual({ result: 1 });
});

it("exits with 2 where no adapter is named", async () => {
  await expect(agents(scratchFolder(), "add", "nothing")).rejects.toMatchObject({ code: 2 });
});
