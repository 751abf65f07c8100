import { Readable } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import { isJsonObject, type Json } from "@weir/core";
import type { Context } from "hono";

const ROWS_PER_PIECE = 2_000;

/** For a reply with many `rows`, its JSON in pieces, with a turn of the event loop between them. Otherwise undefined. */
export function jsonPieces(reply: unknown): AsyncGenerator<string> | undefined {
  if (!isJsonObject(reply) || !Array.isArray(reply.rows) || reply.rows.length <= ROWS_PER_PIECE) return undefined;
  const { rows, ...rest } = reply;
  return piecesOf(JSON.stringify({ ...rest, rows: [] }).slice(0, -"]}".length), rows);
}

async function* piecesOf(opening: string, rows: readonly Json[]): AsyncGenerator<string> {
  yield opening;
  for (let start = 0; start < rows.length; start += ROWS_PER_PIECE) {
    await nextTurn();
    yield (start > 0 ? "," : "") + JSON.stringify(rows.slice(start, start + ROWS_PER_PIECE)).slice(1, -1);
  }
  yield "]}";
}

/** As `c.json`, but many rows are written as fast as the client reads them. */
export function jsonResponse(c: Context, reply: unknown): Response {
  const pieces = jsonPieces(reply);
  if (!pieces) return c.json(reply as object);
  const body = Readable.toWeb(Readable.from(pieces, { objectMode: false })) as ReadableStream;
  return c.body(body, 200, { "content-type": "application/json" });
}
