import { execFile } from "node:child_process";
import { copyFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { describe, expect, it, onTestFinished } from "vitest";
import { hasBrowser, press, see } from "../console/browser.ts";
import { findChromium, launchChromium } from "../console/chromium.ts";
import { serveApp } from "../react/serve-app.ts";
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

async function tryInAReactApp(project: string): Promise<void> {
  await run(
    project,
    "npm",
    "install",
    "--prefer-offline",
    "react@18",
    "react-dom@18",
    "@types/react@18",
    "@types/react-dom@18",
  );
  const { addressFor } = await serveApp(project);
  const strict = [
    "--strict",
    "--noEmit",
    "--jsx",
    "react-jsx",
    "--module",
    "preserve",
    "--target",
    "es2022",
    "--types",
    "node",
  ];
  await run(project, process.execPath, join(ROOT, "node_modules/typescript/bin/tsc"), ...strict, "main.tsx");
  if (!hasBrowser) return;
  const browser = await launchChromium(findChromium());
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(await addressFor("ada"));
  await press(page, "How many loans are there by member?");
  await see(page.getByRole("figure"), "Olav");
}

describe.skipIf(!enabled)("outside the checkout", { timeout: 600_000 }, () => {
  it("Weir installs from npm pack, and its demo, a first program and a React app run", async () => {
    const [packed, project] = [scratchFolder(), scratchFolder()];
    await run(ROOT, "npm", "pack", "--pack-destination", packed);
    await tryAsAUser(project, join(packed, readdirSync(packed)[0]));
    await tryInAReactApp(project);
  });

  it("Weir installs from a git URL, and its demo and a first program run", async () => {
    await tryAsAUser(scratchFolder(), `git+file://${ROOT}`);
  });
});
