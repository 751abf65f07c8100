import { defineAgent, z } from "weir";
import { MatchesSchema } from "./shapes.ts";

const JOBS_LISTED = 10;

export const presenter = defineAgent({
  name: "presenter",
  description: "Presents matching jobs and positions to the job seeker as a list to read",
  inputs: { matches: MatchesSchema },
  outputs: { text: z.string().describe("The matching jobs, written out for the job seeker") },
  process({ matches: { jobs, readings } }) {
    const [total, best] = [jobs.length, jobs.slice(0, JOBS_LISTED)];
    const rows = best.map((job) => [
      job.title,
      job.company,
      `${job.city}, ${job.state}`,
      `$${job.salary.toLocaleString("en-US")}`,
    ]);
    const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
    const lines = rows.map((row) => `  ${row.map((cell, column) => cell.padEnd(width(column))).join("  ")}`.trimEnd());
    const heading =
      total === 0 ? "No open job matches." : `${total} open ${total === 1 ? "job matches" : "jobs match"}:`;
    const rest = total > best.length ? [`  and ${total - best.length} more`] : [];
    return { text: [heading, ...lines, ...rest, "", ...readings].join("\n").trimEnd() };
  },
});
