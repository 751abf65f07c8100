import { defineAgent } from "weir";
import { TableSchema } from "weir/library";
import { ApplicantIdsSchema, counted, readApplicants, showApplicants } from "./applicants.ts";

export const ranker = defineAgent({
  name: "rank-applicants",
  description: "Ranks applicants",
  inputs: { applicant_ids: ApplicantIdsSchema },
  outputs: { table: TableSchema },
  async process({ applicant_ids }, ctx) {
    const ranked = await readApplicants(applicant_ids, ctx);
    const title = `${counted(ranked)}, the best fit first`;
    return { table: showApplicants(ranked, { title, name: "ranking", synonyms: [] }, ctx) };
  },
});
