import type { Held } from "../link/find-values.ts";
import { singular } from "../link/word-forms.ts";
import type { Comparison, Value } from "../reading.ts";
import { endOf, type Field, isQuantity, isText } from "../schema.ts";
import { bare, type Filter, filter, negated } from "./clause.ts";
import {
  amountOf,
  boundOn,
  comparative,
  compare,
  comparedTo,
  fragment,
  MAX_LISTED_VALUES,
  testOf,
} from "./column-tests.ts";
import { COMPARISON, COPULA, DETERMINER, isInfinitive, MARKERS, NUMERAL, STATIVE, verbs } from "./lexicon.ts";
import { determiners, entity, field, scaleVerb } from "./nouns.ts";
import { bareRange, bareTime, numbered } from "./number-filters.ts";
import {
  after,
  andThen,
  cue,
  either,
  map,
  memoized,
  mention,
  optional,
  type Parser,
  penalized,
  sequence,
  upTo,
  where,
  words,
} from "./parser.ts";
import { flag, happened, presence } from "./state-filters.ts";

/** Parses the filler words between a column and its test. */
const gap = memoized(
  upTo(3, either(COPULA, DETERMINER, words("of|which|that|as|has|have|in|on|at|by|from|to|named|called|:|either|="))),
);

/** Like `gap`, but before a number or a time, which has its own preposition. */
const shortGap = memoized(upTo(3, either(COPULA, DETERMINER, words("of|which|that|as|has|have|at|:|either|="))));

const held = mention(({ values }) => values);

/** Parses stored values of one column: "Brazil", or "Brazil, Chile or Peru". */
export const heldValues: Parser<Filter & Pick<Held, "field" | "isDerived">> = memoized(
  andThen(held, (first) => {
    const another = after(
      sequence(words("or|nor|,|, or|/"), optional(words("in|from|by|the|a"))),
      where(held, (next) => next.field === first.field),
    );
    return map(upTo(MAX_LISTED_VALUES, another), (others) => ({
      ...filter({ kind: "is", field: first.field, values: [first, ...others].flatMap(({ values }) => values) }),
      field: first.field,
      isDerived: first.isDerived,
      notes: [first, ...others].flatMap(({ note }) => note ?? []),
    }));
  }),
);

/**
 * Parses a column's name at a reduced cost, for use before a test: a test that fits the column confirms an inexact
 * name.
 */
const confirmedField: Parser<Field> = (input, at) =>
  field(input, at).map((match) => ({ ...match, cost: match.cost * 0.4 }));

function affirmedOrDenied(gap: Parser<unknown>, test: Parser<Filter>): Parser<Filter> {
  const denial = sequence(words("not|other than|!=|<>|does not|do not"), gap);
  return after(either(gap, sequence(gap, words("equal to|equals"))), either(test, map(after(denial, test), negated)));
}

/** A column and then its test: "whose country is not Brazil", "a price above 5 or below 1". */
const columnFirst: Parser<Filter> = either(
  andThen(either(field, scaleVerb), (subject) => affirmedOrDenied(shortGap, map(testOf(subject), filter))),
  andThen(confirmedField, (subject) =>
    affirmedOrDenied(
      // In "the name of the Orion project", the name is asked for and not tested, so this parse is penalized.
      (input, at) => penalized(words("of the")(input, at).length > 0 ? 0.25 : 0, gap)(input, at),
      where(heldValues, (found) => found.field === subject),
    ),
  ),
  andThen(either(field, scaleVerb), (subject) => {
    const twice = after(shortGap, sequence(testOf(subject), words("and|but|or"), optional(COPULA), testOf(subject)));
    // Two tests joined by "and" must be satisfiable together: no value is both 1 and 2, and no day is in two months.
    return penalized(
      0.05,
      map(twice, ([a, joint, , b]) => {
        if (joint === "or") return filter({ kind: "any", of: [a, b] });
        return a.kind === "compare" && b.kind === "compare" && overlap(a, b)
          ? filter({ kind: "all", of: [a, b] })
          : undefined;
      }),
    );
  }),
);

function overlap(...bounds: readonly { op: Comparison; value: Value }[]): boolean {
  const [low, high] = [">", "<"].map((sign) => bounds.find(({ op }) => op.startsWith(sign)));
  return Number(low?.value) < Number(high?.value);
}

const quantity = where(field, isQuantity);

