import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, it, onTestFinished } from "vitest";
import { connect } from "weir";
import { scratchFolder } from "../support/scratch.ts";
import { sharedData } from "../support/shared-data.ts";

const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));
const chinook = sharedData("nl2sql/chinook/chinook.sqlite");

function weirIn(cwd: string, env = {}) {
  return (...args: string[]) =>
    new Promise<{ code: number; out: string; err: string }>((resolve) => {
      execFile(
        process.execPath,
        [CLI, ...args],
        { cwd, env: { ...process.env, WEIR_MODEL: "", OPENAI_API_KEY: "", ...env } },
        (error, out, err) => resolve({ code: Number(error?.code ?? 0), out, err }),
      );
    });
}

async function starterProject() {
  const folder = scratchFolder();
  const weir = weirIn(folder, { WEIR_EMBEDDING: "off" });
  await weir("init");
  return { folder, weir };
}

describe("the CLI", () => {
  it("answers the running example where the embedding model cannot be downloaded", async () => {
    const folder = scratchFolder();
    const { code, out, err } = await weirIn(folder, { XDG_CACHE_HOME: folder, HF_ENDPOINT: "http://127.0.0.1:9" })(
      "demo",
    );
    expect(err).toContain("words alone");
    expect(out).toMatch(
      /Plan\n.*profiler.*job-matcher.*presenter.*Progress.*Data Scientist.*Mountain View.*projected +actual/s,
    );
    expect(code).toBe(0);
  });

  it.skipIf(!chinook)(
    "answers a question about a registered database through the planners, with no chat model",
    async () => {
      const weir = weirIn(scratchFolder());
      expect((await weir("sources", "add", chinook, "--name", "music")).code).toBe(0);
      const { outputs, plan } = JSON.parse((await weir("ask", "How many customers are from Brazil?", "--json")).out);
      expect(Object.values(outputs)).toMatchObject([{ rows: [[5]] }]);
      expect(Object.values(plan.steps)).toMatchObject([{ agent: "data-query" }]);
    },
  );

  it("starts a project whose request and plan both run, and never writes over one", async () => {
    const { weir } = await starterProject();
    expect((await weir("ask", "Greet Ada in French")).out).toContain("Bonjour, Ada");
    expect(JSON.parse((await weir("run", "plan.yaml", "--input", "name=Bo", "--json")).out).outputs).toEqual({
      text: "Bonjour, Bo",
    });
    expect(await weir("init")).toMatchObject({ code: 1, err: expect.stringContaining("Nothing was written") });
  });

  it("keeps the data folder out of git, and leaves a .gitignore that is there", async () => {
    const { folder } = await starterProject();
    expect(readFileSync(join(folder, ".gitignore"), "utf8")).toContain(".weir/\n");
    const other = scratchFolder();
    writeFileSync(join(other, ".gitignore"), "mine\n");
    await weirIn(other)("init");
    expect(readFileSync(join(other, ".gitignore"), "utf8")).toBe("mine\n");
  });

  it("names the nearest field of a plan, and the inputs that a run was given", async () => {
    const { folder, weir } = await starterProject();
    expect((await weir("run", "plan.yaml", "--input", "nme=Bo")).err).toContain('has no "name". It has "nme".');
    writeFileSync(join(folder, "slip.yaml"), "steps: { hello: { agent: greeter, input: {} } }\noutputs: {}");
    expect((await weir("run", "slip.yaml")).err).toMatch(/steps\.hello.*"input"\. Did you mean "inputs"\?/);
  });

  it("shows no query before the plan, and asks back once about a question with two readings", async () => {
    const { folder, weir } = await starterProject();
    writeFileSync(
      join(folder, "members.csv"),
      "name,home_city,work_city\nIda,Oslo,Bergen\nTom,Bergen,Oslo\nEva,Oslo,Bergen\n",
    );
    await weir("sources", "add", "members.csv");
    expect((await weir("ask", "How many members are there?")).out).toMatch(/^Plan\n.*> data\.query/s);
    const { out, err } = await weir("ask", "How many members are in Bergen?");
    expect(out).toBe("");
    expect(err).toMatch(/^error: Do you mean .*home city Bergen.*work city Bergen/ms);
    expect(err).not.toMatch(/No agent serves|WEIR_MODEL/);
  });

  it("exits with 2 on wrong usage and 1 on failure, and names a wrong setting with its origin", async () => {
    const folder = scratchFolder();
    const weir = weirIn(folder);
    expect((await weir("ask")).code).toBe(2);
    expect((await weir("ask", "x", "--min-quality", "7")).code).toBe(2);
    expect(await weirIn(folder, { WEIR_PORT: "high" })("sessions", "list")).toMatchObject({
      code: 1,
      err: expect.stringContaining("port (from WEIR_PORT)"),
    });
    writeFileSync(join(folder, "weir.yaml"), "aplications: {}");
    expect((await weir("sessions", "list")).err).toMatch(
      /aplications \(from .*weir.yaml\).*Did you mean "applications"/,
    );
  });

  it("loses nothing when several commands share a data folder at once", async () => {
    const { weir } = await starterProject();
    const id = (await weir("sessions", "create", "--app", "welcome")).out.trim();
    const posts = await Promise.all(["Ada", "Bo", "Cy", "Di"].map((name) => weir("sessions", "post", id, name)));
    expect(posts.map(({ code, err }) => code || err)).toEqual(["", "", "", ""]);
    const { messages } = JSON.parse((await weir("sessions", "show", id, "--include", "greeting", "--json")).out);
    expect(messages.map(({ value }) => value).sort()).toEqual(["Hello, Ada", "Hello, Bo", "Hello, Cy", "Hello, Di"]);
  });

  it("serves the API with up, to the client and to a second CLI, and only to this machine's own pages", async () => {
    const { folder, weir } = await starterProject();
    const up = spawn(process.execPath, [CLI, "up", "--port", "0", "--json"], {
      cwd: folder,
      env: { ...process.env, WEIR_EMBEDDING: "off" },
    });
    onTestFinished(() => void up.kill("SIGKILL"));
    const { url } = JSON.parse((await once(up.stdout, "data"))[0]);
    expect((await fetch(`${url}/healthz`)).status).toBe(200);
    expect((await (await fetch(`${url}/openapi.json`)).json()).paths).toHaveProperty(["/v1/agent/search"]);
    const [rebound] = await once(get(`${url}/v1/sessions`, { headers: { host: "rebound.example" } }), "response");
    expect(rebound.resume().statusCode).toBe(403);

    const session = await connect({ url }).sessions.create({ application: "welcome" });
    await weir("sessions", "post", session.id, "Ada");
    const heard = [];
    for await (const { value } of session.read({ include: ["greeting"], follow: false })) heard.push(value);
    expect(heard).toEqual(["Hello, Ada"]);
    expect(JSON.parse((await weir("agents", "list", "--url", url, "--json")).out).map(({ name }) => name)).toContain(
      "greeter",
    );
    up.kill("SIGTERM");
    expect(await once(up, "exit")).toEqual([0, null]);
  });
});
