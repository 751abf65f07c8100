import { defineAgent, z } from "weir";
import { summarizer } from "weir/library";
import { ApplicantIdsSchema, counted, readApplicants } from "./applicants.ts";

const NOTES_READ = 10;

export const noteSummarizer = summarizer({ plannable: false });

export const applicantSummarizer = defineAgent({
  name: "summarize-applicants",
  description: "Summarizes applicants: gives a summary, overview or recap",
  inputs: { applicant_ids: ApplicantIdsSchema },
  outputs: { summary: z.string() },
  async process({ applicant_ids }, ctx) {
    const applicants = await readApplicants(applicant_ids, ctx);
    if (applicants.length === 0) return { summary: "No applicant fits that." };
    const range = (field: "years" | "salary" | "fit"): string => {
      const values = applicants.map((applicant) => applicant[field]);
      return [...new Set([Math.min(...values), Math.max(...values)])]
        .map((value) => value.toLocaleString("en"))
        .join(" to ");
    };
    const notes = applicants.slice(0, NOTES_READ).map(({ note }) => note);
    const { summary } = await ctx.call("summarizer", { text: notes.join("\n\n") });
    const figures = `${counted(applicants)}, with ${range("years")} years of experience and a fit of ${range("fit")}, asking ${range("salary")} USD.`;
    return {
      summary: `${figures} From the notes${applicants.length > NOTES_READ ? ` on the best ${NOTES_READ}` : ""}: ${summary}`,
    };
  },
});