/** A value or a number and then its column: "the Rock genre", "more than 100 seats", "'x' in their name". */
const columnLast: Parser<Filter> = either(
  andThen(sequence(COMPARISON, determiners, quantity, optional(words("of"))), ([op, , subject]) =>
    map(amountOf(subject), (value) => filter(compare(subject, op, value))),
  ),
  andThen(
    sequence(
      either(cue("greater|higher|larger|more", ">"), cue("lower|smaller|less|fewer", "<")),
      quantity,
      words("than"),
    ),
    ([op, subject]) => map(comparedTo(subject, op), filter),
  ),
  map(sequence(either(cue("above average", ">"), cue("below average", "<")), quantity), ([op, subject]) =>
    filter({ kind: "versusAverage", field: subject, op }),
  ),
  map(sequence(heldValues, optional(sequence(words("as"), determiners)), confirmedField), ([found, , named]) =>
    found.field === named && !found.isDerived ? found : undefined,
  ),
  map(sequence(boundOn(NUMERAL), optional(words("in|of")), quantity), ([{ op, value }, , subject]) =>
    filter(compare(subject, op, value)),
  ),
  penalized(
    0.3,
    map(sequence(NUMERAL, optional(words("in")), quantity), ([value, , subject]) =>
      filter(compare(subject, "=", value)),
    ),
  ),
  map(after(words("out of"), quantity), (subject) => filter(compare(subject, "<=", 0))),
  penalized(
    0.15,
    map(
      after(
        words("in"),
        where(quantity, ({ column }) => column.profile?.min === 0),
      ),
      (subject) => filter(compare(subject, ">", 0)),
    ),
  ),
  penalized(
    0.1,
    map(sequence(fragment, words("in"), determiners, where(field, isText)), ([text, , , subject]) =>
      filter({ kind: "contains", field: subject, text }),
    ),
  ),
);

/**
 * Parses a value that has no column name. A bare number is seldom a text value. A verb that is not a participle is a
 * command, as in "reject claim 7", unless it has a subject ("did we reject") or names a figure ("rejection rate").
 */
const bareValue: Parser<Filter> = (input, at) =>
  heldValues(input, at).flatMap(({ value, end, cost }) => {
    const { kind, word = "" } = input.tokens[at] ?? {};
    const hasSubject =
      /^(?:we|they|he|she|i)$/.test(input.tokens[at - 1]?.word ?? "") || isInfinitive(input.tokens, at);
    const isNoun =
      singular(word) !== word ||
      (either(MARKERS.rate, MARKERS.count, field)(input, end).length > 0 && entity(input, end).length === 0);
    if (value.isDerived && !hasSubject && !isNoun) return [];
    if (STATIVE.has(word) && isInfinitive(input.tokens, at)) return [];
    const isDirected = /^(?:from|to|into)$/.test(input.tokens[at - 1]?.word ?? "");
    if (endOf(value.field) && isDirected) return [];
    const guess = end === at + 1 && kind === "number" ? 0.7 : endOf(value.field) ? 0.35 : 0.1;
    return [{ value: bare(value), end, cost: cost + guess }];
  });

/** Parses "from Leeds" or "to Hull", for a table that has an origin and a destination. */
const directed: Parser<Filter> = andThen(
  either(
    map(either(words("from|out of"), sequence(verbs("depart leave left"), optional(words("from")))), () => "from"),
    map(either(words("to|into"), sequence(verbs("arrive land"), words("in|at"))), () => "to"),
  ),
  (end) =>
    map(
      where(heldValues, (found) => endOf(found.field) === end),
      bare,
    ),
);

/** Parses a business term that stands for a condition, as opposed to a figure. */
const term: Parser<Filter> = (input, at) =>
  map(
    mention(({ terms }) => terms),
    ({ term: name, table, sql = "" }): Filter | undefined => {
      const owner = input.schema.entities.find(({ id }) => id === table);
      const tests = /[<>=]|\b(?:in|like|is|between)\b/i.test(sql.replace(/\bcase\b.*\bend\b|\(.*\)/gis, ""));
      return owner && tests ? bare(filter({ kind: "term", entity: owner, name })) : undefined;
    },
  )(input, at);

export const FILTER: Parser<Filter> = either(
  columnFirst,
  columnLast,
  bareValue,
  penalized(0.05, numbered),
  map(
    andThen(comparative, ({ field: measured, op }) => comparedTo(measured, op)),
    (condition) => bare(filter(condition)),
  ),
  bareRange,
  bareTime,
  presence,
  penalized(0.05, flag),
  penalized(0.3, happened),
  penalized(0.05, directed),
  term,
);
