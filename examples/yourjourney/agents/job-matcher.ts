import { defineAgent, z } from "weir";
import { MatchesSchema, ProfileSchema } from "./shapes.ts";

const VALUES_NAMED = 8;
/** From a title to its occupation, and on to that occupation's other titles. */
const TITLE_HOPS = 2;

const PostingSchema = z
  .tuple([z.number(), z.string(), z.string(), z.string(), z.string(), z.number(), z.string()])
  .transform(([id, title, company, city, state, salary, description]) => ({
    id,
    title,
    company,
    city,
    state,
    salary,
    description,
  }));

type Posting = z.output<typeof PostingSchema>;

/** As whole words, so that the skill "R" is in neither "Rust" nor "R&D". */
function mentions(text: string, phrase: string): boolean {
  const words = (some: string): string =>
    ` ${some
      .toLowerCase()
      .match(/[\p{L}\p{N}+#&]+/gu)
      ?.join(" ")} `;
  return words(text).includes(words(phrase));
}

/** The title that was asked for outweighs any number of skills. */
function judge(posting: Posting, title: string, skills: readonly string[]): Posting & { fit: number; why: string } {
  const hasTitle = mentions(posting.title, title);
  const used = skills.filter((skill) => skill.trim() !== "" && mentions(posting.description, skill));
  const why = `${hasTitle ? "Your title" : "A related title"}${used.length > 0 ? `; uses ${used.join(", ")}` : ""}`;
  return { ...posting, fit: (hasTitle ? skills.length + 1 : 0) + used.length, why };
}

export const jobMatcher = defineAgent({
  name: "job-matcher",
  description: "Finds the open jobs and positions that match a job seeker's profile, and ranks them",
  inputs: { profile: ProfileSchema },
  outputs: { matches: MatchesSchema },
  async process({ profile: { title, location, company, skills } }, ctx) {
    const { rows, provenance } = await ctx.query({
      criteria: {
        from: "jobs",
        // A field of a form that was left empty asks for nothing.
        where: { title, location: location?.trim() || undefined, company: company?.trim() || undefined },
        related: { title: TITLE_HOPS },
        select: ["id", "title", "company", "city", "state", "salary", "description"],
      },
    });
    const ranked = rows
      .map((row) => judge(PostingSchema.parse(row), title, skills))
      .sort((a, b) => b.fit - a.fit || b.salary - a.salary);
    const readings = provenance.resolved.map(({ phrase, values, fromModel }) => {
      const more = values.length > VALUES_NAMED ? ` and ${values.length - VALUES_NAMED} more` : "";
      return `"${phrase}" was read as ${values.slice(0, VALUES_NAMED).join(", ")}${more}${fromModel ? ", by a chat model" : ""}.`;
    });
    return { matches: { jobs: ranked, readings } };
  },
});
