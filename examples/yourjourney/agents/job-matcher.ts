import { defineAgent, z } from "weir";
import { MatchesSchema, ProfileSchema } from "./shapes.ts";

const MATCHES_KEPT = 10;
const VALUES_NAMED = 8;
/** From a title to its occupation, and on to that occupation's other titles. */
const TITLE_HOPS = 2;

const PostingSchema = z
  .tuple([z.string(), z.string(), z.string(), z.string(), z.number(), z.string()])
  .transform(([title, company, city, state, salary, description]) => ({
    title,
    company,
    city,
    state,
    salary,
    description,
  }));

export const jobMatcher = defineAgent({
  name: "job-matcher",
  description: "Finds the open jobs and positions that match a job seeker's profile, and ranks them",
  inputs: { profile: ProfileSchema },
  outputs: { matches: MatchesSchema },
  async process({ profile: { title, location, company, skills } }, ctx) {
    const { rows, provenance } = await ctx.query({
      criteria: {
        from: "jobs",
        where: { title, location, company },
        related: { title: TITLE_HOPS },
        select: ["title", "company", "city", "state", "salary", "description"],
      },
    });
    // The title that was asked for outweighs any number of skills.
    const fit = (posting: z.output<typeof PostingSchema>): number =>
      (posting.title.toLowerCase().includes(title.toLowerCase()) ? skills.length + 1 : 0) +
      skills.filter((skill) => posting.description.includes(skill)).length;
    const ranked = rows.map((row) => PostingSchema.parse(row)).sort((a, b) => fit(b) - fit(a) || b.salary - a.salary);
    const readings = provenance.resolved.map(({ phrase, values, via }) => {
      const more = values.length > VALUES_NAMED ? ` and ${values.length - VALUES_NAMED} more` : "";
      return `"${phrase}" was read as ${values.slice(0, VALUES_NAMED).join(", ")}${more} (from ${via}).`;
    });
    return { matches: { total: ranked.length, best: ranked.slice(0, MATCHES_KEPT), readings } };
  },
});
