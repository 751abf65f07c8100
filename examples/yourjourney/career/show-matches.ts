import { type Context, defineAgent, FORM_VIEW, FormViewSchema, formStream, selectRows, type Table, z } from "weir";
import { TableSchema } from "weir/library";
import { CriteriaSchema, type Matches, MatchesSchema, ProfileSchema } from "../agents/shapes.ts";
import { PROFILE_FORM, profileForm } from "./profile-form.ts";
import { guessNote, includesSkill, NO_PROFILE, type SavedProfile, savedProfile, saveProfile } from "./saved-profile.ts";

const ChangesSchema = CriteriaSchema.extend({
  skills: z
    .array(z.string())
    .describe("Each required skill that they know, have, use, or are good, skilled or experienced at"),
})
  .partial()
  .describe(
    "The work that a job seeker is looking for, or wants to try instead, and where they live or would move. A field left out stays as it was",
  );

/** A message and the profile form both lead here, so the two never disagree. */
export const showMatches = defineAgent({
  name: "show-matches",
  description: "Shows the matches",
  inputs: { changes: ChangesSchema.optional() },
  outputs: { table: TableSchema, [FORM_VIEW]: FormViewSchema },
  listen: { changes: { include: [formStream(PROFILE_FORM)] } },
  serial: true,
  async process({ changes = {} }, ctx) {
    // The form sends the whole profile, so there a field that is left out has been emptied.
    const isWhole = ctx.caller === undefined;
    const profile = isWhole ? { ...ProfileSchema.parse(changes), guessed: [] } : await revise(changes, ctx);
    if (!profile) return { table: { title: NO_PROFILE, columns: [], rows: [] } };
    saveProfile(profile, ctx);
    const matches = MatchesSchema.parse((await ctx.call("job-matcher", { profile })).matches);
    const values = matches.jobs.map(({ id }) => id);
    selectRows(ctx, {
      name: "matches",
      synonyms: ["results"],
      source: "hr",
      table: "jobs",
      column: "id",
      values,
      isDefault: true,
    });
    const note = changes.title === undefined ? "" : guessNote(profile);
    return { [FORM_VIEW]: profileForm(profile), table: tableOf(matches, profile, note) };
  },
});

/** Another title starts a new profile in the same place. Undefined: no title has been given yet. */
async function revise(changes: z.output<typeof ChangesSchema>, ctx: Context): Promise<SavedProfile | undefined> {
  const saved = savedProfile(ctx);
  // What was said before the first title is kept for it.
  const said = { ...(saved ? {} : ChangesSchema.parse(ctx.state.get("early") ?? {})), ...changes };
  if (!saved) ctx.state.set("early", said);
  const { skills = [], title, ...rest } = said;
  const base = title === undefined ? saved : await guessProfile(title, saved?.location, ctx);
  if (!base) return undefined;
  return {
    ...base,
    ...rest,
    skills: [...base.skills, ...skills.filter((skill) => !includesSkill(base.skills, skill))],
    guessed: base.guessed.filter((skill) => !includesSkill(skills, skill)),
  };
}

async function guessProfile(title: string, location: string | undefined, ctx: Context): Promise<SavedProfile> {
  const profile = ProfileSchema.parse((await ctx.call("profiler", { criteria: { title, location } })).profile);
  return { ...profile, guessed: profile.skills };
}

function tableOf({ jobs, readings }: Matches, { title, location, company }: SavedProfile, note: string): Table {
  const wanted = [title, company && `at ${company}`, location && `(${location})`].filter(Boolean).join(" ");
  const found = jobs.length === 1 ? "1 open job matches" : `${jobs.length} open jobs match`;
  return {
    title: [`${jobs.length === 0 ? "No open job matches" : found} ${wanted}.`, ...readings].join(" ") + note,
    columns: jobs.length === 0 ? [] : ["title", "company", "place", "salary", "why"],
    rows: jobs.map((job) => [job.title, job.company, `${job.city}, ${job.state}`, job.salary, job.why]),
  };
}
