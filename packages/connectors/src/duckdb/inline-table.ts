import type { Json } from "@weir/core";
import type { ColumnType } from "@weir/messages";
import { DUCKDB_TYPES } from "./duckdb-type.ts";
import { literal, quote } from "./engine.ts";
import type { TableData } from "./open-duckdb.ts";

/** Beyond these, parsing the values costs more than the five statements of a load. */
const MAX_CELLS = 400;
const MAX_TEXT_LENGTH = 2_000;

/** Undefined where the value is not plainly of the type, so that only a load can say what it becomes. */
function literalOf(value: Json, type: ColumnType): string | undefined {
  if (value === null) return "NULL";
  if (type === "integer") return Number.isSafeInteger(value) ? String(value) : undefined;
  if (type === "boolean") return typeof value === "boolean" ? String(value) : undefined;
  const isPlainText = typeof value === "string" && value.length <= MAX_TEXT_LENGTH && !value.includes("\0");
  return isPlainText ? literal(value) : undefined;
}

/**
 * A subquery that gives the same rows and types as `DuckDb.load` would, for a small table of texts, integers and
 * booleans. Undefined for any other table.
 */
export function inlineTable({ columns, rows }: Pick<TableData, "columns" | "rows">): string | undefined {
  const isPlain = columns.length > 0 && columns.every(({ type }) => ["text", "integer", "boolean"].includes(type));
  if (!isPlain || rows.length * columns.length > MAX_CELLS) return undefined;
  const tuples = (rows.length > 0 ? rows : [[]]).map((row) =>
    columns.map(({ type }, at) => literalOf(row[at] ?? null, type)),
  );
  if (tuples.some((tuple) => tuple.includes(undefined))) return undefined;
  const typed = columns.map(({ name, type }, at) => `col${at}::${DUCKDB_TYPES[type]} AS ${quote(name)}`);
  const values = tuples.map((tuple) => `(${tuple.join(", ")})`).join(", ");
  return `(SELECT ${typed.join(", ")} FROM (VALUES ${values})${rows.length > 0 ? "" : " WHERE FALSE"})`;
}
