import { type Context, defineAgent, FORM_VIEW, FormViewSchema, formStream, PlanSchema, SESSION_OPENED, z } from "weir";
import { type DataQuestion, DataQuestionSchema, TableSchema } from "weir/library";
import { counted, plain } from "../conversation/markdown.ts";
import { aboutApplicants, JOB_FORM, jobForm, jobsWithApplicants } from "./jobs.ts";
import { chartPlan, clusterPlan, reviewPlan } from "./plans.ts";
import { type Applicant, rankedPool, tableOf } from "./pool.ts";
import { type Command, readCommand, saysWho, withoutShortlist } from "./read-command.ts";
import { pick, shortlistOf, updateShortlist } from "./shortlist.ts";

const RANKED_UNLESS_SAID = 10;
const NO_ONE = "No applicant fits that.";
const HELP =
  "Ask me about the applicants, or have me rank, summarize, cluster or chart them, or add them to a shortlist.";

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
  inputs: { event: z.union([z.null(), z.string(), z.object({ job: z.int() })]) },
  outputs,
  listen: { event: { include: [SESSION_OPENED, formStream(JOB_FORM), "user"] } },
  serial: true,
  async process({ event }, ctx) {
    if (event === null) return offerJobs(ctx);
    if (typeof event === "object") return review(event.job, ctx);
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

async function respond(text: string, job: number, ctx: Context): Promise<Outputs> {
  const command = await readCommand(text, ctx);
  const rest = command.rest.replace(/^(?:them|it)\b\s*/i, "");
  const shortlisted = command.onShortlist ? shortlistOf(job, ctx) : undefined;
  const about = (question: string): DataQuestion => aboutApplicants(question, job, shortlisted);
  const meant = async (more: Partial<Command> = {}): Promise<Applicant[]> => {
    const pool = (await rankedPool(job, ctx)).filter(({ id }) => shortlisted?.includes(id) ?? true);
    return pick({ ...command, rest, ...more }, pool, ctx);
  };
  if (shortlisted?.length === 0 && command.verb !== "add") return { say: "The shortlist is empty." };
  switch (command.verb) {
    case "help":
      return { say: HELP };
    case "ask":
      return { nlq: about(withoutShortlist(text)) };
    case "add":
    case "remove":
      return changeShortlist(text, { ...command, verb: command.verb }, job, ctx);
    case "summarize":
    case "cluster": {
      const among = (await meant()).map(({ id }) => id);
      if (among.length === 0) return { say: NO_ONE };
      const plan = command.verb === "cluster" ? clusterPlan(job, among, command.groups) : reviewPlan(job, among);
      return { say: `That is **${counted(among.length, "applicant")}**.`, "plan.proposed": { plan } };
    }
    case "rank": {
      const count = command.count ?? (shortlisted ? null : RANKED_UNLESS_SAID);
      // A ranking by anything but fit is a question for the data planner.
      const end = `${command.fromBottom ? "Bottom" : "Top"} ${count ?? shortlisted?.length}`;
      if (/\bby (?!fit$)/i.test(rest)) return { nlq: about(`${end} applicants ${rest}`) };
      const ranked = await meant({ count, rest: rest.replace(/\s*\bby fit$/i, "") });
      return ranked.length === 0
        ? { say: NO_ONE }
        : { table: tableOf(shortlisted ? "Shortlist" : "Applicants by fit", ranked) };
    }
    case "chart": {
      const question = /^(?:by|per|in each|for each)\b/i.test(rest) ? `Number of applicants ${rest}` : rest;
      if (question === "") return { say: "What should the chart show? Name a figure, or what to count them by." };
      const among = command.count === null ? shortlisted : (await meant({ rest: "" })).map(({ id }) => id);
      return { "plan.proposed": { plan: chartPlan(aboutApplicants(question, job, among)) } };
    }
  }
}

async function changeShortlist(
  text: string,
  command: Command & { verb: "add" | "remove"; byModel?: true },
  job: number,
  ctx: Context,
): Promise<Outputs> {
  const { verb, byModel, count, fromBottom, rest } = command;
  if (!saysWho(command, text)) return { say: `Whom should I ${verb}? Give a name, a number or a description.` };
  const { say, table } = await updateShortlist(job, command, ctx);
  const quantity = count === null ? "everyone" : `the ${fromBottom ? "weakest" : "best"} ${count}`;
  return { say: byModel ? `${say} I took you to mean ${plain(`${quantity} ${rest}`.trim())}.` : say, table };
}
