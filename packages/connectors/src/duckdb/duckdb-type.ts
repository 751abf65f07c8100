import type { ColumnType, Json } from "@weir/core";
import { commonType, typeOfValue } from "../column-type.ts";

export const DUCKDB_TYPES: Readonly<Record<ColumnType, string>> = {
  text: "VARCHAR",
  integer: "BIGINT",
  number: "DOUBLE",
  boolean: "BOOLEAN",
  date: "DATE",
  timestamp: "TIMESTAMP",
  binary: "VARCHAR",
  array: "JSON[]",
  json: "JSON",
};

export function elementTypes(value: Json | undefined): (ColumnType | undefined)[] {
  return Array.isArray(value) ? value.map(typeOfValue) : [];
}

/** SQL that turns JSON text into a list, of scalars where its elements are all such. */
export function toList(text: string, elements: ReadonlySet<ColumnType | undefined>): string {
  const element = elements.has("json") || elements.has("array") ? "json" : commonType(elements);
  return `CAST(CAST(${text} AS JSON) AS ${DUCKDB_TYPES[element]}[])`;
}
