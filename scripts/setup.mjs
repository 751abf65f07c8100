/** What a checkout needs before it can run: its dependencies, and a build. Each step is skipped while it is current. */
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

export const PNPM = "pnpm@10.34.10";
const CONSOLE = "packages/console";
const REACT = "packages/react";
const OLDEST_NODE = [20, 19];

/** Runs a step of the set-up. All that it prints goes to stderr, so that stdout holds only a command's result. */
function run(command, args, mode = "development") {
  // npm passes its own flags on through the environment, and those of `npm install -g` would misdirect pnpm.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^npm_config_(global|prefix|dry_run|omit|json)/i.test(name),
  );
  const env = { ...Object.fromEntries(inherited), NODE_ENV: mode };
  const { status, error } = spawnSync(command, args, {
    cwd: root,
    env,
    stdio: ["ignore", 2, 2],
    shell: command === "npx" && process.platform === "win32",
  });
  if (status !== 0)
    throw new Error(`Set-up failed at: ${command} ${args.join(" ")}${error ? ` (${error.message})` : ""}`);
}

async function step(stampFile, stamp, announcement, work) {
  const path = join(root, stampFile);
  const isCurrent = () => existsSync(path) && readFileSync(path, "utf8") === stamp;
  if (isCurrent()) return;
  await exclusively(() => {
    if (isCurrent()) return;
    console.error(announcement);
    work();
    writeFileSync(path, stamp);
  });
}

/** Two commands may start at once in a fresh checkout. The lock names its holder, so a killed one blocks nobody. */
async function exclusively(work) {
  const lock = join(root, ".setup-lock");
  for (;;) {
    try {
      writeFileSync(lock, String(process.pid), { flag: "wx" });
      break;
    } catch (error) {
      if (error.code !== "EEXIST") throw error;
      await sleep(200);
      if (!holderLives(lock)) rmSync(lock, { force: true });
    }
  }
  try {
    work();
  } finally {
    rmSync(lock, { force: true });
  }
}

function holderLives(lock) {
  try {
    const holder = Number(readFileSync(lock, "utf8"));
    return holder > 0 && process.kill(holder, 0);
  } catch (error) {
    return error.code !== "ESRCH";
  }
}

const digest = (parts) => createHash("sha256").update(parts.join("\n")).digest("hex");

export async function install() {
  const [major, minor] = process.versions.node.split(".").map(Number);
  if (major < OLDEST_NODE[0] || (major === OLDEST_NODE[0] && minor < OLDEST_NODE[1])) {
    throw new Error(`Weir needs Node ${OLDEST_NODE.join(".")} or later, and this is ${process.versions.node}.`);
  }
  const stamp = digest(["pnpm-lock.yaml", "pnpm-workspace.yaml"].map((file) => readFileSync(join(root, file), "utf8")));
  await step("node_modules/.installed", stamp, "Installing dependencies.", () =>
    run("npx", [
      "-y",
      PNPM,
      "install",
      "--frozen-lockfile",
      "--config.confirmModulesPurge=false",
      "--reporter=append-only",
    ]),
  );
}

/** Changes when any of these files does, or any source of these packages. */
function stampOf(packages, files) {
  const sources = packages
    .map((folder) => join(root, folder, "src"))
    .filter(existsSync)
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file)))
    .filter((file) => !file.endsWith(".test.ts"));
  const stats = [...sources, ...files.map((file) => join(root, file))].map((file) => [file, statSync(file)]);
  return digest(stats.map(([file, stat]) => (stat.isFile() ? `${file} ${stat.mtimeMs} ${stat.size}` : "")));
}

const BROWSER_PACKAGES = [REACT, "packages/client", "packages/core", "packages/messages"];

const vite = (folder) =>
  run(process.execPath, [join(root, "node_modules/vite/bin/vite.js"), "build", folder], "production");
const tsdown = () => run(process.execPath, [join(root, "node_modules/tsdown/dist/run.mjs")]);

/** Builds the console into dist/console, from where the gateway serves it. */
export async function buildConsole() {
  const stamp = stampOf(
    [CONSOLE, ...BROWSER_PACKAGES],
    ["package.json", `${CONSOLE}/index.html`, `${CONSOLE}/vite.config.ts`],
  );
  await step("dist/console/.built", stamp, "Building the console.", () => vite(CONSOLE));
}

/** Builds the code of `weir/react` into dist/react. Its types come with the main build. */
export async function buildReact() {
  const stamp = stampOf(BROWSER_PACKAGES, ["package.json", `${REACT}/vite.config.ts`]);
  await step("dist/react/.built", stamp, "Building weir/react.", () => vite(REACT));
}

export async function build() {
  const packages = ["packages", "services"]
    .flatMap((group) => readdirSync(join(root, group)).map((name) => `${group}/${name}`))
    .filter((folder) => folder !== CONSOLE);
  await step("dist/.built", stampOf(packages, ["package.json", "tsdown.config.ts"]), "Building Weir.", tsdown);
  await buildConsole();
}
