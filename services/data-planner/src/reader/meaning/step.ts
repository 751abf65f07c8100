import type { Reading, Scored } from "../reading.ts";
import type { Outline } from "./outline.ts";

/**
 * Adds one part of an outline to a reading, and returns each possible result with its cost. It returns none if the part
 * cannot fit.
 */
export type Step = (reading: Reading, outline: Outline) => Scored<Reading>[];

export const scored = <T>(value: T, cost = 0): Scored<T>[] => [{ value, cost }];

/** Applies `next` to each candidate, and adds up the costs. */
export function extend<A, B>(candidates: readonly Scored<A>[], next: (value: A) => readonly Scored<B>[]): Scored<B>[] {
  return candidates.flatMap(({ value, cost }) => next(value).map((each) => ({ ...each, cost: each.cost + cost })));
}

/** A reading to start from, and what is left of the message to add to it. */
export interface Start {
  readonly reading: Reading;
  readonly outline: Outline;
}
