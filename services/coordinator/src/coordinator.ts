import { type Agent, defineAgent, describedAs } from "@weir/agent";
import { CONFIRMATION_REQUIRED, isServiceAddress, KnownPlanSchema, RUN_FINISHED, WeirError } from "@weir/core";
import { type PlanOutcome, PlanReadySchema, planRun } from "@weir/messages";
import { z } from "zod";
import { driveRun } from "./drive-run.ts";

/** A run waits for as long as its steps and its budget allow. This is the longest that a timer can be set to. */
export const NO_TIMEOUT_MS = 2 ** 31 - 1;
/** A run spends its time waiting, so many fit in one process. */
export const MAX_OPEN_RUNS = 4096;

const ReadySchema = describedAs(PlanReadySchema.extend({ plan: KnownPlanSchema }), {});

export const coordinator: Agent = defineAgent({
  name: "plan.ready",
  description: "Runs a plan within its budget",
  inputs: { ready: ReadySchema },
  outputs: {
    [RUN_FINISHED]: z.unknown(),
    "stats.observe": z.unknown(),
    "agent.observe": z.unknown(),
    "plan.outcome": z.unknown(),
  },
  listen: { ready: { include: ["plan.ready"] } },
  relay: true,
  concurrency: MAX_OPEN_RUNS,
  timeoutMs: NO_TIMEOUT_MS,
  async process({ ready }, ctx) {
    const [end, { observations, failedAgents, ready: last }] = await driveRun(ready, ctx.run?.budget ?? {}, ctx);
    const reports = { ...(observations.length > 0 && { "stats.observe": { observations } }), [RUN_FINISHED]: end };
    const { request, plan } = last;
    if (request === undefined) return reports;
    // A run that failed only because nobody could confirm a write does not count against the plan.
    const status = end.error?.code === CONFIRMATION_REQUIRED ? "cancelled" : end.status;
    const outcome: PlanOutcome = { run: ctx.run?.id ?? "", request, plan, status, failedAgents };
    const uses = [...new Set(observations.filter(({ failed }) => !failed).map(({ agent }) => agent))];
    return {
      "plan.outcome": outcome,
      ...(end.status === "done" && { "agent.observe": { observations: uses.map((agent) => ({ agent, request })) } }),
      ...reports,
    };
  },
});

/** Runs the plans of a conversation's turn, whose run goes on after them. */
export const planRunner: Agent = defineAgent({
  name: planRun.tag,
  description: planRun.summary,
  inputs: { ready: ReadySchema },
  outputs: { reply: z.unknown(), "stats.observe": z.unknown() },
  listen: { ready: { include: [planRun.tag] } },
  relay: true,
  concurrency: MAX_OPEN_RUNS,
  timeoutMs: NO_TIMEOUT_MS,
  async process({ ready }, ctx) {
    if (ctx.caller === undefined || !isServiceAddress(ctx.caller))
      throw new WeirError(
        "forbidden",
        "Only the task planner runs plans this way. Save the plan, and call it as an agent.",
      );
    const [reply, { observations }] = await driveRun(ready, ctx.run?.budget ?? {}, ctx);
    return { reply, ...(observations.length > 0 && { "stats.observe": { observations } }) };
  },
});
