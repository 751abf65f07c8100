import { defineAgent, z } from "weir";
import { CriteriaSchema, ProfileSchema } from "./shapes.ts";

const SKILLS_KEPT = 3;

/** Documents keep a list as a list, and a source that has none keeps it as JSON text. */
const StrengthsSchema = z.preprocess(
  (cell) => (typeof cell === "string" ? JSON.parse(cell) : cell),
  z.array(z.string()),
);

export const profiler = defineAgent({
  name: "profiler",
  description: "Builds the profile of a job seeker who is looking for jobs or a position, by title and location",
  inputs: { criteria: CriteriaSchema.describe("What the job seeker is looking for") },
  outputs: { profile: ProfileSchema },
  async process({ criteria }, ctx) {
    // Someone who names only a title is taken to have the skills that its holders list most often.
    const peers = await ctx.query({
      sql: "SELECT strengths FROM profiles.profiles WHERE lower(current_title) LIKE '%' || lower($title) || '%'",
      parameters: { title: criteria.title },
    });
    const counts = new Map<string, number>();
    for (const skill of peers.rows.flatMap(([cell]) => StrengthsSchema.parse(cell))) {
      counts.set(skill, (counts.get(skill) ?? 0) + 1);
    }
    const commonest = [...counts].sort(([, a], [, b]) => b - a).slice(0, SKILLS_KEPT);
    return { profile: { ...criteria, skills: commonest.map(([skill]) => skill) } };
  },
});
