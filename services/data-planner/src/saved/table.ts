import { JsonSchema, type QueryResult } from "@weir/core";
import { z } from "zod";

/** An answer as an agent's output. */
export const TableSchema = z
  .object({
    columns: z.array(z.string()),
    rows: z.array(z.array(JsonSchema)),
    truncated: z.literal(true).optional(),
    notes: z.array(z.string()).optional(),
  })
  .describe("The answer, as a table");

export function toTable({
  columns,
  rows,
  truncated,
  provenance: { notes },
}: QueryResult): z.output<typeof TableSchema> {
  return { columns, rows, ...(truncated && { truncated }), ...(notes.length > 0 && { notes }) };
}
