import { execFile } from "node:child_process";
import { copyFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { describe, expect, it } from "vitest";
import { scratchFolder } from "../support/scratch.ts";
import { skipBecause } from "../support/skip.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const enabled =
  process.env.WEIR_TEST_INSTALL === "1" ||
  skipBecause("Installing Weir needs git and the npm registry. Set WEIR_TEST_INSTALL=1.");

async function run(cwd: string, command: string, ...args: string[]): Promise<string> {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(?:npm_(?:package|lifecycle|config_local)|INIT_CWD|NODE_(?:ENV|PATH))/.test(name),
    ),
  );
  return (await promisify(execFile)(command, args, { cwd, env, maxBuffer: 2 ** 26 })).stdout;
}

const THREADED = `import { isMainThread } from "node:worker_threads";
import { defineAgent, z } from "weir";
export const where = defineAgent({ name: "where", outputs: { main: z.boolean() }, thread: import.meta.url, process: () => ({ main: isMainThread }) });`;

async function tryAsAUser(project: string, spec: string): Promise<void> {
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  await run(project, "npm", "install", "--prefer-offline", spec, "@types/node@20");
  const weir = (...args: string[]) => run(project, join(project, "node_modules/.bin/weir"), ...args);
  expect(await weir("demo")).toMatch(/Data Scientist.*Mountain View/);

  expect(readdirSync(join(project, "node_modules/weir/dist/console"))).toContain("index.html");

  copyFileSync(new URL("first-program.ts", import.meta.url), join(project, "first-program.ts"));
  const strict = ["--strict", "--module", "nodenext", "--target", "es2022", "--types", "node"];
  await run(project, process.execPath, join(ROOT, "node_modules/typescript/bin/tsc"), ...strict, "first-program.ts");
  expect(await run(project, process.execPath, "first-program.js")).toBe(
    "3 [ 'greeting' ] Bonjour, Ada\ndone Bonjour, Ada\n",
  );

  writeFileSync(join(project, "threaded.ts"), THREADED);
  writeFileSync(join(project, "weir.yaml"), "agents: [threaded.ts]");
  writeFileSync(join(project, "plan.yaml"), "{ steps: { a: { agent: where } }, outputs: { main: { from: a.main } } }");
  expect(JSON.parse(await weir("run", "plan.yaml", "--json"))).toMatchObject({ outputs: { main: false } });
}

describe.skipIf(!enabled)("outside the checkout", { timeout: 600_000 }, () => {
  it("Weir installs from npm pack, and its demo and a first program run", async () => {
    const packed = scratchFolder();
    await run(ROOT, "npm", "pack", "--pack-destination", packed);
    await tryAsAUser(scratchFolder(), join(packed, readdirSync(packed)[0]));
  });

  it("Weir installs from a git URL, and its demo and a first program run", async () => {
    await tryAsAUser(scratchFolder(), `git+file://${ROOT}`);
  });
});
