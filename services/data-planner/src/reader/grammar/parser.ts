import type { Token } from "@weir/search";
import { both, type Guess, type Scored } from "../guesses.ts";
import type { Linked } from "../link/link-question.ts";
import type { Mention } from "../link/mention.ts";
import { isInitialism } from "../link/word-use.ts";

export interface Match<T> extends Scored<T> {
  readonly end: number;
}

/** A parser, which returns every possible match from a token position. */
export type Parser<T> = (input: Linked, at: number) => readonly Match<T>[];

type ValuesOf<Parsers> = { [Index in keyof Parsers]: Parsers[Index] extends Parser<infer T> ? T : never };

/** A shared empty result. Nearly every rule fails at nearly every position, so failing must not allocate. */
const NO_MATCH: readonly never[] = [];

export function mention<T>(pick: (input: Linked) => readonly Mention<T>[]): Parser<T> {
  return (input, at) => pick(input).filter(({ start }) => start === at);
}

/** Matches one token, if `read` returns a value for it. */
export function token<T>(read: (token: Token, input: Linked) => T | undefined): Parser<T> {
  return (input, at) => {
    const next = input.tokens[at];
    const value = next && read(next, input);
    return value === undefined ? NO_MATCH : [{ value, end: at + 1, guesses: NO_MATCH }];
  };
}

/** Any of these phrases, separated by bars: `words("at least|no less than")`. */
export function words(phrases: string): Parser<string> {
  const byFirstWord = optionsIn(phrases);
  return (input, at) =>
    byFirstWord
      .get(input.tokens[at]?.word ?? "")
      ?.filter((option) =>
        option.every((word, i) => input.tokens[at + i]?.word === word && !isInitialism(input.tokens, at + i)),
      )
      .map((option) => ({ value: option.join(" "), end: at + option.length, guesses: NO_MATCH })) ?? NO_MATCH;
}

function optionsIn(phrases: string): ReadonlyMap<string, readonly string[][]> {
  const byFirstWord = new Map<string, string[][]>();
  for (const option of phrases.split("|").map((phrase) => phrase.trim().split(/\s+/)))
    byFirstWord.set(option[0] as string, [...(byFirstWord.get(option[0] as string) ?? []), option]);
  return byFirstWord;
}

/** The same parser, run once for each position however many rules try it there. */
export function memoized<T>(parser: Parser<T>): Parser<T> {
  const results = new WeakMap<Linked, (readonly Match<T>[])[]>();
  return (input, at) => {
    let known = results.get(input);
    if (!known) {
      known = [];
      results.set(input, known);
    }
    known[at] ??= parser(input, at);
    return known[at];
  };
}

/** Matches any of these phrases, and yields `value`. */
export function cue<const T>(phrases: string, value: T): Parser<T> {
  return map(words(phrases), () => value);
}

/** Consumes no tokens, and yields each of these values. */
export function assume<T>(values: (input: Linked) => readonly T[]): Parser<T> {
  return (input, at) => values(input).map((value) => ({ value, end: at, guesses: NO_MATCH }));
}

export function either<const Parsers extends readonly Parser<unknown>[]>(
  ...parsers: Parsers
): Parser<ValuesOf<Parsers>[number]> {
  // Plain loops are used here and below because `flatMap` dominated the time to parse a question.
  return (input, at) => {
    const matches: Match<unknown>[] = [];
    for (const parser of parsers) for (const match of parser(input, at)) matches.push(match);
    return matches as Match<ValuesOf<Parsers>[number]>[];
  };
}

/** Runs `first`, and then the parser that `next` builds from its value. */
export function andThen<A, B>(first: Parser<A>, next: (value: A) => Parser<B>): Parser<B> {
  return (input, at) => {
    const firsts = first(input, at);
    if (firsts.length === 0) return NO_MATCH;
    const matches: Match<B>[] = [];
    for (const a of firsts) {
      for (const { value, end, guesses } of next(a.value)(input, a.end))
        matches.push({ value, end, guesses: both(a.guesses, guesses) });
    }
    return matches;
  };
}

export function sequence<const Parsers extends readonly Parser<unknown>[]>(
  ...parsers: Parsers
): Parser<ValuesOf<Parsers>> {
  return (input, at) => {
    let matches: readonly Match<unknown[]>[] = [{ value: [], end: at, guesses: NO_MATCH }];
    for (const parser of parsers) {
      const longer: Match<unknown[]>[] = [];
      for (const before of matches) {
        for (const { value, end, guesses } of parser(input, before.end))
          longer.push({ value: [...before.value, value], end, guesses: both(before.guesses, guesses) });
      }
      if (longer.length === 0) return NO_MATCH;
      matches = longer;
    }
    return matches as readonly Match<ValuesOf<Parsers>>[];
  };
}

/** Transforms each match's value. A match for which `change` returns undefined is dropped. */
export function map<A, B>(parser: Parser<A>, change: (value: A) => B | undefined): Parser<B> {
  return (input, at) => {
    const unchanged = parser(input, at);
    if (unchanged.length === 0) return NO_MATCH;
    const matches: Match<B>[] = [];
    for (const { value: found, end, guesses } of unchanged) {
      const value = change(found);
      if (value !== undefined) matches.push({ value, end, guesses });
    }
    return matches;
  };
}

export function where<T>(parser: Parser<T>, accept: (value: T) => boolean): Parser<T> {
  return map(parser, (value) => (accept(value) ? value : undefined));
}

export function after<T>(lead: Parser<unknown>, parser: Parser<T>): Parser<T> {
  return andThen(lead, () => parser);
}

export function before<T>(parser: Parser<T>, tail: Parser<unknown>): Parser<T> {
  return andThen(parser, (value) => map(tail, () => value));
}

export function notBefore<T>(parser: Parser<T>, tail: Parser<unknown>): Parser<T> {
  return (input, at) => parser(input, at).filter(({ end }) => tail(input, end).length === 0);
}

/** Matches only if `tail` follows, without consuming it. */
export function onlyBefore<T>(parser: Parser<T>, tail: Parser<unknown>): Parser<T> {
  return (input, at) => parser(input, at).filter(({ end }) => tail(input, end).length > 0);
}

export function optional<T>(parser: Parser<T>): Parser<T | null> {
  return either(
    parser,
    assume(() => [null]),
  );
}

/** Matches the parser from zero to `most` times in a row. */
export function upTo<T>(most: number, parser: Parser<T>): Parser<T[]> {
  const none = assume<T[]>(() => [[]]);
  if (most === 0) return none;
  const rest = upTo(most - 1, parser);
  return either(
    none,
    andThen(parser, (first) => map(rest, (others) => [first, ...others])),
  );
}

/** Adds a guess to each match, which makes it less likely to be chosen. */
export function guessing<T>(guess: Guess, parser: Parser<T>): Parser<T> {
  return (input, at) => parser(input, at).map((match) => ({ ...match, guesses: [...match.guesses, guess] }));
}

/** Matches only where the word before is one of these. */
export function onlyAfter<T>(before: RegExp, parser: Parser<T>): Parser<T> {
  return (input, at) => (before.test(input.tokens[at - 1]?.word ?? "") ? parser(input, at) : NO_MATCH);
}
