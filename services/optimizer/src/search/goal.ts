import type { Budget, Estimate, Usage } from "@weir/core";
import { type Limits, ROUNDING } from "./slot.ts";

/** With no objective and no `minQuality`, a plan is good enough at this share of the best quality within the limits. */
export const GOOD_ENOUGH = 0.95;

const NOTHING_SPENT: Usage = { costUsd: 0, latencyMs: 0, tokens: 0 };

/** What the caller wants of the work that remains. */
export interface Goal {
  readonly budget: Budget;
  readonly spent: Usage;
  readonly limits: Limits;
  /** Undefined: the cheapest plan that is `GOOD_ENOUGH`. */
  readonly optimize: Budget["optimize"];
}

export function goalOf(budget: Budget, spent: Usage = NOTHING_SPENT): Goal {
  const limits = {
    costUsd: Math.max(0, (budget.costUsd ?? Infinity) - spent.costUsd),
    latencyMs: Math.max(0, (budget.latencyMs ?? Infinity) - spent.latencyMs),
    quality: budget.minQuality ?? 0,
  };
  return { budget, spent, limits, optimize: budget.optimize ?? (budget.minQuality === undefined ? undefined : "cost") };
}

const PRIORITIES = {
  cost: ["costUsd", "quality", "latencyMs"],
  latency: ["latencyMs", "costUsd", "quality"],
  quality: ["quality", "costUsd", "latencyMs"],
  goodEnough: ["costUsd", "latencyMs", "quality"],
} as const;

/** Compares two plans by the goal: the figure that decides, and whether `a` wins on it. Undefined where they tie. */
export function compare(
  { optimize }: Goal,
  a: Estimate,
  b: Estimate,
): { by: keyof Estimate; wins: boolean } | undefined {
  const by = PRIORITIES[optimize ?? "goodEnough"].find((figure) => Math.abs(a[figure] - b[figure]) > ROUNDING);
  return by && { by, wins: by === "quality" ? a[by] > b[by] : a[by] < b[by] };
}

/** How far the figures are from the limits: 0 within them, and up to 1 for each that they miss. */
export function shortfall(figures: Estimate, limits: Limits): number {
  const gap = (more: number, less: number): number => (more > less + ROUNDING ? 1 - (less + ROUNDING) / more : 0);
  return (
    gap(figures.costUsd, limits.costUsd) +
    gap(figures.latencyMs, limits.latencyMs) +
    gap(limits.quality, figures.quality)
  );
}

/** The figures of the whole run, with what it has already taken. */
export function withSpent({ costUsd, latencyMs, quality }: Estimate, { spent }: Goal): Estimate {
  return { costUsd: costUsd + spent.costUsd, latencyMs: latencyMs + spent.latencyMs, quality };
}
