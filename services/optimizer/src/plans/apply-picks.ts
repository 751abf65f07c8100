import { type PinnedAgent, type Plan, pinAgents, rewriteSteps, type Step } from "@weir/core";
import { compare, type Goal } from "../search/goal.ts";
import { picked } from "../search/slot.ts";
import { propertiesFor, STRATEGY } from "../strategies/strategy.ts";
import type { PlanSlot } from "./plan-slots.ts";
import type { ResolvedPlan } from "./resolved-plan.ts";
import { candidateOf, type StepOption } from "./step-option.ts";

const MAX_FALLBACKS = 2;

export interface PinnedPlan {
  readonly plan: Plan;
  readonly agents: Record<string, PinnedAgent>;
}

/** The plan with an agent at every step, and what the coordinator must know of those agents. */
export function applyPicks(
  resolvedPlan: ResolvedPlan,
  slots: readonly PlanSlot[],
  picks: readonly number[],
  goal: Goal,
): PinnedPlan {
  const decided = new Map<Step, { readonly call: StepOption; readonly fallback: string[] }>();
  const collect = (within: readonly PlanSlot[], chosen: readonly number[]): void => {
    for (const [at, slot] of within.entries()) {
      const { call, inner } = picked(within, chosen, at);
      if (call) decided.set(slot.task.step, { call, fallback: fallbacksFor(slot, call, goal) });
      if (inner) collect(inner.slots, inner.picks);
    }
  };
  collect(slots, picks);

  const withAgent = (step: Step): Step => {
    const { call, fallback = [] } = decided.get(step) ?? {};
    const [first] = call?.candidates ?? [];
    if (!first) return step;
    const givesModel = first.variant !== undefined && !call?.strategy;
    return {
      ...step,
      agent: first.agent,
      ...(givesModel && { properties: propertiesFor(first, step.properties) }),
      ...(step.fallback === undefined && fallback.length > 0 && { fallback }),
    };
  };
  const agents = new Map(Object.entries(pinAgents(rewriteSteps(resolvedPlan.plan, withAgent), resolvedPlan.agents)));
  const plan = rewriteSteps(resolvedPlan.plan, (step) => {
    const { strategy, name: about = "" } = decided.get(step)?.call ?? {};
    const { agent = "", version: _version, ...plain } = withAgent(step);
    if (!strategy) return withAgent(step);
    // The strategy has the ports of its members, which the coordinator looks up by the capability.
    const capability = step.capability ?? agent;
    const { version: _current, ...ports } = agents.get(agent) ?? {};
    if (!agents.has(capability)) agents.set(capability, ports);
    return {
      ...plain,
      agent: STRATEGY,
      capability,
      properties: { ...step.properties, [STRATEGY]: { about, ...strategy } },
    };
  });
  return { plan, agents: Object.fromEntries(agents) };
}

/** The next best agents of a capability. An action that may have happened is never handed to another. */
function fallbacksFor({ task, options }: PlanSlot, call: StepOption, goal: Goal): string[] {
  if (task.step.agent !== undefined || candidateOf(call).spec.effect !== "read") return [];
  const others = options
    .flatMap((option) => (option.call && !option.call.strategy ? option.call : []))
    .filter((other) => other.optimistic.quality >= goal.limits.quality)
    .filter(
      (other) =>
        call.strategy?.kind === "route" || !call.candidates.some(({ agent }) => agent === candidateOf(other).agent),
    )
    .sort((a, b) => (compare(goal, b.expected, a.expected)?.wins ? 1 : -1));
  return [...new Set(others.map((other) => candidateOf(other).agent))].slice(0, MAX_FALLBACKS);
}
