import type { Context } from "@weir/agent";
import {
  type Json,
  type Labels,
  type Plan,
  parse,
  rewriteSteps,
  SERVICE_INPUT,
  unpinStep,
  WeirError,
} from "@weir/core";
import { planPrice, planRevise } from "@weir/messages";
import { pinOf } from "./machine/graph.ts";
import type { ReviseCommand, Revision, RunState } from "./machine/state.ts";

/**
 * A new plan for a run in progress: a cheaper one from the optimizer where the budget was at risk, and otherwise the
 * planner's. It has no `ready` where there is none.
 */
export async function revisePlan(command: ReviseCommand, state: RunState, ctx: Context): Promise<Revision> {
  const { budget } = state;
  const { name, halt, ready, spent } = command;
  try {
    const { plan, labels } =
      halt.kind === "overrun"
        ? { plan: unpin(command), labels: undefined }
        : await askPlanner(command, state.labels, ctx);
    if (!plan) return { ready: undefined };
    const finished = Object.keys(command.finished).filter((step) => Object.hasOwn(plan.steps, step));
    const request = { plan, input: ready.input, budget, spent, finished, avoid: [...command.failedAgents] };
    const { refusal, ...priced } = await ctx.request(planPrice, request, { name: `${name}~price` });
    if (refusal !== undefined) throw new WeirError("budget_exceeded", refusal);
    const agents = { ...ready.agents, ...priced.agents };
    return { ready: { ...ready, plan: priced.plan, agents, projection: priced.projection }, labels };
  } catch (error) {
    // If replanning fails, the run keeps its original failure, and still runs its compensations.
    if (error instanceof WeirError && !ctx.signal.aborted) return { ready: undefined };
    throw error;
  }
}

async function askPlanner(
  { name, halt, ready, finished, failedAgents }: ReviseCommand,
  runLabels: Labels,
  ctx: Context,
): Promise<{ plan: Plan | undefined; labels: Labels }> {
  const results = Object.entries(finished).map(([step, { outputs, labels }]) => [
    step,
    labels.trusted && labels.audience === undefined ? { outputs } : {},
  ]);
  const failed =
    halt.kind === "failure" ? { step: halt.step, code: halt.error.code, agents: [...failedAgents] } : undefined;
  const { request, plan, input } = ready;
  const revision = { request, plan, input, finished: Object.fromEntries(results), failed };
  const result = await ctx.tryCall(planRevise.tag, { [SERVICE_INPUT]: revision as Json }, { name, labels: runLabels });
  if (!result.ok) throw WeirError.from(result.error);
  const revised = parse(planRevise.reply, result.outputs.reply, { what: "The revised plan", code: "invalid_output" });
  return { plan: revised.plan, labels: result.labels };
}

/** Gives the optimizer its choice again, for the steps that have not ended and write nothing. */
function unpin({ ready, finished }: ReviseCommand): Plan {
  return rewriteSteps(ready.plan, (step, name, subPlan) => {
    const isOpen = subPlan === undefined && !Object.hasOwn(finished, name);
    return isOpen && step.capability !== undefined && !pinOf(ready, step, step.agent).effect ? unpinStep(step) : step;
  });
}
