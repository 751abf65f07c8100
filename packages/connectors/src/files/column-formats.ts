import type { ColumnType, FileOptions } from "@weir/messages";
import { z } from "zod";
import { commonType } from "../column-type.ts";
import { DUCKDB_TYPES, toList } from "../duckdb/duckdb-type.ts";
import { literal } from "../duckdb/engine.ts";
import type { RawColumn } from "./staged-records.ts";
import { currencyIn, MISSING, VALUE_FORMATS } from "./value-formats.ts";

/** How a column's text becomes its values. A column without one is text, or has the types that JSON gave it. */
export const ColumnFormatSchema = z.object({
  /** The id of a `ValueFormat`. */
  spelling: z.string(),
  /** The decimal places of a column whose numbers have more digits than a double holds. */
  scale: z.int().optional(),
  /** The latest year that two digits stand for. */
  lastYear: z.int().optional(),
  /** The column that gets each amount's currency, where they differ. */
  currencyColumn: z.string().optional(),
});
export type ColumnFormat = z.infer<typeof ColumnFormatSchema>;

export interface TypedColumn {
  readonly name: string;
  readonly type: ColumnType;
  readonly sql: string;
}

/** SQL for whether a cell holds more than the mark of a missing value. */
export const presentIn = ({ sql }: RawColumn): string => `lower(${sql}) NOT IN (${MISSING.map(literal)})`;

export const forcedType = ({ name }: RawColumn, { types = {} }: FileOptions): ColumnType | undefined =>
  Object.entries(types).find(([key]) => key.toLowerCase() === name.toLowerCase())?.[1];

/** The columns that a column of text gives, with the SQL for their values. */
export function typedColumns(
  column: RawColumn,
  conversion: ColumnFormat | undefined,
  options: FileOptions,
): TypedColumn[] {
  const { name, sql, json } = column;
  const format = VALUE_FORMATS.find(({ id }) => id === conversion?.spelling);
  if (format && conversion) {
    const guard = ["integer", "date", "boolean"].includes(format.id) ? "true" : presentIn(column);
    const values = { name, type: format.type, sql: `CASE WHEN ${guard} THEN ${format.convert(sql, conversion)} END` };
    const { currencyColumn } = conversion;
    return currencyColumn ? [values, { name: currencyColumn, type: "text", sql: currencyIn(sql) }] : [values];
  }
  const type = json && forcedType(column, options) !== "text" ? commonType(json.types) : "text";
  if (!json || type === "text") return [{ name, type, sql }];
  const text = `nullif(${sql}, '')`;
  return [
    { name, type, sql: type === "array" ? toList(text, json.elements) : `CAST(${text} AS ${DUCKDB_TYPES[type]})` },
  ];
}
