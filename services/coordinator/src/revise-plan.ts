import type { Context } from "@weir/agent";
import {
  type Budget,
  type Plan,
  type PlanReady,
  planPrice,
  planRevise,
  rewriteSteps,
  unpinStep,
  WeirError,
} from "@weir/core";
import { pinOf } from "./machine/graph.ts";
import type { ReviseCommand } from "./machine/state.ts";

/**
 * A new plan for a run in progress: a cheaper one from the optimizer where the budget was at risk, and otherwise the
 * planner's. Undefined where there is none.
 */
export async function revisePlan(command: ReviseCommand, budget: Budget, ctx: Context): Promise<PlanReady | undefined> {
  const { name, halt, ready, spent } = command;
  try {
    const plan = halt?.kind === "overrun" ? unpin(command) : await askPlanner(command, ctx);
    if (!plan) return undefined;
    const finished = Object.keys(command.finished).filter((step) => Object.hasOwn(plan.steps, step));
    const request = { plan, input: ready.input, budget, spent, finished, avoid: [...command.failedAgents] };
    const { refusal, ...priced } = await ctx.request(planPrice, request, { name: `${name}~price` });
    if (refusal !== undefined) throw new WeirError("budget_exceeded", refusal);
    return {
      ...ready,
      plan: priced.plan,
      agents: { ...ready.agents, ...priced.agents },
      projection: priced.projection,
    };
  } catch (error) {
    // A run that has halted reports why it did, and still undoes its steps.
    if (halt && error instanceof WeirError && !ctx.signal.aborted) return undefined;
    throw error;
  }
}

async function askPlanner(
  { name, halt, ready, finished, failedAgents }: ReviseCommand,
  ctx: Context,
): Promise<Plan | undefined> {
  const results = Object.entries(finished).map(([step, { outputs, labels }]) => [
    step,
    labels.trusted && labels.audience === undefined ? { outputs } : {},
  ]);
  const failed =
    halt?.kind === "failure" ? { step: halt.step, code: halt.error.code, agents: [...failedAgents] } : undefined;
  const { request, plan, input } = ready;
  const revision = { request, plan, input, finished: Object.fromEntries(results), failed };
  return (await ctx.request(planRevise, revision, { name, labels: { trusted: true } })).plan;
}

/** Gives the optimizer its choice again, for the steps that have not ended and write nothing. */
function unpin({ ready, finished }: ReviseCommand): Plan {
  return rewriteSteps(ready.plan, (step, name, subPlan) => {
    const isOpen = subPlan === undefined && !Object.hasOwn(finished, name);
    return isOpen && step.capability !== undefined && !pinOf(ready, step, step.agent).effect ? unpinStep(step) : step;
  });
}
