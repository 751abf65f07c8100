import { type Context, z } from "weir";
import type { Table } from "weir/library";

/** The share of the fit that comes from skills. The rest comes from experience. */
const SKILL_WEIGHT = 0.7;

export interface Applicant {
  readonly id: number;
  readonly name: string;
  readonly place: string;
  readonly years: number;
  readonly skills: readonly string[];
  readonly note: string;
  /** From 0 to 100. */
  readonly fit: number;
}

export const AmongSchema = z
  .array(z.int())
  .optional()
  .describe("The ids of the applicants to consider. All, unless given");

const JobRow = z.tuple([z.number(), z.string()]);
const ApplicantRow = z.tuple([z.number(), z.string(), z.string(), z.number(), z.string(), z.string().nullable()]);

/** A job's applicants, the best fit first: by the share of its title's skills that they know, and of its years that they have. */
export async function rankedPool(job: number, ctx: Context, among?: readonly number[]): Promise<Applicant[]> {
  const [wanted, applied] = await Promise.all([
    ctx.query({
      sql: "SELECT j.years_of_experience, s.required_skill FROM hr.jobs j JOIN hr.skills s ON s.title = j.title WHERE j.id = $job",
      parameters: { job },
    }),
    ctx.query({
      sql: `SELECT a.id, a.name, a.city || ', ' || a.state, a.years_of_experience, a.screening_note, s.knows
            FROM hiring.applicants a LEFT JOIN hiring.knows s ON s.applicant_id = a.id
            WHERE a.job_id = $job ORDER BY a.id, s.knows`,
      parameters: { job },
    }),
  ]);
  const needs = wanted.rows.map((row) => JobRow.parse(row));
  const people = new Map<number, Omit<Applicant, "fit">>();
  for (const [id, name, place, years, note, skill] of applied.rows.map((row) => ApplicantRow.parse(row))) {
    const skills = [...(people.get(id)?.skills ?? []), ...(skill === null ? [] : [skill])];
    people.set(id, { id, name, place, years, note, skills });
  }
  const fitOf = ({ skills, years }: Omit<Applicant, "fit">): number => {
    const known = needs.filter(([, skill]) => skills.includes(skill)).length / (needs.length || 1);
    const seasoned = Math.min(1, years / (needs[0]?.[0] || 1));
    return Math.round(100 * (SKILL_WEIGHT * known + (1 - SKILL_WEIGHT) * seasoned));
  };
  return [...people.values()]
    .filter(({ id }) => among?.includes(id) ?? true)
    .map((person) => ({ ...person, fit: fitOf(person) }))
    .sort((a, b) => b.fit - a.fit || b.years - a.years || a.id - b.id);
}

export function tableOf(title: string, applicants: readonly Applicant[]): Table {
  return {
    title,
    columns: ["name", "fit", "years", "place", "skills"],
    rows: applicants.map(({ name, fit, years, place, skills }) => [name, fit, years, place, skills.join(", ")]),
  };
}
