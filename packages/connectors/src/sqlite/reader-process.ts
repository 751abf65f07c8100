import { type ChildProcess, spawn } from "node:child_process";
import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { Slots } from "@weir/core";
import { stoppable } from "../driver.ts";

const IDLE_MS = 30_000;
const MAX_HEAP_BYTES = 2 ** 30;
/** A message is decoded in one piece, so a large result comes in many. */
const ROWS_PER_MESSAGE = 2000;
const BUSY_TIMEOUT_MS = 5000;

export type SqliteValue = string | number | bigint | Uint8Array | null;

export interface ReadRequest {
  /** A `file:` URI with `mode=ro`. */
  readonly uri: string;
  /** Compiled first, and not run. */
  readonly check?: string;
  readonly text: string;
  readonly params: readonly SqliteValue[];
  readonly maxRows: number;
  readonly maxBytes: number;
}

export type ReadReply =
  | { readonly kind: "rows"; readonly columns: string[]; readonly rows: SqliteValue[][] }
  | { readonly kind: "error"; readonly code: string; readonly message: string; readonly inCheck: boolean }
  | { readonly kind: "crash" };

/** It is given as text so that it needs no file of its own in the bundle. Its thread ends it if we die first. */
const PROGRAM = `
const Database = require(process.argv[1]);
new (require("node:worker_threads").Worker)(
  "const parent = process.ppid; setInterval(() => process.ppid === parent || process.kill(process.pid, 9), 1000)",
  { eval: true },
).unref();
let served = 0;
process.on("message", ({ uri, check, text, params, maxRows, maxBytes }) => {
  let database, inCheck = false, finished = false;
  try {
    database = new Database(uri);
    database.exec("PRAGMA busy_timeout=${BUSY_TIMEOUT_MS}; PRAGMA query_only=1; PRAGMA hard_heap_limit=${MAX_HEAP_BYTES}");
    inCheck = true;
    if (check) database.prepare(check);
    inCheck = false;
    const statement = database.prepare(text).raw(true).safeIntegers(true);
    const rows = [];
    let count = 0, bytes = 0;
    for (const row of maxRows < 0 ? [] : statement.iterate(params)) {
      for (const value of row) bytes += 8 + (value?.length ?? 0);
      if (rows.push(row) === ${ROWS_PER_MESSAGE}) process.send({ kind: "part", rows: rows.splice(0) });
      if (++count > maxRows || bytes > maxBytes) break;
    }
    finished = count <= maxRows && bytes <= maxBytes;
    process.send({ kind: "rows", columns: statement.columns().map(({ name }) => name), rows });
  } catch ({ code, message }) {
    process.send({ kind: "error", code: String(code), message, inCheck });
  } finally {
    database?.close();
    // An unfinished statement holds its read lock, and any statement its file, until it is collected.
    if (!finished || ++served % 100 === 0) setImmediate(gc);
  }
});`;

const slots = new Slots(Math.max(2, Math.min(8, availableParallelism())));
const idle = new Map<ChildProcess, NodeJS.Timeout>();

/**
 * Reads in a child process, from a pool that all SQLite sources share. SQLite's bindings block their thread and cannot
 * be interrupted, so only a process can be stopped in the middle of a query. One more row than `maxRows` may come back.
 */
export function readInChild(request: ReadRequest, signal: AbortSignal): Promise<ReadReply> {
  return slots.run(async () => {
    const child = takeChild();
    const reply = await stoppable(
      signal,
      () => child.kill("SIGKILL"),
      () => exchange(child, request),
    );
    if (reply.kind !== "crash" && !child.killed) release(child);
    signal.throwIfAborted();
    return reply;
  }, signal);
}

function exchange(child: ChildProcess, request: ReadRequest): Promise<ReadReply> {
  return new Promise((resolve) => {
    const parts: SqliteValue[][][] = [];
    const take = (message: ReadReply | { readonly kind: "part"; readonly rows: SqliteValue[][] }): void => {
      if (message.kind === "part") return void parts.push(message.rows);
      child.off("message", take).off("exit", crash).off("error", crash);
      resolve(message.kind === "rows" ? { ...message, rows: [...parts, message.rows].flat() } : message);
    };
    const crash = (): void => take({ kind: "crash" });
    child.on("message", take).on("exit", crash).on("error", crash).send(request);
  });
}

function takeChild(): ChildProcess {
  for (const [child, timer] of idle) {
    idle.delete(child);
    clearTimeout(timer);
    if (!child.connected) continue;
    child.ref();
    child.channel?.ref();
    return child;
  }
  const library = createRequire(import.meta.url).resolve("libsql");
  return spawn(process.execPath, ["--expose-gc", "-e", PROGRAM, library], {
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    serialization: "advanced",
    env: { ...process.env, NODE_OPTIONS: "" },
  });
}

function release(child: ChildProcess): void {
  child.unref();
  child.channel?.unref();
  const retire = (): void => {
    idle.delete(child);
    child.kill();
  };
  idle.set(child, setTimeout(retire, IDLE_MS).unref());
}
