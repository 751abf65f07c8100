import { mean, standardError, sum } from "@weir/core";
import type { Ballot } from "./panel.ts";

/** How one agent did on one problem. */
export interface Outcome extends Ballot {
  readonly quality: number;
  readonly costUsd: number;
}

/** Problems that all of some agents have answered. */
export interface Trials {
  readonly texts: readonly string[];
  /** By agent, then by problem. */
  readonly outcomes: readonly (readonly Outcome[])[];
}

/** What a strategy did on one problem: whom it asked, and whose answer it took. */
export interface TrialResult {
  readonly asked: readonly number[];
  readonly winner: number | undefined;
}

/** How a strategy did on the trials. */
export interface Score {
  /** Lowered by its uncertainty, since the best of many strategies is partly the luckiest. */
  readonly quality: number;
  readonly optimisticQuality: number;
  readonly costUsd: number;
  /** For each member: the share of problems that it was asked, and of what it would have cost to ask it all of them. */
  readonly use: readonly { readonly calls: number; readonly cost: number }[];
}

export const meanQuality = (outcomes: readonly Outcome[]): number => mean(outcomes.map(({ quality }) => quality));
export const meanCost = (outcomes: readonly Outcome[]): number => mean(outcomes.map(({ costUsd }) => costUsd));

/** `caution` is in standard errors of the difference from the best single agent. */
export function scoreTrials(
  { outcomes }: Trials,
  members: readonly number[],
  trialResults: readonly TrialResult[],
  caution: number,
): Score {
  const best = outcomes.reduce((a, b) => (meanQuality(b) > meanQuality(a) ? b : a));
  const qualities = trialResults.map(({ winner }, at) =>
    winner === undefined ? 0 : (outcomes[winner]?.[at]?.quality ?? 0),
  );
  const error = standardError(qualities.map((quality, at) => quality - (best[at] as Outcome).quality));
  const spending = members.map((member) => {
    const all = outcomes[member] as Outcome[];
    const asked = all.filter((_, at) => trialResults[at]?.asked.includes(member));
    const calls = asked.length / all.length;
    const costUsd = calls * meanCost(asked);
    return { calls, costUsd, cost: costUsd > 0 ? costUsd / meanCost(all) : calls };
  });
  return {
    quality: Math.max(0, mean(qualities) - caution * error),
    optimisticQuality: Math.min(1, mean(qualities) + error),
    costUsd: sum(spending.map(({ costUsd }) => costUsd)),
    use: spending.map(({ calls, cost }) => ({ calls, cost })),
  };
}

/** The items that no cheaper one matches in quality, cheapest first. */
export function paretoFront<T extends { readonly costUsd: number; readonly quality: number }>(all: readonly T[]): T[] {
  const kept: T[] = [];
  for (const one of all.toSorted((a, b) => a.costUsd - b.costUsd || b.quality - a.quality)) {
    if (one.quality > (kept.at(-1)?.quality ?? -1)) kept.push(one);
  }
  return kept;
}
