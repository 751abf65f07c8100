import { type Estimate, sum } from "@weir/core";
import { subjectId } from "../stats/statistics.ts";
import type { LearnedPanel } from "../strategies/learn-panels.ts";
import type { Member } from "../strategies/strategy.ts";
import type { LearnedStrategies } from "../strategies/strategy-learner.ts";
import type { Score } from "../strategies/trials.ts";
import type { Evidence } from "./evidence.ts";
import type { Candidate } from "./resolved-plan.ts";
import { candidateOf, type StepOption } from "./step-option.ts";

/** A cache is taken to answer at least this share of calls, or it would never be tried. */
const ASSUMED_HIT_RATE = 0.1;
const MAX_CHECKED_PAIRS = 8;

function memberOf({ agent, variant, spec }: Candidate): Member {
  return { agent, version: spec.version, ...(variant && { variant }) };
}

/** The learned cascades, votes and routes as options, priced at each member's current cost. */
export function learned(strategies: LearnedStrategies, singles: readonly StepOption[], tenant: string): StepOption[] {
  const byId = new Map(singles.map((option) => [subjectId(tenant, candidateOf(option)), option]));
  const taught = strategies.ids.map((id) => byId.get(id));
  const isUsable = (option: StepOption | undefined): option is StepOption => option !== undefined;
  const panels = strategies.panels.flatMap((learnt): StepOption[] => {
    const team = learnt.members.map((member) => taught[member]);
    if (!team.every(isUsable)) return [];
    const { panel } = learnt;
    const strategy = { kind: "panel", members: team.map(candidateOf).map(memberOf), panel } as const;
    return [{ name: nameOfPanel(learnt, team), strategy, ...blend(team, learnt, panel.quorum) }];
  });
  return taught.every(isUsable) ? [...panels, ...routes(strategies, taught)] : panels;
}

function nameOfPanel({ kind, panel }: LearnedPanel, team: readonly StepOption[]): string {
  const { quorum, lead, minConfidence } = panel;
  const name = `${kind}(${team.map((option) => option.name).join(", ")})`;
  if (kind === "vote") return name;
  if (minConfidence !== undefined) return `${name} until confidence ${Number(minConfidence.toPrecision(3))}`;
  if (quorum === 1) return `${name} until one answers`;
  return `${name} until ${quorum} agree${lead > 1 ? `, ${lead} ahead` : ""}`;
}

/** A route lists every agent that it was trained on, so that any replica can look up the same router. */
function routes({ router, qualities }: LearnedStrategies, taught: readonly StepOption[]): StepOption[] {
  if (!router) return [];
  const members = taught.map(candidateOf).map(memberOf);
  const team = router.members.map((member) => taught[member] as StepOption);
  const otherwise = qualities.indexOf(Math.max(...qualities));
  return router.routes.flatMap((route): StepOption[] => {
    const shares = route.use.flatMap(({ calls }, at) =>
      calls > 0 ? `${team[at]?.name} ${Math.round(100 * calls)}%` : [],
    );
    const strategy = { kind: "route", members, price: route.price, otherwise } as const;
    return shares.length > 1 ? [{ name: `route(${shares.join(", ")})`, strategy, ...blend(team, route, 0) }] : [];
  });
}

/** Combines the members' figures into one option. The first `together` members are asked at once. */
function blend(team: readonly StepOption[], { use, ...score }: Score, together: number): Omit<StepOption, "name"> {
  const figures = (scenario: "expected" | "optimistic", quality: number): Estimate => {
    const times = team.map((option, at) => option[scenario].latencyMs * (use[at]?.calls ?? 0));
    return {
      costUsd: sum(team.map((option, at) => option[scenario].costUsd * (use[at]?.cost ?? 0))),
      latencyMs: Math.max(0, ...times.slice(0, together)) + sum(times.slice(together)),
      quality,
    };
  };
  return {
    candidates: team.map(candidateOf),
    expected: figures("expected", score.quality),
    optimistic: figures("optimistic", score.optimisticQuality),
  };
}

/** A cheap agent, then the best one where the checker fails it. The pair is taken to be no better than the best. */
export function checked(singles: readonly StepOption[], checker: StepOption): StepOption[] {
  const cheapest = singles.toSorted((a, b) => a.expected.costUsd - b.expected.costUsd);
  const best = cheapest.reduce((a, b) => (b.expected.quality >= a.expected.quality ? b : a), cheapest[0] as StepOption);
  return cheapest
    .filter((first) => first !== best)
    .slice(0, MAX_CHECKED_PAIRS)
    .map((first): StepOption => {
      const figures = (scenario: "expected" | "optimistic"): Estimate => {
        const [cheap, check, last] = [first[scenario], checker[scenario], best[scenario]];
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
        optimistic: figures("optimistic"),
      };
    });
}

export function cached(option: StepOption, evidence: Evidence): StepOption[] {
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
      optimistic: { ...option.optimistic, costUsd: 0, latencyMs: 0 },
    },
  ];
}
