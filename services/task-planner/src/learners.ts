import { type Agent, defineAgent, describedAs, serve } from "@weir/agent";
import {
  agentsOfPlan,
  allSteps,
  didYouMean,
  isServiceAddress,
  ownValue,
  type Plan,
  rewriteSteps,
  unpinStep,
  WeirError,
} from "@weir/core";
import {
  agentErase,
  PlanOutcomeSchema,
  planDismiss,
  planErase,
  planFeedback,
  planForget,
  planLearn,
  planUnanswered,
  statsRecord,
} from "@weir/messages";
import { DATA_QUERY } from "./agent-names.ts";
import type { Library } from "./knowledge.ts";

/** A plan without the choices that were made for one run, so that it can be reused. */
const general = ({ onFailure: _onFailure, ...plan }: Plan): Plan => rewriteSteps(plan, unpinStep);

const agentsOfSteps = (plan: Plan): string[] =>
  [...new Set(allSteps(plan).flatMap(({ agent }) => agent ?? []))].filter((agent) => !isServiceAddress(agent));

/** The agents through which the planner is taught. */
export function defineLearners(library: () => Promise<Library>): Agent[] {
  const teacher = serve(planLearn, async ({ examples }, ctx) => {
    await (await library()).memory(ctx).teach(examples, "accepted");
    // Retrain now, so that the next request does not wait for it.
    await (await library()).knowledge(ctx);
    return { learned: examples.length };
  });

  const critic = serve(planFeedback, async ({ run, session, verdict, step }, ctx) => {
    const memory = (await library()).memory(ctx);
    const { request, plan, turn, asked, session: asker } = await memory.findRun(run, session);
    const judged = step === undefined ? undefined : ownValue(plan.steps, step);
    if (step !== undefined && !judged) {
      throw new WeirError("not_found", `That run has no step "${step}".${didYouMean(step, Object.keys(plan.steps))}`);
    }
    if (!judged)
      await memory.teach([{ request, plan: general(plan), turn }], verdict === "up" ? "accepted" : "rejected");
    if (asked && !judged) await (await library()).unanswered(ctx).noteVote(asker, run, asked, verdict);
    // A thumbs down on a whole plan does not say which agent was at fault, if any was.
    const agents = judged || verdict === "up" ? agentsOfSteps(judged ? { steps: { judged }, outputs: {} } : plan) : [];
    await ctx.step("score", () => (verdict === "up" ? memory.score(agents, []) : memory.score([], agents)));
    const observations = agents.map((agent) => ({ agent, request, quality: verdict === "up" ? 1 : 0 }));
    if (agents.length > 0) await ctx.request(statsRecord, { observations });
    return { request, agents };
  });

  const eraser = serve(planForget, async ({ request }, ctx) => ({
    forgotten: await (await library()).memory(ctx).forget(request),
  }));

  const unansweredLister = serve(planUnanswered, async (_request, ctx) => (await library()).unanswered(ctx).list());

  const dismisser = serve(planDismiss, async ({ question }, ctx) => ({
    dismissed: await (await library()).unanswered(ctx).dismiss(question),
  }));

  const runEraser = serve(planErase, async ({ runs }, ctx) => {
    const memory = (await library()).memory(ctx);
    const requests = (await memory.runsOf(ctx.session.id, runs)).map(({ request }) => request);
    if (requests.length > 0) await ctx.request(agentErase, { requests });
    await memory.eraseRuns(ctx.session.id, runs);
    await (await library()).unanswered(ctx).eraseSession();
    return null;
  });

  const observer = defineAgent({
    name: "plan.outcome",
    description: "Learns from how planned runs end",
    inputs: { outcome: describedAs(PlanOutcomeSchema, {}) },
    listen: { outcome: { include: ["plan.outcome"] } },
    async process({ outcome: { run, request, plan, status, failedAgents } }, ctx) {
      const memory = (await library()).memory(ctx);
      await memory.noteRun(run, ctx.session.id, { request, plan });
      const served = status === "done" ? agentsOfSteps(plan) : [];
      if (await memory.wouldScore(served, failedAgents))
        await ctx.step("score", () => memory.score(served, failedAgents));
      // Do not learn from data queries, which are decided afresh each time, or from restricted data, since examples are
      // shared by all users.
      const teaches = ctx.labels.audience === undefined && !agentsOfPlan(plan).includes(DATA_QUERY);
      if (teaches && (status === "done" || status === "failed")) {
        await memory.learnFromRun({ request, plan: general(plan) }, status === "done");
      }
    },
  });
  return [teacher, critic, eraser, unansweredLister, dismisser, runEraser, observer];
}
