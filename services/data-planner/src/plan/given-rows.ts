import { commonType, typeOfValue } from "@weir/connectors";
import { isLongNumeral, type Json } from "@weir/core";
import type { ColumnType } from "@weir/messages";
import type { Plan, Row } from "./plan.ts";

/** Infers a column's type from its values. A number too long for a double arrives as text. */
export function typeOfColumn(rows: readonly Row[], at: number): ColumnType {
  const typeOfCell = (cell: Json | undefined): ColumnType | undefined =>
    isLongNumeral(cell) ? (/^-?\d+$/.test(cell) ? "integer" : "number") : typeOfValue(cell);
  const types = new Set(rows.map((row) => typeOfCell(row[at])));
  return types.has("json") || (types.has("array") && commonType(types) !== "array") ? "json" : commonType(types);
}

export function givenRows(names: readonly string[], rows: readonly Row[]): Plan {
  return { kind: "rows", columns: names.map((name, at) => ({ name, type: typeOfColumn(rows, at) })), rows, inputs: [] };
}
