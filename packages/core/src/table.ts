import { z } from "zod";
import { type Json, JsonSchema } from "./json.ts";

/** Rows as a query gives them: each is a list, in the order of the columns. */
export const TableSchema = z.object({
  title: z.string().optional(),
  columns: z.array(z.string()),
  rows: z.array(z.array(JsonSchema)),
  truncated: z.boolean().optional(),
});
export type Table = z.infer<typeof TableSchema>;

export interface TableColumn {
  readonly name: string;
  readonly at: number;
  readonly kind: "number" | "time" | "text";
  /** Without nulls. */
  readonly values: readonly Json[];
}

const ISO_TIME = /^\d{4}-(?:0[1-9]|1[0-2])(?:-\d\d(?:[T ]\d\d:\d\d.{0,20})?)?$/;

/** Each column, with the kind that all its values are of. */
export function columnsOf({ columns, rows }: Table): TableColumn[] {
  return columns.map((name, at) => {
    const values = rows.map((row) => row[at] ?? null).filter((value) => value !== null);
    const all = (holds: (value: Json) => boolean): boolean => values.length > 0 && values.every(holds);
    if (all((value) => typeof value === "number")) return { name, at, values, kind: "number" };
    return {
      name,
      at,
      values,
      kind: all((value) => typeof value === "string" && ISO_TIME.test(value)) ? "time" : "text",
    };
  });
}

/** Whether a column holds ids, which should be neither summed nor charted. */
export function isKeyColumn({ name }: TableColumn): boolean {
  return /(?:^|[_\s])(?:id|year)$/i.test(name) || /[a-z](?:Id|ID|Year)$/.test(name);
}
