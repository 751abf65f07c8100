import {
  type Context,
  dataTransform,
  defineAgent,
  FORM_VIEW,
  FormViewSchema,
  formStream,
  type JsonObject,
  SESSION_OPENED,
  z,
} from "weir";
import { ClassifiedSchema, type DataQuestion, DataQuestionSchema, TableSchema } from "weir/library";
import { PROFILE_FORM, profileForm } from "../agents/profile-form.ts";
import { CriteriaSchema, type Matches, MatchesSchema, ProfileSchema } from "../agents/shapes.ts";
import { counted, plain } from "../conversation/markdown.ts";

const GREETING = "Tell me what job you want, and where. You can then change the search, or ask about the matches.";

/** Below this, a text is taken for a search: titles and places are words that no example has. */
const LEAST_CONFIDENCE = 0.5;

const ChangeSchema = CriteriaSchema.partial().describe("The job that a job seeker wants to try or asks about instead");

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
  inputs: { event: z.union([z.null(), ClassifiedSchema, MatchesSchema, ProfileSchema]) },
  outputs,
  listen: { event: { include: [SESSION_OPENED, "classified", "matches", "profile", formStream(PROFILE_FORM)] } },
  serial: true,
  process({ event }, ctx) {
    if (event === null) return { say: GREETING };
    if ("skills" in event) return ctx.state.set("profile", event);
    if ("best" in event) {
      ctx.state.set("matches", event.ids);
      return present(event);
    }
    if (event.intent === "greeting") return { say: GREETING };
    const isQuestion = event.intent === "question" && event.confidence >= LEAST_CONFIDENCE;
    return isQuestion ? { nlq: aboutMatches(event.text, ctx) } : search(event.text, ctx);
  },
});

/** Another title needs another profile. Any other change goes straight to the matcher, and the form follows it. */
async function search(text: string, ctx: Context): Promise<Outputs> {
  const { value } = await ctx.request(dataTransform, {
    value: text,
    schema: z.toJSONSchema(ChangeSchema) as JsonObject,
  });
  const change = ChangeSchema.parse(value);
  const profile = ProfileSchema.safeParse(ctx.state.get("profile")).data;
  if (change.title) return { criteria: { location: profile?.location, ...change, title: change.title } };
  if (!profile || !(change.location || change.company)) return { say: "Which job title should I look for?" };
  const revised = { ...profile, ...change, title: profile.title };
  ctx.state.set("profile", revised);
  return { [FORM_VIEW]: profileForm(revised), revised };
}

/** Before the first matches, a question is about every job. */
function aboutMatches(question: string, ctx: Context): DataQuestion {
  const ids = z.array(z.int()).safeParse(ctx.state.get("matches")).data;
  const views = ids && { jobs: `SELECT * FROM hr.jobs WHERE id IN (${ids.join(", ") || "NULL"})` };
  return { question, views };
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
