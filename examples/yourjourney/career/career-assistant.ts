import {
  type Context,
  dataTransform,
  defineAgent,
  FORM_VIEW,
  FormViewSchema,
  formStream,
  type JsonObject,
  SESSION_OPENED,
  WeirError,
  z,
} from "weir";
import { DataQuestionSchema, TableSchema } from "weir/library";
import { PROFILE_FORM, profileForm } from "../agents/profile-form.ts";
import { CriteriaSchema, type Matches, MatchesSchema, ProfileSchema } from "../agents/shapes.ts";
import { counted, plain } from "../conversation/markdown.ts";

const GREETING = "Tell me what job you want, and where. You can then change the search, or ask about the matches.";

/** A question never changes the search, unless it proposes a change as "What about Denver?" and "Are there any in Ohio?" do. */
const QUESTION =
  /^\W*(?:and |so )?(?!(?:what|how) about|are there)(?:wh\w+|how|is|are|do|does|did|should|list|count)\b/i;
/** "I" is the one word that the data cannot place. */
const OWN_SKILLS =
  /^\W*(?:what|which) skills (?:do|would|will|should) I (?:need|learn)(?: for (?:it|that|this|these|those|them))?\W*$/i;
const ABOUT_THE_ASSISTANT = /^\W*(?:help|what (?:else )?can you do)\W*$/i;

const ChangeSchema = CriteriaSchema.partial().describe("The job that a job seeker wants to try or asks about instead");
type Change = z.output<typeof ChangeSchema>;

const outputs = {
  say: z.string(),
  table: TableSchema,
  /** For the profiler. */
  criteria: CriteriaSchema,
  /** For the matcher. */
  revised: ProfileSchema,
  nlq: DataQuestionSchema,
  [FORM_VIEW]: FormViewSchema,
};
type Outputs = Partial<z.input<z.ZodObject<typeof outputs>>>;

export const careerAssistant = defineAgent({
  name: "career-assistant",
  plannable: false,
  description: "Leads the Career Assistant's conversation",
  inputs: { event: z.union([z.null(), z.string(), MatchesSchema, ProfileSchema]) },
  outputs,
  listen: { event: { include: [SESSION_OPENED, "user", "matches", "profile", formStream(PROFILE_FORM)] } },
  serial: true,
  process({ event }, ctx) {
    if (event === null) return { say: GREETING };
    if (typeof event === "string") return respond(event, ctx);
    if ("skills" in event) return ctx.state.set("profile", event);
    ctx.state.set("matches", event.ids);
    return present(event);
  },
});

/** A text is a search if all its words are a title, a place or a company. Anything else is a question for the data. */
async function respond(text: string, ctx: Context): Promise<Outputs> {
  if (ABOUT_THE_ASSISTANT.test(text)) return { say: GREETING };
  if (OWN_SKILLS.test(text)) return skillsNeeded(ctx);
  const change = QUESTION.test(text) ? undefined : await readChange(text, ctx);
  const isSearch = change && !(change.title && (await isOnlyASkill(change.title, ctx)));
  return isSearch ? search(change, ctx) : aboutMatches(text, ctx);
}

async function readChange(text: string, ctx: Context): Promise<Change | undefined> {
  try {
    const schema = z.toJSONSchema(ChangeSchema) as JsonObject;
    return ChangeSchema.parse((await ctx.request(dataTransform, { value: text, schema })).value);
  } catch (error) {
    if (error instanceof WeirError && error.code === "cannot_transform") return undefined;
    throw error;
  }
}

/** Another title needs another profile. Any other change goes straight to the matcher, and the form follows it. */
function search(change: Change, ctx: Context): Outputs {
  if (!(change.title || change.location || change.company)) return { say: GREETING };
  const profile = ProfileSchema.safeParse(ctx.state.get("profile")).data;
  if (change.title) return { criteria: { location: profile?.location, ...change, title: change.title } };
  if (!profile) return { say: "Which job title should I look for?" };
  const revised = { ...profile, ...change, title: profile.title };
  ctx.state.set("profile", revised);
  return { [FORM_VIEW]: profileForm(revised), revised };
}

/** Before the first matches, a question is about every job. */
function aboutMatches(question: string, ctx: Context): Outputs {
  const ids = z.array(z.int()).safeParse(ctx.state.get("matches")).data;
  const views = ids && { jobs: `SELECT * FROM hr.jobs WHERE id IN (${ids.join(", ") || "NULL"})` };
  return { nlq: { question, views, subject: "jobs" } };
}

async function skillsNeeded(ctx: Context): Promise<Outputs> {
  const title = ProfileSchema.safeParse(ctx.state.get("profile")).data?.title;
  if (!title) return { say: "Which job title should I look for?" };
  const { rows } = await ctx.query({
    sql: "SELECT DISTINCT required_skill FROM hr.skills WHERE contains(lower(title), lower($title)) ORDER BY 1",
    parameters: { title },
  });
  if (rows.length === 0) return { say: `I know of no skills for "${plain(title)}".` };
  return { say: `These are the skills for **${plain(title)}**.`, table: { title: "Skills", columns: ["skill"], rows } };
}

/** A skill leads to titles in the data, so it can be read as one. */
async function isOnlyASkill(phrase: string, ctx: Context): Promise<boolean> {
  const { rows } = await ctx.query({
    sql: `SELECT bool_or(contains(lower(required_skill), $phrase)) AND NOT bool_or(contains(lower(title), $phrase))
          FROM hr.skills`,
    parameters: { phrase: phrase.toLowerCase().replace(/s$/, "") },
  });
  return rows[0]?.[0] === true;
}

function present({ total, best, readings }: Matches): Outputs {
  const notes = readings.map((reading) => `- ${plain(reading)}`).join("\n");
  if (total === 0) return { say: `No open job matches. Try another place or company.\n\n${notes}`.trim() };
  const rest = total > best.length ? ` Here are the best ${best.length}.` : "";
  return {
    say: `I found **${counted(total, "open job")}**.${rest}\n\n${notes}`.trim(),
    table: {
      title: "Your matches",
      columns: ["title", "company", "place", "salary", "why"],
      rows: best.map((job) => [job.title, job.company, `${job.city}, ${job.state}`, job.salary, job.why]),
    },
  };
}
