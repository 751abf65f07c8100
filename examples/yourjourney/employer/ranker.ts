import { defineAgent, z } from "weir";
import { TableSchema } from "weir/library";
import { AmongSchema, rankedPool, tableOf } from "./pool.ts";

export const ranker = defineAgent({
  name: "applicant-ranker",
  plannable: false,
  description: "Ranks applicants by fit, for an employer",
  inputs: { job: z.int(), among: AmongSchema, count: z.int().positive().default(10) },
  outputs: { table: TableSchema, notes: z.string().describe("The screening notes on those applicants") },
  async process({ job, among, count }, ctx) {
    const best = (await rankedPool(job, ctx, among)).slice(0, count);
    return { table: tableOf("The best applicants", best), notes: best.map(({ note }) => note).join("\n\n") };
  },
});
