import { type Estimate, type JsonObject, mean } from "@weir/core";
import { choose } from "../search/choose.ts";
import { findFrontier } from "../search/find-frontier.ts";
import { assumedAt, assumedIn, FREE, type Option, type Point, picked, type Slot, totalOf } from "../search/slot.ts";
import type { Evidence } from "./evidence.ts";
import { optionsOf } from "./options-of.ts";
import type { ResolvedPlan, Task } from "./resolved-plan.ts";
import { loadOf, type Repeats } from "./step-load.ts";
import type { StepOption } from "./step-option.ts";

/** A way to do a whole step, with all its rounds or items. */
export interface PlanOption extends Option {
  /** The fewest calls of agents that it makes. */
  readonly leastCalls: number;
  /** How one call is made, for a step that calls an agent. */
  readonly call?: StepOption;
  /** What is picked inside, for a step that runs a sub-plan. */
  readonly inner?: { readonly slots: readonly PlanSlot[]; readonly picks: readonly number[] };
}

export interface PlanSlot extends Slot<PlanOption> {
  readonly task: Task;
}

const costless = (name: string): PlanOption => ({ name, expected: FREE, optimistic: FREE, leastCalls: 0 });

function oneCall(call: StepOption): PlanOption {
  const { name, expected, optimistic, assumed } = call;
  return { name, expected, optimistic, assumed, leastCalls: 1, call };
}

/** The plan as a search problem. A sub-plan is one slot, whose options are the points of its own frontier. */
export function slotsOf(
  resolvedPlan: ResolvedPlan,
  input: JsonObject,
  finished: readonly string[],
  evidence: Evidence,
): PlanSlot[] {
  const ways = new Map<string, PlanOption[]>();
  const waysThrough = (name: string): PlanOption[] => {
    const known = ways.get(name);
    if (known) return known;
    const slots = bodySlots(resolvedPlan.subPlans.get(name) ?? [], undefined, []);
    // Steps that run the same sub-plan must share one choice of agents, since the plan holds its text only once.
    const isShared =
      [resolvedPlan.tasks, ...resolvedPlan.subPlans.values()].flat().filter(({ step }) => step.plan === name).length >
      1;
    const points = isShared ? [choose(slots, evidence.goal).point] : findFrontier(slots);
    const options = points.map((point) => subPlanOption(name, slots, point));
    ways.set(name, options);
    return options;
  };

  const bodySlots = (tasks: readonly Task[], given: JsonObject | undefined, done: readonly string[]): PlanSlot[] => {
    // Each step's input size as a multiple of its usual size. Its output is assumed to scale by the same factor.
    const scales: number[] = [];
    return tasks.map((task): PlanSlot => {
      const { name, step, after, candidates } = task;
      const { size, expected, least } = loadOf(step, given, task.isSure);
      const usual = candidates.map((one) => evidence.profileOf(one).usualSize).find(Boolean);
      const inherited = after.length > 0 ? mean(after.map((at) => scales[at] as number)) : 1;
      scales.push(size !== undefined && usual ? size / usual : inherited);
      if (done.includes(name)) return { id: name, task, after, options: [costless("finished")] };
      if (step.ask) return { id: name, task, after, options: [{ ...costless("ask"), assumed: ["latencyMs"] }] };

      const once: PlanOption[] =
        step.plan === undefined
          ? optionsOf(task, size ?? (usual && usual * inherited), evidence).map(oneCall)
          : waysThrough(step.plan);
      const isPlain = expected.calls === 1 && least.calls === 1;
      return {
        id: name,
        task,
        after,
        options: isPlain ? once : once.map((option) => repeated(option, expected, least)),
      };
    });
  };
  return bodySlots(resolvedPlan.tasks, input, finished);
}

export function leastCallsOf(slots: readonly PlanSlot[], picks: readonly number[]): number {
  return slots.reduce((calls, _, at) => calls + picked(slots, picks, at).leastCalls, 0);
}

function subPlanOption(name: string, slots: readonly PlanSlot[], { picks, ...expected }: Point): PlanOption {
  const { picks: _same, ...optimistic } = totalOf(slots, picks, "optimistic");
  const choices = slots.flatMap(({ id, options }, at) =>
    options.length > 1 ? `${id}: ${picked(slots, picks, at).name}` : [],
  );
  return {
    name: `${name}(${choices.join(", ")})`,
    expected,
    optimistic,
    assumed: assumedAt(slots, picks),
    leastCalls: leastCallsOf(slots, picks),
    inner: { slots, picks },
  };
}

/** Quality stays that of one call: it is the share of items that come out right. */
function repeated(option: PlanOption, expected: Repeats, least: Repeats): PlanOption {
  const times = ({ costUsd, latencyMs, quality }: Estimate, { calls, waves }: Repeats): Estimate =>
    calls === 0 ? FREE : { costUsd: costUsd * calls, latencyMs: latencyMs * waves, quality };
  // A figure of zero stays known, however many times the call is repeated.
  const unknown = (["costUsd", "latencyMs"] as const).filter(
    (figure) => expected.isAssumed && option.expected[figure] > 0,
  );
  return {
    ...option,
    expected: times(option.expected, expected),
    optimistic: times(option.optimistic, least),
    assumed: expected.calls === 0 ? undefined : assumedIn([option, { assumed: unknown }]),
    leastCalls: option.leastCalls * least.calls,
  };
}
