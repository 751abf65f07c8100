import { singular } from "../link/word-forms.ts";
import { type Comparison, type Condition, not, type Value } from "../reading.ts";
import { type Field, holdsYears, isDated, isKey, isNumeric, isText } from "../schema.ts";
import { inUnitOf, isCurrency, type Unit, unitNamed } from "../units.ts";
import { COMPARISON, NUMERAL, OR_BEYOND, TEXT_MATCH } from "./lexicon.ts";
import { determiners, entity, ownedField, perUnit, scaled } from "./nouns.ts";
import {
  after,
  andThen,
  before,
  cue,
  either,
  map,
  memoized,
  optional,
  type Parser,
  penalized,
  sequence,
  token,
  upTo,
  where,
  words,
} from "./parser.ts";
import { during, span } from "./periods.ts";

export const MAX_LISTED_VALUES = 8;

export function compare(subject: Field, op: Comparison, value: Value): Condition {
  return op === "=" ? { kind: "is", field: subject, values: [value] } : { kind: "compare", field: subject, op, value };
}

interface Amount {
  readonly value: number | string;
  readonly unit: Unit | null;
}

const unit = token(({ word }) => unitNamed(word));

export const amount: Parser<Amount> = memoized(
  either(
    map(sequence(NUMERAL, optional(unit)), ([value, said]) => ({ value, unit: said })),
    map(sequence(either(cue("a|an", 1), cue("half a|half an", 0.5)), unit), ([value, said]) => ({ value, unit: said })),
    map(sequence(where(unit, isCurrency), NUMERAL), ([said, value]) => ({ value, unit: said })),
  ),
);

/**
 * Parses an amount and converts it to the column's unit. It may be followed by the catalog's own word for that unit.
 */
export function amountOf(subject: Field): Parser<number | string> {
  const own = singular(subject.column.unit?.toLowerCase() ?? (subject.words.includes("age") ? "year" : ""));
  return either(
    before(
      map(amount, ({ value, unit: said }) => (said ? inUnitOf(subject, Number(value), said) : value)),
      optional(perUnit(subject)),
    ),
    before(
      NUMERAL,
      sequence(
        token(({ word }) => singular(word) === own || undefined),
        optional(words("old|of age")),
      ),
    ),
  );
}

/** Parses a comparison with a quantity: "more than 3", or "3 or more". */
export function boundOn<T>(quantity: Parser<T>): Parser<{ op: Comparison; value: T }> {
  return either(
    map(sequence(COMPARISON, quantity), ([op, value]) => ({ op, value })),
    map(sequence(quantity, OR_BEYOND), ([value, op]) => ({ op, value })),
  );
}

/** Parses "the average" as the value to compare with, optionally followed by the field and the table again. */
function average(subject: Field, op: Comparison): Parser<Condition> {
  const again = optional(where(ownedField, (other) => other === subject));
  const ofAll = sequence(
    words("of|across|for|among"),
    determiners,
    where(entity, (of) => of === subject.entity),
  );
  return map(sequence(determiners, words("average|mean"), again, optional(ofAll)), () =>
    op === "=" ? undefined : { kind: "versusAverage", field: subject, op },
  );
}

export const comparative = map(before(scaled("comparative"), words("than")), ({ field: measured, high }) =>
  isNumeric(measured) && !holdsYears(measured) ? ({ field: measured, op: high ? ">" : "<" } as const) : undefined,
);

export function comparedTo(subject: Field, op: Comparison): Parser<Condition> {
  return either(
    map(amountOf(subject), (value) => compare(subject, op, value)),
    average(subject, op),
  );
}

/** A range opens with "between" or "from", which may be left out after the name of its column. */
export function rangeTest(subject: Field, from: Parser<unknown> = words("from")): Parser<Condition> {
  const number = amountOf(subject);
  const range = either(
    sequence(words("between"), number, words("and"), number),
    sequence(from, number, words("to|-"), number),
  );
  return either(
    map(boundOn(number), ({ op, value }) => compare(subject, op, value)),
    map(range, ([, a, , b]): Condition => {
      const [low, high] = Number(a) <= Number(b) ? [a, b] : [b, a];
      return { kind: "all", of: [compare(subject, ">=", low), compare(subject, "<=", high)] };
    }),
  );
}

function numberTest(subject: Field): Parser<Condition> {
  const number = amountOf(subject);
  return either(
    rangeTest(subject, optional(words("from"))),
    map(sequence(number, upTo(MAX_LISTED_VALUES, after(words("or|,"), number))), ([first, others]): Condition => {
      return { kind: "is", field: subject, values: [first, ...others] };
    }),
    andThen(COMPARISON, (op) => average(subject, op)),
    andThen(comparative, ({ field: measured, op }) => (measured === subject ? comparedTo(subject, op) : either())),
  );
}

const timeTest = (subject: Field): Parser<Condition> => andThen(span, (said) => during(subject, said));

/**
 * Parses a text to search for: a quotation, a capitalized word, or a word after "the letter", "the word" and the like.
 */
export const fragment: Parser<string> = andThen(
  after(determiners, optional(words("letter|word|substring|string|phrase|text|character"))),
  (noun) =>
    token(({ kind, text, word, value }) => {
      if (kind === "quote") return value;
      return kind === "word" && (noun !== null || text !== word) ? text : undefined;
    }),
);

export function testOf(subject: Field): Parser<Condition> {
  const absent = map(words("null|missing|unknown"), () => not({ kind: "present", field: subject }));
  if (isDated(subject)) return either(timeTest(subject), absent);
  if (isNumeric(subject)) {
    const years = holdsYears(subject) || isYearLike(subject) ? penalized(0.05, timeTest(subject)) : either();
    return either(penalized(isKey(subject) ? 0.1 : 0, numberTest(subject)), years, absent);
  }
  const matching = map(
    sequence(TEXT_MATCH, fragment),
    ([at, text]): Condition => ({ kind: "contains", field: subject, text, ...at }),
  );
  return isText(subject) ? either(matching, absent) : absent;
}

const isYearLike = ({ column: { profile } }: Field): boolean =>
  Number(profile?.min) >= 1000 && Number(profile?.max) < 2200;
