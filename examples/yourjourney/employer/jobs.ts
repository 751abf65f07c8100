import { type Context, type FormView, z } from "weir";
import type { DataQuestion } from "weir/library";

export const JOB_FORM = "job";

const JobRow = z
  .tuple([z.number(), z.string(), z.string(), z.string(), z.number()])
  .transform(([id, title, city, description, applicants]) => ({
    id,
    name: `${title}, ${city}`,
    description,
    applicants,
  }));
export type Job = z.output<typeof JobRow>;

export async function jobsWithApplicants(ctx: Context): Promise<Job[]> {
  const { rows } = await ctx.query({
    sql: `SELECT j.id, j.title, j.city, j.description, count(*) FROM hr.jobs j JOIN hiring.applicants a ON a.job_id = j.id
          GROUP BY j.id, j.title, j.city, j.description ORDER BY j.id`,
  });
  return rows.map((row) => JobRow.parse(row));
}

export function jobForm(jobs: readonly Job[]): FormView {
  const choices = jobs.map(({ id, name, applicants }) => ({ const: id, title: `${name} (${applicants} applicants)` }));
  return {
    id: JOB_FORM,
    prompt: "Which job do you want to work on?",
    submit: "Review applicants",
    value: { job: jobs[0]?.id },
    schema: {
      type: "object",
      properties: { job: { type: "integer", title: "Job", oneOf: choices } },
      required: ["job"],
    },
  };
}

/** A question that sees only this job's applicants, or those `among` them. Here "who" always means them, and they are shown by name. */
export function aboutApplicants(question: string, job: number, among?: readonly number[]): DataQuestion {
  const test = `a.job_id = $job${among ? ` AND a.id IN (${among.join(", ") || "NULL"})` : ""}`;
  return {
    question: question.replace(
      /^(?:which (?:applicants|candidates)|(who))\b/i,
      (_, who) => `Names of applicants${who ? " who" : ""}`,
    ),
    subject: "applicants",
    sources: ["hiring"],
    parameters: { job },
    views: {
      applicants: `SELECT * FROM hiring.applicants a WHERE ${test}`,
      knows: `SELECT s.* FROM hiring.knows s JOIN hiring.applicants a ON a.id = s.applicant_id WHERE ${test}`,
    },
  };
}
