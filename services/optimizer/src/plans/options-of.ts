import { type Estimate, EstimatedFigureSchema, isStreamingPort, sum } from "@weir/core";
import { assumedIn, FREE, ROUNDING } from "../search/slot.ts";
import { estimateCall, type Profile } from "../stats/profile.ts";
import { subjectId } from "../stats/statistics.ts";
import type { LearnedStrategies } from "../strategies/strategy-learner.ts";
import { cached, checked, learned } from "./compound-options.ts";
import type { Evidence } from "./evidence.ts";
import type { Candidate, Task } from "./resolved-plan.ts";
import { candidateOf, type StepOption } from "./step-option.ts";

/**
 * The figures assumed for an unmeasured agent among measured ones: slightly worse than the worst, and right half the
 * time.
 */
const UNPROVEN = { overWorst: 1.01, quality: 0.5 };
/**
 * Where labelled examples are at least this share of an agent's verdicts, its quality is taken from the shared
 * problems.
 */
const EXAMPLES_SHARE = 0.8;
/** An agent that fails more often than this is left alone for a while, and then gets another chance. */
const FAILING = { rate: 0.5, calls: 3, restMs: 60_000 };

function canCache({ spec }: Candidate): boolean {
  return spec.effect === "read" && !Object.values(spec.inputs).some(isStreamingPort);
}

/** Whether an agent may be one of several that are asked the same thing. It must not write, call others or stream. */
export function canCombine(candidate: Candidate): boolean {
  return canCache(candidate) && !candidate.spec.calls?.length;
}

export function optionsOf(task: Task, size: number | undefined, evidence: Evidence): StepOption[] {
  const strategies = evidence.learner.get(task);
  const usable = usableAmong(task.candidates, size, evidence);
  const alone = usable.map((one) => single(one, size, FREE, evidence, strategies));
  const standIn = alone.length > 1 ? standInAmong(alone) : undefined;
  const singles = alone.map((option) =>
    standIn && option.assumed?.length ? single(candidateOf(option), size, standIn, evidence, strategies) : option,
  );
  if (!strategies && !task.checker && !usable.some(({ cache }) => cache)) return singles;

  const { goal } = evidence;
  const combinable = singles.filter((option) => canCombine(candidateOf(option)));
  const checker = task.checker && single(task.checker, size, FREE, evidence);
  const compound = [
    ...(strategies ? learned(strategies, combinable, evidence.tenant) : []),
    ...(checker ? checked(combinable, checker) : []),
  ];
  const worstCase = ({ candidates, strategy }: StepOption): number => {
    const costs = candidates.map((one) => one.spec.maxCostUsd ?? evidence.profileOf(one).costUsd?.at(size).high ?? 0);
    return strategy?.kind === "route" ? Math.max(...costs) : sum(costs);
  };
  // A strategy makes an unknown number of calls, so none is offered under a budget of steps.
  const allowed = goal.budget.steps === undefined ? compound : [];
  const withAssumed = (option: StepOption): StepOption => ({
    ...option,
    assumed: assumedIn(singles.filter((one) => option.candidates.includes(candidateOf(one)))),
  });
  return [
    ...singles
      .filter((option) => canCache(candidateOf(option)))
      .flatMap((option) => cached(option, evidence))
      .map(withAssumed),
    ...singles,
    ...allowed.filter((option) => worstCase(option) <= goal.limits.costUsd).map(withAssumed),
  ];
}

/** The figures to assume for an unmeasured agent, chosen so that it never beats a measured rival on a guess. */
function standInAmong(rivals: readonly StepOption[]): Estimate {
  const known = (figure: keyof Estimate): number[] =>
    rivals.flatMap(({ expected, assumed }) => (assumed?.includes(figure) ? [] : expected[figure]));
  const overWorst = (figure: "costUsd" | "latencyMs"): number => Math.max(0, ...known(figure)) * UNPROVEN.overWorst;
  const quality = known("quality").length > 0 ? UNPROVEN.quality : FREE.quality;
  return { costUsd: overWorst("costUsd"), latencyMs: overWorst("latencyMs"), quality };
}

/** Passes over agents that are down, mostly fail or need too many tokens, unless that leaves none. */
function usableAmong(
  candidates: readonly Candidate[],
  size: number | undefined,
  evidence: Evidence,
): readonly Candidate[] {
  if (candidates.length === 1) return candidates;
  const { budget, spent } = evidence.goal;
  const tests = [
    evidence.isAvailable,
    (one: Candidate) => !isFailing(evidence.profileOf(one), evidence.nowMs),
    (one: Candidate) =>
      (evidence.profileOf(one).tokens?.at(size).centre ?? 0) <= (budget.tokens ?? Infinity) - spent.tokens,
  ];
  return tests.reduce((left, test) => (left.some(test) ? left.filter(test) : left), candidates);
}

function isFailing({ failed, atMs }: Profile, nowMs: number): boolean {
  if (!failed || nowMs - atMs > FAILING.restMs) return false;
  return failed.count >= FAILING.calls && failed.at(undefined).centre > FAILING.rate;
}

function single(
  candidate: Candidate,
  size: number | undefined,
  standIn: Estimate,
  evidence: Evidence,
  strategies?: LearnedStrategies,
): StepOption {
  const { name, spec, variant } = candidate;
  const profile = evidence.profileOf(candidate);
  const listed = variant === undefined || profile.costUsd ? undefined : evidence.modelCost(variant, size);
  const price = spec.maxCostUsd ?? listed;
  const guess = { ...standIn, costUsd: price ?? standIn.costUsd };
  const assumed = EstimatedFigureSchema.options.filter(
    (figure) =>
      (profile[figure] ?? spec.expected?.[figure] ?? (figure === "costUsd" ? price : undefined)) === undefined,
  );
  const compared =
    strategies && strategies.problems >= EXAMPLES_SHARE * profile.verdicts
      ? strategies.qualities[strategies.ids.indexOf(subjectId(evidence.tenant, candidate))]
      : undefined;
  const { expected, optimistic } = estimateCall(profile, {
    declared: spec.expected,
    guess,
    compared,
    size,
    nowMs: evidence.nowMs,
  });
  // Whatever it would really charge, it cannot start unless its worst case can be reserved.
  const costUsd = spec.maxCostUsd ?? 0;
  if (costUsd <= evidence.goal.limits.costUsd + ROUNDING)
    return { name, candidates: [candidate], expected, optimistic, assumed };
  return {
    name,
    candidates: [candidate],
    expected: { ...expected, costUsd },
    optimistic: { ...optimistic, costUsd },
    assumed,
  };
}
