import { type Estimate, isStreamingPort } from "@weir/core";
import type { Goal } from "../search/goal.ts";
import { type Option, ROUNDING } from "../search/slot.ts";
import { estimateCall, type Profile } from "../stats/profile.ts";
import { type Subject, subjectId } from "../stats/statistics.ts";
import { sum } from "../stats/summary.ts";
import type { Lesson } from "../strategies/lessons.ts";
import type { Member, Strategy } from "../strategies/strategy.ts";
import type { Score } from "../strategies/trials.ts";
import type { Candidate, Task } from "./outline.ts";

/** Beside agents of known quality, one that has shown nothing yet. Where none is known, all count as right. */
const UNPROVEN_QUALITY = 0.5;
/** Where examples are at least this share of an agent's verdicts, their like-for-like comparison is used. */
const EXAMPLES_SHARE = 0.8;
const FAILING = { rate: 0.5, calls: 3 };
const ASSUMED_HIT_RATE = 0.1;
const MAX_CHECKED_PAIRS_AMONG = 8;

/** A way to make one call of a step: one agent, or a strategy over several. */
export interface StepOption extends Option {
  readonly candidates: readonly Candidate[];
  readonly strategy?: Strategy;
}

/** What pricing a step draws on. */
export interface Evidence {
  readonly tenant: string;
  readonly goal: Goal;
  readonly nowMs: number;
  readonly lessons: ReadonlyMap<Task, Lesson | undefined>;
  profileOf(subject: Subject): Profile;
  /** Whether a run may use it now. */
  isAvailable(candidate: Candidate): boolean;
  /** The list price of one call to a model. */
  modelCost(model: string, size: number | undefined): number | undefined;
}

/** Asking several agents must be harmless, and must be possible with the same inputs. */
export function canCombine({ spec }: Candidate): boolean {
  return spec.effect === "read" && !Object.values(spec.inputs).some(isStreamingPort);
}

export function optionsOf(task: Task, size: number | undefined, evidence: Evidence): StepOption[] {
  const lesson = evidence.lessons.get(task);
  const usable = usableAmong(task.candidates, size, evidence);
  const isAnyProven = usable.some((one) => evidence.profileOf(one).quality ?? one.spec.expected?.quality !== undefined);
  const singles = usable.map((one) => single(one, size, isAnyProven ? UNPROVEN_QUALITY : 1, evidence, lesson));
  if (!lesson && !task.checker && !usable.some(({ cache }) => cache)) return singles;

  const { goal } = evidence;
  const combinable = singles.filter((option) => canCombine(candidateOf(option)));
  const checker = task.checker && single(task.checker, size, 1, evidence);
  const compound = [
    ...(lesson ? learned(lesson, combinable, evidence) : []),
    ...(checker ? checked(combinable, checker) : []),
  ];
  const worstCase = ({ candidates, strategy }: StepOption): number => {
    const costs = candidates.map((one) => one.spec.maxCostUsd ?? evidence.profileOf(one).costUsd?.at(size).high ?? 0);
    return strategy?.kind === "route" ? Math.max(...costs) : sum(costs);
  };
  // A strategy's calls are steps too, and how many it makes is not known beforehand.
  const allowed = goal.budget.steps === undefined ? compound : [];
  return [
    ...combinable.flatMap((option) => cached(option, evidence)),
    ...singles,
    ...allowed.filter((option) => worstCase(option) <= goal.limits.costUsd),
  ];
}

const candidateOf = ({ candidates }: StepOption): Candidate => candidates[0] as Candidate;
const memberOf = ({ agent, variant, spec }: Candidate): Member => ({
  agent,
  version: spec.version,
  ...(variant && { variant }),
});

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

/** A failing agent is left alone for a minute, and then gets another chance. */
function isFailing({ failed, atMs }: Profile, nowMs: number): boolean {
  return (
    !!failed && failed.count >= FAILING.calls && failed.at(undefined).centre > FAILING.rate && nowMs - atMs < 60_000
  );
}

function single(
  candidate: Candidate,
  size: number | undefined,
  quality: number,
  evidence: Evidence,
  lesson?: Lesson,
): StepOption {
  const { name, spec, variant } = candidate;
  const profile = evidence.profileOf(candidate);
  const listed = variant === undefined || profile.costUsd ? undefined : evidence.modelCost(variant, size);
  const guess = { costUsd: spec.maxCostUsd ?? listed ?? 0, latencyMs: 0, quality };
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
  if (costUsd <= evidence.goal.limits.costUsd + ROUNDING) return { name, candidates: [candidate], expected, hopeful };
  return { name, candidates: [candidate], expected: { ...expected, costUsd }, hopeful: { ...hopeful, costUsd } };
}

