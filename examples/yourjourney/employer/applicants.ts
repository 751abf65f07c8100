import { type Context, selectRows, type Table, WeirError, z } from "weir";

export interface Applicant {
  readonly id: number;
  readonly name: string;
  readonly place: string;
  readonly years: number;
  readonly salary: number;
  readonly fit: number;
  readonly note: string;
  readonly skills: readonly string[];
}

/** An input of this name is filled with the rows of `applicants` that a message describes. */
export const ApplicantIdsSchema = z.array(z.int());

const Row = z.tuple([
  z.int(),
  z.string(),
  z.string(),
  z.number(),
  z.number(),
  z.number(),
  z.string(),
  z.string().nullable(),
]);

/** Where the session's scope holds the id of the job that was picked. */
export const JOB_KEY = "job";

/** Those of these applicants who applied to the job that was picked. The best fit comes first. */
export async function readApplicants(ids: readonly number[], ctx: Context): Promise<Applicant[]> {
  if (ids.length === 0) return [];
  // A fit score is for one job, so applicants to different jobs cannot be compared.
  if (ctx.scope.get(JOB_KEY) === undefined) throw new WeirError("invalid_input", "Choose an opening first.");
  const { rows } = await ctx.query({
    sql: `SELECT a.id, a.name, a.city || ', ' || a.state, a.years_of_experience, a.expected_salary, a.fit_score,
                 a.screening_note, s.competency
          FROM hiring.applicants a LEFT JOIN hiring.competencies s ON s.applicant_id = a.id
          WHERE a.id IN (${ids.join(", ")}) ORDER BY a.fit_score DESC, a.id, s.competency`,
    useSelections: true,
  });
  const applicants = new Map<number, Applicant>();
  for (const [id, name, place, years, salary, fit, note, skill] of rows.map((row) => Row.parse(row))) {
    const skills = [...(applicants.get(id)?.skills ?? []), ...(skill === null ? [] : [skill])];
    applicants.set(id, { id, name, place, years, salary, fit, note, skills });
  }
  return [...applicants.values()];
}

/** Gives the applicants as a table, and lets the next message refer to them as "those" or by `name`. */
export function showApplicants(
  applicants: readonly Applicant[],
  { title, ...naming }: { title: string; name: string; synonyms: string[] },
  ctx: Context,
): Table {
  const values = applicants.map(({ id }) => id);
  selectRows(ctx, { ...naming, source: "hiring", table: "applicants", column: "id", values });
  return {
    title,
    columns: applicants.length === 0 ? [] : ["name", "fit", "years", "place", "skills"],
    rows: applicants.map(({ name, fit, years, place, skills }) => [name, fit, years, place, skills.join(", ")]),
  };
}

export const counted = ({ length }: readonly Applicant[]): string => `${length} applicant${length === 1 ? "" : "s"}`;
