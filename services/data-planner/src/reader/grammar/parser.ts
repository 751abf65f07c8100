import type { Token } from "@weir/search";
import type { Linked } from "../link/link-question.ts";
import type { Mention } from "../link/mention.ts";

export interface Match<T> {
  readonly value: T;
  readonly end: number;
  readonly cost: number;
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
    return value === undefined ? NO_MATCH : [{ value, end: at + 1, cost: 0 }];
  };
}

/** Any of these phrases, separated by bars: `words("at least|no less than")`. */
export function words(phrases: string): Parser<string> {
  const byFirstWord = optionsIn(phrases);
  return (input, at) =>
    byFirstWord
      .get(input.tokens[at]?.word ?? "")
      ?.filter((option) =>
        option.every((word, i) => input.tokens[at + i]?.word === word && !isInitialism(input, at + i)),
      )
      .map((option) => ({ value: option.join(" "), end: at + option.length, cost: 0 })) ?? NO_MATCH;
}

const knownOptions = new Map<string, Map<string, string[][]>>();

/** Splits a list of phrases, and caches the result, since rules that depend on a column are rebuilt for each match. */
function optionsIn(phrases: string): ReadonlyMap<string, readonly string[][]> {
  const byFirstWord = knownOptions.get(phrases) ?? new Map<string, string[][]>();
  if (knownOptions.has(phrases)) return byFirstWord;
  for (const option of phrases.split("|").map((phrase) => phrase.trim().split(" ")))
    byFirstWord.set(option[0] as string, [...(byFirstWord.get(option[0] as string) ?? []), option]);
  knownOptions.set(phrases, byFirstWord);
  return byFirstWord;
}

/**
 * Whether a token is in capitals amid lower case, like "US" or the grade "A". It is then a name, whatever word it
 * spells.
 */
export function isInitialism({ tokens, question }: Linked, at: number): boolean {
  const { text = "", start = 0 } = tokens[at] ?? {};
  return /^(?!I$)\p{Lu}{1,2}$/u.test(text) && /\p{Ll}[^.?!]*$/u.test(question.slice(0, start));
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
  return (input, at) => values(input).map((value) => ({ value, end: at, cost: 0 }));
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
      for (const { value, end, cost } of next(a.value)(input, a.end)) matches.push({ value, end, cost: a.cost + cost });
    }
    return matches;
  };
}

export function sequence<const Parsers extends readonly Parser<unknown>[]>(
  ...parsers: Parsers
): Parser<ValuesOf<Parsers>> {
  return (input, at) => {
    let matches: readonly Match<unknown[]>[] = [{ value: [], end: at, cost: 0 }];
    for (const parser of parsers) {
      const longer: Match<unknown[]>[] = [];
      for (const before of matches) {
        for (const { value, end, cost } of parser(input, before.end))
          longer.push({ value: [...before.value, value], end, cost: before.cost + cost });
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
    for (const { value: found, end, cost } of unchanged) {
      const value = change(found);
      if (value !== undefined) matches.push({ value, end, cost });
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

/** Adds a cost to each match, which makes it less likely to be chosen. */
export function penalized<T>(cost: number | ((value: T) => number), parser: Parser<T>): Parser<T> {
  const costOf = typeof cost === "number" ? (): number => cost : cost;
  return (input, at) => parser(input, at).map((match) => ({ ...match, cost: match.cost + costOf(match.value) }));
}
