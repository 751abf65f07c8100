import type { Scored } from "../guesses.ts";

/** Tokens `start` to `end`, exclusive, may stand for `value`. */
export interface Mention<T> extends Scored<T> {
  readonly start: number;
  readonly end: number;
}

export const covers = ({ start, end }: Mention<unknown>, index: number): boolean => start <= index && index < end;

export const isSameSpan = (a: Mention<unknown>, b: Mention<unknown>): boolean => a.start === b.start && a.end === b.end;
