import { type Context, defineAgent, FORM_VIEW, FormViewSchema, formStream, PlanSchema, SESSION_OPENED, z } from "weir";
import { type Classified, ClassifiedSchema, DataQuestionSchema, TableSchema } from "weir/library";
import { counted, plain } from "../conversation/markdown.ts";
import { aboutApplicants, JOB_FORM, jobForm, jobsWithApplicants } from "./jobs.ts";
import { chartPlan, clusterPlan, reviewPlan } from "./plans.ts";
import { rankedPool, tableOf } from "./pool.ts";
import { numberIn, readCommand, saysWho } from "./read-command.ts";
import { pick, shortlist } from "./shortlist.ts";

/** Below this, a text is taken for a question, which changes nothing. */
const LEAST_CONFIDENCE = 0.5;
const RANKED_UNLESS_SAID = 10;
const HELP = "Ask me about the applicants, or have me rank, cluster or chart them, or add them to a shortlist.";

const outputs = {
  say: z.string(),
  table: TableSchema,
  /** NL2Q listens for it, the executor for its query, and the query summarizer for the rows. */
  nlq: DataQuestionSchema,
  "plan.proposed": z.object({ plan: PlanSchema }),
  [FORM_VIEW]: FormViewSchema,
};
type Outputs = Partial<z.input<z.ZodObject<typeof outputs>>>;

export const agenticEmployer = defineAgent({
  name: "agentic-employer",
  plannable: false,
  description: "Leads the Agentic Employer's conversation",
  inputs: { event: z.union([z.null(), ClassifiedSchema, z.object({ job: z.int() })]) },
  outputs,
  listen: { event: { include: [SESSION_OPENED, formStream(JOB_FORM), "classified"] } },
  serial: true,
  async process({ event }, ctx) {
    if (event === null) return offerJobs(ctx);
    if ("job" in event) return review(event.job, ctx);
    const job = ctx.scope.get("job");
    return typeof job === "number" ? respond(event, job, ctx) : { say: "Pick a job in the form first." };
  },
});

async function offerJobs(ctx: Context): Promise<Outputs> {
  const jobs = await jobsWithApplicants(ctx);
  return jobs.length === 0 ? { say: "No job has applicants yet." } : { [FORM_VIEW]: jobForm(jobs) };
}

async function review(id: number, ctx: Context): Promise<Outputs> {
  const job = (await jobsWithApplicants(ctx)).find((one) => one.id === id);
  if (!job) return { say: "That job has no applicants.", ...(await offerJobs(ctx)) };
  ctx.scope.set("job", id);
  return {
    say: `**${plain(job.name)}** has ${counted(job.applicants, "applicant")}. ${plain(job.description)}\n\n${HELP}`,
    "plan.proposed": { plan: reviewPlan(id) },
  };
}

async function respond({ text, intent, confidence }: Classified, job: number, ctx: Context): Promise<Outputs> {
  if (confidence < LEAST_CONFIDENCE) return { nlq: aboutApplicants(text, job) };
  switch (intent) {
    case "greeting":
      return { say: HELP };
    case "summarize":
      return review(job, ctx);
    case "shortlist":
      return shortlist(job, ctx);
    case "add":
    case "remove":
      return changeShortlist(text, intent, job, ctx);
    case "rank":
      return rank(text, job, ctx);
    case "cluster":
      return { "plan.proposed": { plan: clusterPlan(job, numberIn(text)) } };
    case "chart": {
      const rest = (await readCommand(text, intent, ctx)).rest.replace(/^(?:them|it)\b\s*/i, "");
      const question = /^(?:by|per|in each|for each)\b/i.test(rest) ? `Number of applicants ${rest}` : rest;
      if (question === "") return { say: "What should the chart show? Name a figure, or what to count them by." };
      return { "plan.proposed": { plan: chartPlan(aboutApplicants(question, job)) } };
    }
    default:
      return { nlq: aboutApplicants(text, job) };
  }
}

async function changeShortlist(text: string, verb: "add" | "remove", job: number, ctx: Context): Promise<Outputs> {
  const command = await readCommand(text, verb, ctx);
  if (!saysWho(command, text)) return { say: `Whom should I ${verb}? Give a name, a number or a description.` };
  const { say, table } = await shortlist(job, ctx, { verb, command });
  const { byModel, count, fromBottom, rest } = command;
  const quantity = count === null ? "everyone" : `the ${fromBottom ? "weakest" : "best"} ${count}`;
  return { say: byModel ? `${say} I took you to mean ${plain(`${quantity} ${rest}`.trim())}.` : say, table };
}

/** A ranking by anything but fit is a question for the data planner. */
async function rank(text: string, job: number, ctx: Context): Promise<Outputs> {
  const command = await readCommand(text, "rank", ctx);
  const rest = command.rest.replace(/^them\b\s*/i, "").replace(/\s*\bby fit$/i, "");
  const count = command.count ?? RANKED_UNLESS_SAID;
  const measure = /\bby (.+)/i.exec(rest)?.[1];
  if (measure) {
    const end = command.fromBottom ? "lowest" : "top";
    return { nlq: aboutApplicants(`Name and ${measure} of the ${end} ${count} applicants ${rest}`, job) };
  }
  const ranked = await pick({ ...command, count, rest }, await rankedPool(job, ctx), ctx);
  return { table: tableOf("Applicants by fit", ranked) };
}
