import { JsonSchema } from "@weir/core";
import type { QueryResult } from "@weir/messages";
import { z } from "zod";

/** An answer as an agent's output. */
export const SavedQueryOutputSchema = z
  .object({
    /** A description of what the rows cover. Set only if the question was interpreted without a model. */
    title: z.string().optional(),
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
  covers,
  provenance: { notes },
}: QueryResult): z.output<typeof SavedQueryOutputSchema> {
  return {
    ...(covers && { title: covers }),
    columns,
    rows,
    ...(truncated && { truncated }),
    ...(notes.length > 0 && { notes }),
  };
}
