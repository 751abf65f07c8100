import type { Estimate, EstimatedFigure } from "@weir/core";

/** One way to do a piece of work. */
export interface Option {
  readonly name: string;
  readonly expected: Estimate;
  /** The best figures that the evidence allows. A plan is refused only if these miss a limit too. */
  readonly optimistic: Estimate;
  /** The figures of `expected` that only stand in for unknown ones, so that options can be compared. */
  readonly assumed?: readonly EstimatedFigure[];
}

/** A piece of work. Slots come in a list, each after those that it waits for. */
export interface Slot<Kind extends Option = Option> {
  readonly id: string;
  /** Positions in that list. */
  readonly after: readonly number[];
  readonly options: readonly Kind[];
}

/** Which of an option's two sets of figures to use. */
export type Scenario = "expected" | "optimistic";

/** A way to do all of the work: the position of an option in each slot, and what that adds up to. */
export interface Point extends Estimate {
  readonly picks: readonly number[];
}

/** The maximum cost and latency, and the minimum quality. */
export type Limits = Estimate;
export const NO_LIMITS: Limits = { costUsd: Infinity, latencyMs: Infinity, quality: 0 };
export const FREE: Estimate = { costUsd: 0, latencyMs: 0, quality: 1 };

/** Sums and products of decimal fractions are not exact, so figures this close count as equal. */
export const ROUNDING = 1e-10;

export function isWithin(figures: Estimate, limits: Limits): boolean {
  return (
    figures.costUsd <= limits.costUsd + ROUNDING &&
    figures.latencyMs <= limits.latencyMs + ROUNDING &&
    figures.quality >= limits.quality - ROUNDING
  );
}

export function picked<Kind extends Option>(slots: readonly Slot<Kind>[], picks: readonly number[], at: number): Kind {
  return slots[at]?.options[picks[at] as number] as Kind;
}

/** A total is assumed wherever one of its parts is. */
export function assumedIn(parts: readonly Pick<Option, "assumed">[]): EstimatedFigure[] {
  return [...new Set(parts.flatMap(({ assumed = [] }) => assumed))];
}

export function assumedAt(slots: readonly Slot[], picks: readonly number[]): EstimatedFigure[] {
  return assumedIn(slots.map((_, at) => picked(slots, picks, at)));
}

/** Costs add, qualities multiply, and latency follows the critical path. */
export function totalOf(slots: readonly Slot[], picks: readonly number[], scenario: Scenario = "expected"): Point {
  const ends: number[] = [];
  let { costUsd, latencyMs, quality } = FREE;
  slots.forEach(({ after }, at) => {
    const figures = picked(slots, picks, at)[scenario];
    const end = after.reduce((start, before) => Math.max(start, ends[before] as number), 0) + figures.latencyMs;
    ends.push(end);
    costUsd += figures.costUsd;
    latencyMs = Math.max(latencyMs, end);
    quality *= figures.quality;
  });
  return { costUsd, latencyMs, quality, picks };
}
