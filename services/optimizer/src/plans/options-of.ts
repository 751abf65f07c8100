import { type Estimate, EstimatedFigureSchema, isStreamingPort } from "@weir/core";
import { assumedIn, FREE, ROUNDING } from "../search/slot.ts";
import { estimateCall, type Profile } from "../stats/profile.ts";
import { subjectId } from "../stats/statistics.ts";
import { sum } from "../stats/summary.ts";
import type { Lesson } from "../strategies/lessons.ts";
import { cached, checked, learned } from "./compound-options.ts";
import type { Evidence } from "./evidence.ts";
import type { Candidate, Task } from "./outline.ts";
import { candidateOf, type StepOption } from "./step-option.ts";

/** Beside agents of known figures, one that has shown none counts as a little worse than the worst, and often wrong. */
const UNPROVEN = { overWorst: 1.01, quality: 0.5 };
/** Where examples are at least this share of an agent's verdicts, their like-for-like comparison is used. */
const EXAMPLES_SHARE = 0.8;
/** An agent that fails more often than this is left alone for a while, and then gets another chance. */
const FAILING = { rate: 0.5, calls: 3, restMs: 60_000 };

function canCache({ spec }: Candidate): boolean {
  return spec.effect === "read" && !Object.values(spec.inputs).some(isStreamingPort);
}

/** Asking several agents must be harmless, which is not known of one that calls others, and possible with the same inputs. */
export function canCombine(candidate: Candidate): boolean {
  return canCache(candidate) && !candidate.spec.calls?.length;
}

export function optionsOf(task: Task, size: number | undefined, evidence: Evidence): StepOption[] {
  const lesson = evidence.lessons.get(task);
  const usable = usableAmong(task.candidates, size, evidence);
  const alone = usable.map((one) => single(one, size, FREE, evidence, lesson));
  const standIn = standInAmong(alone);
  const singles = alone.map((option) =>
    alone.length > 1 && option.assumed?.length ? single(candidateOf(option), size, standIn, evidence, lesson) : option,
  );
  if (!lesson && !task.checker && !usable.some(({ cache }) => cache)) return singles;

  const { goal } = evidence;
  const combinable = singles.filter((option) => canCombine(candidateOf(option)));
  const checker = task.checker && single(task.checker, size, FREE, evidence);
  const compound = [
    ...(lesson ? learned(lesson, combinable, evidence.tenant) : []),
    ...(checker ? checked(combinable, checker) : []),
  ];
  const worstCase = ({ candidates, strategy }: StepOption): number => {
    const costs = candidates.map((one) => one.spec.maxCostUsd ?? evidence.profileOf(one).costUsd?.at(size).high ?? 0);
    return strategy?.kind === "route" ? Math.max(...costs) : sum(costs);
  };
  // A strategy's calls are steps too, and how many it makes is not known beforehand.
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

/** An agent never wins on a figure that it has not shown. Where no rival has shown it either, they are all alike. */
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
  lesson?: Lesson,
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
    lesson && lesson.problems >= EXAMPLES_SHARE * profile.verdicts
      ? lesson.qualities[lesson.ids.indexOf(subjectId(evidence.tenant, candidate))]
      : undefined;
  const { expected, hopeful } = estimateCall(profile, {
    declared: spec.expected,
    guess,
    compared,
    size,
    nowMs: evidence.nowMs,
  });
  // Whatever it would really charge, it cannot start unless its worst case can be reserved.
  const costUsd = spec.maxCostUsd ?? 0;
  if (costUsd <= evidence.goal.limits.costUsd + ROUNDING)
    return { name, candidates: [candidate], expected, hopeful, assumed };
  return {
    name,
    candidates: [candidate],
    expected: { ...expected, costUsd },
    hopeful: { ...hopeful, costUsd },
    assumed,
  };
}