/** Cascades, votes and routes, with what the examples say of their use and today's price of each member. */
function learned(lesson: Lesson, singles: readonly StepOption[], { tenant }: Evidence): StepOption[] {
  const byId = new Map(singles.map((option) => [subjectId(tenant, candidateOf(option)), option]));
  const teamOf = (members: readonly number[]): StepOption[] => {
    const team = members.flatMap((member) => byId.get(lesson.ids[member] as string) ?? []);
    return team.length === members.length ? team : [];
  };
  const panels = lesson.panels.flatMap((learnt): StepOption[] => {
    const { kind, panel } = learnt;
    const team = teamOf(learnt.members);
    if (team.length === 0) return [];
    const rule =
      panel.minConfidence === undefined
        ? `until ${panel.quorum === 1 ? "one answers" : `${panel.quorum} agree`}${panel.lead > 1 ? `, ${panel.lead} ahead` : ""}`
        : `until confidence ${Number(panel.minConfidence.toPrecision(3))}`;
    const name = `${kind}(${team.map((option) => option.name).join(", ")})${kind === "vote" ? "" : ` ${rule}`}`;
    const members = team.map(candidateOf).map(memberOf);
    return [{ name, strategy: { kind: "panel", members, panel }, ...blend(team, learnt, panel.quorum) }];
  });
  const team = teamOf(lesson.router?.members ?? []);
  const members = teamOf([...lesson.ids.keys()])
    .map(candidateOf)
    .map(memberOf);
  if (!lesson.router || members.length === 0) return panels;
  const routes = lesson.router.routes
    .filter(({ use }) => use.every(({ calls }) => calls < 1))
    .map((route): StepOption => {
      const shares = route.use.map(({ calls }) => calls);
      const otherwise = lesson.qualities.indexOf(Math.max(...lesson.qualities));
      const name = `route(${team.map((option, at) => `${option.name} ${Math.round(100 * (shares[at] ?? 0))}%`).join(", ")})`;
      return { name, strategy: { kind: "route", members, price: route.price, otherwise }, ...blend(team, route, 0) };
    });
  return [...panels, ...routes];
}

/** The first `together` members are asked at once. */
function blend(team: readonly StepOption[], { use, ...score }: Score, together: number): Omit<StepOption, "name"> {
  const figures = (outlook: "expected" | "hopeful", quality: number): Estimate => {
    const times = team.map((option, at) => option[outlook].latencyMs * (use[at]?.calls ?? 0));
    return {
      costUsd: sum(team.map((option, at) => option[outlook].costUsd * (use[at]?.cost ?? 0))),
      latencyMs: Math.max(0, ...times.slice(0, together)) + sum(times.slice(together)),
      quality,
    };
  };
  return {
    candidates: team.map(candidateOf),
    expected: figures("expected", score.quality),
    hopeful: figures("hopeful", score.hopefulQuality),
  };
}

/** A cheap agent, then the best one where the checker fails it. Together they are taken to be no better than the best. */
function checked(singles: readonly StepOption[], checker: StepOption): StepOption[] {
  const cheapest = singles.toSorted((a, b) => a.expected.costUsd - b.expected.costUsd);
  const best = cheapest.reduce((a, b) => (b.expected.quality >= a.expected.quality ? b : a), cheapest[0] as StepOption);
  return cheapest
    .filter((first) => first !== best)
    .slice(0, MAX_CHECKED_PAIRS_AMONG)
    .map((first): StepOption => {
      const figures = (outlook: "expected" | "hopeful"): Estimate => {
        const [cheap, check, last] = [first[outlook], checker[outlook], best[outlook]];
        const failing = 1 - cheap.quality;
        return {
          costUsd: cheap.costUsd + check.costUsd + failing * last.costUsd,
          latencyMs: cheap.latencyMs + check.latencyMs + failing * last.latencyMs,
          quality: cheap.quality + check.quality * Math.max(0, last.quality - cheap.quality),
        };
      };
      const [team, validator] = [[first, best].map(candidateOf), candidateOf(checker)];
      const ports = Object.keys(validator.spec.inputs);
      return {
        name: `cascade(${first.name}, ${best.name}) until ${checker.name} passes it`,
        candidates: [...team, validator],
        strategy: { kind: "checked", members: team.map(memberOf), checker: memberOf(validator), ports },
        expected: figures("expected"),
        hopeful: figures("hopeful"),
      };
    });
}

function cached(option: StepOption, evidence: Evidence): StepOption[] {
  const candidate = candidateOf(option);
  if (!candidate.cache) return [];
  const hits = Math.max(
    ASSUMED_HIT_RATE,
    evidence.profileOf(candidate.cache.subject).quality?.at(undefined).centre ?? 0,
  );
  const { costUsd, latencyMs, quality } = option.expected;
  return [
    {
      name: `cached(${option.name})`,
      candidates: [candidate],
      strategy: { kind: "cache", members: [memberOf(candidate)], cacheMs: candidate.cache.cacheMs },
      expected: { costUsd: costUsd * (1 - hits), latencyMs: latencyMs * (1 - hits), quality },
      hopeful: { ...option.hopeful, costUsd: 0, latencyMs: 0 },
    },
  ];
}
