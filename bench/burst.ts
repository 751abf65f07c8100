/**
 * 200 different data questions at once, sent to `weir up` with no chat model. Name other built checkouts to measure
 * them in the same run. Linux only.
 */
import { fork, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import Database from "libsql";
import type { Weir } from "weir";
import { cpuMs, round } from "./support/cpu-time.ts";

const [WARM_UP, BURST, ROWS] = [20, 200, 2_000];
const CITIES = ["Oslo", "London", "Paris", "Berlin", "Rome"];
const COUNTRIES = ["Brazil", "Canada", "France", "Germany", "India"];

type Way = "ask" | "chat";

/** A CSV file and a SQLite database, in each table of which row `i` has the figure `i` and the place `i % 5`. */
async function addSources(weir: Weir, folder: string): Promise<void> {
  const lines = Array.from({ length: ROWS }, (_, i) => `${i},${CITIES[i % 5]},${i}`);
  writeFileSync(join(folder, "orders.csv"), ["id,city,amount", ...lines].join("\n"));
  const country = `CASE i % 5 ${COUNTRIES.map((name, at) => `WHEN ${at} THEN '${name}'`).join(" ")} END`;
  const database = new Database(join(folder, "music.sqlite"));
  database.exec(`
    CREATE TEMP TABLE n AS WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < ${ROWS - 1}) SELECT i FROM n;
    CREATE TABLE artists (id INTEGER PRIMARY KEY, name TEXT);
    CREATE TABLE albums (id INTEGER PRIMARY KEY, title TEXT, artist_id INTEGER REFERENCES artists);
    CREATE TABLE tracks (id INTEGER PRIMARY KEY, name TEXT, composer TEXT, seconds INTEGER, album_id INTEGER REFERENCES albums);
    CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT, email TEXT, country TEXT, age INTEGER);
    INSERT INTO artists SELECT i, 'Band ' || hex(i) FROM n;
    INSERT INTO albums SELECT i, 'Record ' || hex(i), i FROM n;
    INSERT INTO tracks SELECT i, 'Song ' || hex(i), 'Writer ' || hex(i), i, i FROM n;
    INSERT INTO customers SELECT i, 'Person ' || hex(i), i || '@example.com', ${country}, i FROM n`);
  database.close();
  await weir.sources.add({ name: "orders", url: join(folder, "orders.csv") });
  await weir.sources.add({ name: "music", url: join(folder, "music.sqlite") });
}

function questionOf(i: number): { text: string; answer: number } {
  const inPlace = Math.floor((ROWS - 1 - i) / 5);
  return [
    { text: `How many customers from ${COUNTRIES[i % 5]} have an age over ${i}?`, answer: inPlace },
    { text: `How many orders in ${CITIES[i % 5]} have an amount over ${i}?`, answer: inPlace },
    { text: `How many tracks are longer than ${i} seconds?`, answer: ROWS - 1 - i },
  ][i % 3];
}

async function isAnsweredRight(weir: Weir, way: Way, i: number): Promise<boolean> {
  const { text, answer } = questionOf(i);
  const session = await weir.sessions.create();
  const table =
    way === "ask"
      ? (await session.ask({ request: text })).outputs.table
      : (await session.chat({ message: text })).tables[0];
  return (table as { rows: unknown[][] } | undefined)?.rows[0]?.[0] === answer;
}

async function burst(weir: Weir, way: Way, url: string, pid: number): Promise<Record<string, number>> {
  const askAll = (from: number, count: number): Promise<boolean[]> =>
    Promise.all(Array.from({ length: count }, (_, i) => isAnsweredRight(weir, way, from + i).catch(() => false)));
  await askAll(1, WARM_UP);
  const poller = fork(new URL("support/poll-health.mjs", import.meta.url), [`${url}/healthz`], { execArgv: [] });
  await once(poller, "message");
  const [began, cpuBefore] = [performance.now(), cpuMs(pid)];
  const right = (await askAll(1 + WARM_UP, BURST)).filter(Boolean).length;
  const [seconds, cpu] = [(performance.now() - began) / 1000, cpuMs(pid) - cpuBefore];
  poller.send("stop");
  const [longestMs] = await once(poller, "message");
  return {
    right,
    "questions a second": round(BURST / seconds),
    "CPU ms a question": round(cpu / BURST),
    "longest /healthz, ms": Math.round(longestMs),
  };
}

/** Undefined where the checkout is older than `session.chat`. */
async function measure(checkout: string, way: Way): Promise<Record<string, number> | undefined> {
  const folder = mkdtempSync(join(tmpdir(), "weir-bench-"));
  const args = [join(checkout, "dist/cli.js"), "up", "--port", "0", "--no-reload", "--json"];
  const env = { ...process.env, WEIR_STRATEGY: "grounded" };
  const server = spawn(process.execPath, args, { cwd: folder, env, stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(server, "exit");
  try {
    const { url } = JSON.parse(String(await Promise.race([once(server.stdout, "data"), exited])));
    const weir: Weir = (await import(pathToFileURL(join(checkout, "dist/client.js")).href)).connect({ url });
    if (!(way in (await weir.sessions.create()))) return undefined;
    await addSources(weir, folder);
    return await burst(weir, way, url, server.pid as number);
  } finally {
    server.kill();
    await exited;
    rmSync(folder, { recursive: true });
  }
}

const rows = [];
for (const checkout of [".", ...process.argv.slice(2)]) {
  for (const way of ["ask", "chat"] as const) {
    const figures = await measure(resolve(checkout), way);
    if (figures) rows.push({ checkout, way, ...figures });
  }
}
console.table(rows);
