import { inUnitOf, isMoney, isPercentage, perUnitOf } from "../amounts.ts";
import { singular } from "../link/word-forms.ts";
import { type Comparison, type Condition, compare } from "../reading.ts";
import { type Field, isNumeric } from "../schema.ts";
import { isCurrency, unitNamed } from "../units.ts";
import { COMPARISON, NUMERAL, OR_BEYOND } from "./lexicon.ts";
import {
  after,
  before,
  cue,
  either,
  map,
  memoized,
  optional,
  type Parser,
  sequence,
  token,
  upTo,
  words,
} from "./parser.ts";

export const MAX_LISTED = 8;

interface Quantity {
  readonly value: number | string;
  /** The unit's word, in the singular. */
  readonly unit?: string;
}

/** What a question says about a number, apart from whose number it is: "over 5 kg", "between 2 and 4", "1 or 2". */
export interface Range {
  readonly tests: readonly (Quantity & { readonly op: Comparison })[];
  /** True if one test is enough. */
  readonly isEither?: boolean;
  /** The "hour" of "over 20 an hour". */
  readonly per?: string;
}

const unit = token(({ word }, { scope }) => {
  const said = singular(word);
  const isKnown = scope.some(({ fields }) =>
    fields.some(({ column }) => column.unit && singular(column.unit.toLowerCase()) === said),
  );
  return unitNamed(said) || isKnown || said === "year" ? said : undefined;
});
const currency = token(({ word }) => (isCurrency(unitNamed(word)) ? word : undefined));

export const quantity: Parser<Quantity> = memoized(
  either(
    map(sequence(NUMERAL, optional(before(unit, optional(words("old|of age"))))), ([value, said]) => ({
      value,
      unit: said ?? undefined,
    })),
    map(sequence(either(cue("a|an", 1), cue("half a|half an", 0.5)), unit), ([value, said]) => ({ value, unit: said })),
    map(sequence(currency, NUMERAL), ([said, value]) => ({ value, unit: said })),
    token(({ kind, value }) => (kind === "percent" ? { value: Number(value), unit: "%" } : undefined)),
  ),
);

/** Parses a comparison with something: "more than 3", or "3 or more". */
export function boundOn<T>(compared: Parser<T>): Parser<{ op: Comparison; to: T }> {
  return either(
    map(sequence(COMPARISON, compared), ([op, to]) => ({ op, to })),
    map(sequence(compared, OR_BEYOND), ([to, op]) => ({ op, to })),
  );
}

const limit = map(boundOn(quantity), ({ op, to }) => ({ op, ...to }));

const between = (opening: Parser<unknown>, joint: Parser<unknown>): Parser<Range> =>
  map(sequence(opening, quantity, joint, quantity), ([, a, , b]) => {
    const [low, high] = Number(a.value) <= Number(b.value) ? [a, b] : [b, a];
    return {
      tests: [
        { ...low, op: ">=" },
        { ...high, op: "<=" },
      ],
    } as const;
  });

/** Two limits that "and" joins must be satisfiable together. Otherwise they speak of different rows. */
const twoLimits = map(sequence(limit, words("and|but|or"), limit), ([a, joint, b]): Range | undefined => {
  const [low, high] = [">", "<"].map((sign) => [a, b].find(({ op }) => op.startsWith(sign)));
  return joint === "or" || Number(low?.value) < Number(high?.value)
    ? { tests: [a, b], isEither: joint === "or" }
    : undefined;
});

export const PER = after(
  words("per|a|an|/|by the"),
  token(({ kind, word }) => (kind === "word" ? word : undefined)),
);

const withPer = (range: Parser<Range>): Parser<Range> =>
  map(sequence(range, optional(PER)), ([found, per]) => (per ? { ...found, per } : found));

/** Parses a range that is plainly one, even with no column beside it. */
export const LIMITS: Parser<Range> = memoized(
  withPer(
    either(
      map(limit, (one) => ({ tests: [one] })),
      twoLimits,
      between(words("between"), words("and")),
      between(words("from"), words("to|-")),
    ),
  ),
);

/** Parses the numbers that a column may equal: "5", "1 or 2", "40 to 50". */
export const NUMBERS: Parser<Range> = memoized(
  withPer(
    either(
      map(sequence(quantity, upTo(MAX_LISTED, after(words("or|,"), quantity))), (found) => ({
        tests: found.flat().map((each) => ({ ...each, op: "=" }) as const),
        isEither: true,
      })),
      between(optional(words("from")), words("to|-")),
    ),
  ),
);

/** A range as a test of a column. Undefined if its unit does not fit the column. */
export function rangeOn(field: Field, { tests, isEither, per }: Range): Condition | undefined {
  const shared = tests.find((each) => each.unit)?.unit;
  const values = tests.map(({ value, unit: said = shared }) => (said ? inUnit(field, Number(value), said) : value));
  if (!isNumeric(field) || (per && perUnitOf(field) !== per) || !values.every((each) => each !== undefined))
    return undefined;
  if (tests.every(({ op }) => op === "=")) return { kind: "is", field, values };
  const of = tests.map(({ op }, at) => compare(field, op, values[at] as number));
  return of.length === 1 ? of[0] : { kind: isEither ? "any" : "all", of };
}

function inUnit(field: Field, value: number, said: string): number | undefined {
  if (said === "m" && isMoney(field)) return value * 1e6;
  if (said === "%") return isPercentage(field) && Number(field.column.profile?.max) > 1 ? value : undefined;
  const own = field.column.unit ?? (field.words.includes("age") ? "year" : field.words.find((word) => word === said));
  const known = unitNamed(said);
  return own !== undefined && singular(own.toLowerCase()) === said ? value : known && inUnitOf(field, value, known);
}
