import { isUtf8 } from "node:buffer";
import { setImmediate as nextTurn } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { type Json, WeirError } from "@weir/core";
import type { Rows, Scalar } from "../connector.ts";
import { type Limits, RowCollector } from "../driver.ts";
import { decodeLeniently } from "../saved-text/index.ts";
import { notOneSelect, selectStatement } from "../select-statement.ts";
import { toJson } from "../to-json.ts";
import { type ReadReply, type ReadRequest, readInChild, type SqliteValue } from "./reader-process.ts";

const ROWS_PER_TURN = 10_000;

/** Runs one SELECT on a file that is opened read-only. */
export async function readSqlite(path: string, sql: string, params: readonly Scalar[], limits: Limits): Promise<Rows> {
  const text = selectStatement(sql);
  const request: ReadRequest = {
    uri: `${pathToFileURL(path).href}?mode=ro`,
    // Only a SELECT compiles as a subquery. That rules out ATTACH and VACUUM INTO, which a read-only file allows.
    check: `SELECT 1 FROM (\n${text}\n)`,
    text,
    params: params.map(toParameter),
    maxRows: limits.maxRows,
    maxBytes: limits.maxBytes,
  };
  let reply = await readInChild(request, limits.signal);
  if (reply.kind === "crash") reply = await readTextAsBytes(request, limits.signal);
  if (reply.kind !== "rows") throw failure(reply, path);
  const collector = new RowCollector(limits);
  for (const [at, row] of reply.rows.entries()) {
    if (!collector.add(toJson(row) as Json[])) break;
    if (at % ROWS_PER_TURN === ROWS_PER_TURN - 1) await nextTurn();
  }
  return collector.result(reply.columns);
}

/** The bindings abort on text that is not UTF-8, which old databases often hold. This fetches text undecoded. */
async function readTextAsBytes(request: ReadRequest, signal: AbortSignal): Promise<ReadReply> {
  const shape = await readInChild({ ...request, maxRows: -1 }, signal);
  if (shape.kind !== "rows") return shape;
  const names = shape.columns.map((_, at) => `c${at}`);
  const pairs = names.map((c) => `typeof(${c}), iif(typeof(${c}) = 'text', CAST(${c} AS BLOB), ${c})`);
  const text = `WITH undecoded(${names}) AS (\n${request.text}\n) SELECT ${pairs} FROM undecoded`;
  const reply = await readInChild({ ...request, text, maxBytes: request.maxBytes * 3 }, signal);
  if (reply.kind !== "rows") return reply;
  const decode = (type: unknown, value: SqliteValue = null): SqliteValue => {
    const bytes = value instanceof Uint8Array ? value : new Uint8Array();
    // One cell is too little to detect an encoding from.
    return type === "text" ? decodeLeniently(bytes, isUtf8(bytes) ? "utf-8" : "windows-1252") : value;
  };
  return { ...shape, rows: reply.rows.map((row) => names.map((_, at) => decode(row[2 * at], row[2 * at + 1]))) };
}

/** A whole number must be bound as one, or it would not equal the text "7" in a column of text. */
function toParameter(value: Scalar): SqliteValue {
  return typeof value === "boolean" || Number.isSafeInteger(value) ? BigInt(value ?? 0) : value;
}

function failure(reply: Exclude<ReadReply, { kind: "rows" }>, path: string): WeirError {
  if (reply.kind === "crash") return new WeirError("bad_file", `SQLite stopped while reading ${path}.`);
  const { code, message, inCheck } = reply;
  if (code === "SQLITE_READONLY" || (inCheck && /^near "(?:;|insert|update|delete|into)"/i.test(message))) {
    return notOneSelect();
  }
  if (code === "SQLITE_NOMEM") return new WeirError("too_large", "The query needs too much memory. Narrow it.");
  if (code === "SQLITE_BUSY") {
    return new WeirError("unreachable", `${path} is locked by another program. Try again.`, { retryable: true });
  }
  if (/NOTADB|CORRUPT|CANTOPEN/.test(code)) {
    return new WeirError("bad_file", `${path} is damaged, encrypted or not a SQLite database (${message}).`);
  }
  return new WeirError("bad_query", message);
}
