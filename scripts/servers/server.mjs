import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, open, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { LOG_CHARACTERS_SHOWN, run } from "./install.mjs";
import { accepts, freePort, LOOPBACK } from "./ports.mjs";
import { RECIPES } from "./recipes.mjs";

const START_TIMEOUT_MS = 300_000;
const STOP_TIMEOUT_MS = 20_000;
const POLL_MS = 100;

/**
 * @typedef {{ home: string, dir: string, ports: number[], setup?: object }} Place Where it is installed, and where it runs.
 * @typedef {{ ports: number[], pid?: number, startedAt?: string }} State
 *
 * @typedef {object} Recipe
 * @property {() => Promise<string>} install
 * @property {number} [ports] How many it needs. Clients use the first.
 * @property {(place: Place) => Promise<unknown>} [prepare] Fills an empty folder, once.
 * @property {(place: Place) => string[]} command
 * @property {(place: Place) => import("node:child_process").SpawnOptions} [spawnOptions]
 * @property {RegExp} [ready] What it prints once it serves, where an open port does not tell.
 * @property {NodeJS.Signals} [stopSignal]
 * @property {boolean} [group] Its command starts other programs, which a signal must reach too.
 * @property {(host: string, dir: string) => string} address
 */

/**
 * Starts a server that outlives this process, unless it runs already. In a folder that it has used before, it comes back
 * with the same data and ports.
 * @param {keyof typeof RECIPES} name
 * @param {{ dir: string, args?: string[], setup?: object }} options `setup` is for the recipe.
 * @returns {Promise<{ address: string, ports: number[], pid: number }>}
 */
export async function startServer(name, { dir, args = [], setup }) {
  const recipe = RECIPES[name];
  const home = await recipe.install();
  let state = (await readState(dir)) ?? (await prepare(recipe, { home, dir, setup }));
  const { ports } = state;
  if (!(await isRunning(state))) {
    const place = { home, dir, ports, setup };
    const [program, ...rest] = [...recipe.command(place), ...args];
    const log = await open(join(dir, "output.log"), "w");
    const stdio = ["ignore", log.fd, log.fd];
    const child = spawn(program, rest, { cwd: dir, detached: true, stdio, ...recipe.spawnOptions?.(place) });
    child.unref();
    await log.close();
    state = { ports, pid: child.pid, startedAt: await startTime(child.pid) };
    await writeState(dir, state);
  }
  await untilReady(name, dir, state);
  return { address: recipe.address(`${LOOPBACK}:${ports[0]}`, dir), ports, pid: state.pid };
}

/**
 * Ends the process that was started in this folder, and no other. Its data stays.
 * @param {keyof typeof RECIPES} name
 * @param {{ dir: string, signal?: NodeJS.Signals }} options
 */
export async function stopServer(name, { dir, signal = RECIPES[name].stopSignal ?? "SIGTERM" }) {
  const state = await readState(dir);
  if (!state || !(await isRunning(state))) return;
  const target = RECIPES[name].group ? -state.pid : state.pid;
  process.kill(target, signal);
  const deadline = Date.now() + STOP_TIMEOUT_MS;
  while (await isRunning(state)) {
    if (Date.now() > deadline) process.kill(target, "SIGKILL");
    await sleep(POLL_MS);
  }
}

/**
 * @param {Recipe} recipe
 * @param {Omit<Place, "ports">} place
 */
async function prepare(recipe, { home, dir, setup }) {
  await rm(dir, { recursive: true, force: true });
  await mkdir(dir, { recursive: true });
  const state = { ports: await Promise.all(Array.from({ length: recipe.ports ?? 1 }, freePort)) };
  await recipe.prepare?.({ home, dir, setup, ports: state.ports });
  await writeState(dir, state);
  return state;
}

/**
 * @param {keyof typeof RECIPES} name
 * @param {string} dir
 * @param {State} state
 */
async function untilReady(name, dir, state) {
  const { ready } = RECIPES[name];
  const deadline = Date.now() + START_TIMEOUT_MS;
  let output = "";
  while ((await isRunning(state)) && Date.now() < deadline) {
    output = await readFile(join(dir, "output.log"), "utf8");
    if ((!ready || ready.test(output)) && (await accepts(state.ports[0]))) return;
    await sleep(4 * POLL_MS);
  }
  output = await readFile(join(dir, "output.log"), "utf8");
  throw new Error(`${name} did not start in ${dir}. It printed:\n${output.slice(-LOG_CHARACTERS_SHOWN)}`);
}

/**
 * A process id may have been given to another process since, so the start time must match too.
 * @param {State} state
 */
async function isRunning({ pid, startedAt }) {
  return startedAt !== undefined && (await startTime(pid)) === startedAt;
}

/** @param {number} pid */
async function startTime(pid) {
  const line = await run(["ps", "-o", "stat=,lstart=", "-p", `${pid}`]).catch(() => "");
  return /^\s*[^Z\s]\S*\s+(.+)/.exec(line)?.[1];
}

/**
 * @param {string} dir
 * @returns {Promise<State | undefined>}
 */
async function readState(dir) {
  const path = join(dir, "state.json");
  return existsSync(path) ? JSON.parse(await readFile(path, "utf8")) : undefined;
}

/**
 * @param {string} dir
 * @param {State} state
 */
function writeState(dir, state) {
  return writeFile(join(dir, "state.json"), JSON.stringify(state));
}
