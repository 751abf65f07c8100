import { rm } from "node:fs/promises";
import { tmpdir, userInfo } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { startServer, stopServer } from "./servers/server.mjs";
import { TOOLS } from "./servers/tools.mjs";
import { TOOL_VARIABLES, VARIABLES } from "./servers/variables.mjs";

const ALL = Object.keys({ ...VARIABLES, ...TOOL_VARIABLES });

const USAGE = `Real servers for tests, on loopback.

  eval "$(node scripts/servers.mjs start [NAME...] [--gguf FILE] [--dir DIR])"
  node scripts/servers.mjs stop [NAME...] [--dir DIR]

start installs what is missing and prints the variables that tests read. stop also deletes the servers' data.
A NAME is one of ${ALL.join(", ")}; with none, all. llama serves the --gguf model.
${Object.keys(TOOLS).join(", ")} are only installed.
--dir holds the data, so that two sets can run side by side.`;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    gguf: { type: "string" },
    dir: { type: "string", default: join(tmpdir(), `weir-test-servers-${userInfo().uid}`) },
  },
});
const [command, ...named] = positionals;
const names = named.length > 0 ? named : ALL.filter((name) => name !== "llama" || values.gguf || command === "stop");

/** @param {keyof typeof VARIABLES} name */
async function start(name) {
  if (name in TOOLS) return console.log(`export ${TOOL_VARIABLES[name]}='${await TOOLS[name]()}'`);
  if (name === "llama" && !values.gguf) throw new Error("llama needs a model: pass --gguf FILE.");
  const args = name === "llama" ? ["--model", resolve(values.gguf)] : [];
  const { address } = await startServer(name, { dir: resolve(values.dir, name), args });
  console.log(`export ${VARIABLES[name]}='${address}'`);
}

/** @param {keyof typeof VARIABLES} name */
async function stop(name) {
  if (name in TOOLS) return;
  const dir = resolve(values.dir, name);
  await stopServer(name, { dir, signal: name === "postgres" ? "SIGINT" : "SIGKILL" });
  await rm(dir, { recursive: true, force: true });
}

const action = new Map([
  ["start", start],
  ["stop", stop],
]).get(command);
if (!action || names.some((name) => !ALL.includes(name))) {
  console.error(USAGE);
  process.exit(2);
}
for (const outcome of await Promise.allSettled(names.map(action))) {
  if (outcome.status === "fulfilled") continue;
  console.error(outcome.reason.message);
  process.exitCode = 1;
}
