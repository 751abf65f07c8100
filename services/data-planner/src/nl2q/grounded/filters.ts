import type { Held } from "../link/find-values.ts";
import { partsOf } from "../link/word-forms.ts";
import { type Comparison, type Condition, type Field, isNumeric, plain } from "../query/query-tree.ts";
import type { Filter } from "./clause.ts";
import { COMPARISON, COPULA, DETERMINER, IN_TIME, NUMBER, OR_BEYOND, TEXT_MATCH } from "./lexicon.ts";
import {
  determiners,
  entity,
  field,
  implied,
  isDated,
  isKey,
  isOrdered,
  isQuantity,
  isText,
  keyOf,
  scaled,
} from "./nouns.ts";
import {
  after,
  andThen,
  before,
  cue,
  doubt,
  either,
  map,
  mention,
  optional,
  type Parser,
  sequence,
  token,
  upTo,
  where,
  words,
} from "./parser.ts";

const MAX_LISTED_VALUES = 8;

const filter = (condition: Condition): Filter => ({ kind: "filter", condition });

/** What may stand between a column and its test. */
const gap = upTo(
  3,
  either(COPULA, DETERMINER, words("of|which|as|has|have|in|on|at|by|from|to|named|called|:|either")),
);

const quoted = token(({ kind, text }) => (kind === "quoted" ? text : undefined));

const held = mention(({ values }) => values);

/** "Brazil", or "Brazil, Chile or Peru". */
const heldValues: Parser<Held> = andThen(held, (first) => {
  const another = after(
    sequence(words("or|,|, or"), optional(words("in|from|by|the|a"))),
    where(held, (next) => next.field === first.field),
  );
  return map(upTo(MAX_LISTED_VALUES, another), (others) => ({
    ...first,
    values: [first, ...others].flatMap(({ values }) => values),
    note: [first, ...others].flatMap(({ note }) => note ?? []).join(" ") || undefined,
  }));
});

/** A loose name is the surer for a value that the column holds. */
const confirmedField: Parser<Field> = (input, at) =>
  field(input, at).map((match) => ({ ...match, cost: match.cost * 0.4 }));

const holding = ({ field, values, note }: Held): Filter => ({ ...filter({ kind: "in", field, values }), note });

function compare(subject: Field, op: Comparison, value: number | string): Condition {
  return { kind: "compare", term: plain(subject), op, value };
}

const amount = after(optional(words("$")), before(NUMBER, optional(words("dollars"))));

/** "more than 3", or "3 or more". */
export const bound: Parser<{ op: Comparison; value: number }> = either(
  map(sequence(COMPARISON, amount), ([op, value]) => ({ op, value })),
  map(sequence(amount, OR_BEYOND), ([value, op]) => ({ op, value })),
);

/** A year or a day, as its first day and the first day after it. */
const period: Parser<{ from: string; to: string }> = either(
  map(after(optional(words("year|the year|the year of")), NUMBER), (year) =>
    isYear(year) ? { from: `${year}-01-01`, to: `${year + 1}-01-01` } : undefined,
  ),
  token(({ text }) => {
    const day = new Date(/^\d{4}-\d\d-\d\d$/.test(text) ? text : Number.NaN);
    if (Number.isNaN(day.getTime()) || !day.toISOString().startsWith(text)) return undefined;
    return { from: text, to: new Date(day.getTime() + 86_400_000).toISOString().slice(0, 10) };
  }),
);

function isYear(value: unknown): boolean {
  return Number.isInteger(value) && Number(value) >= 1000 && Number(value) < 2200;
}

const holdsYears = (each: Field): boolean => isQuantity(each) && partsOf(each.column.name).includes("year");

function timeTest(subject: Field): Parser<Condition> {
  const lead = either(IN_TIME, cue("in|on|during|from", "="));
  if (isNumeric(subject)) {
    const year = after(optional(words("year|the year")), where(NUMBER, isYear));
    return map(sequence(lead, year), ([op, value]) => compare(subject, op, value));
  }
  const within = (from: string, to: string): Condition => ({
    kind: "all",
    of: [compare(subject, ">=", from), compare(subject, "<", to)],
  });
  return either(
    map(sequence(lead, period), ([op, { from, to }]) => {
      if (op === "=") return within(from, to);
      return compare(subject, op.startsWith(">") ? ">=" : "<", op === ">" || op === "<=" ? to : from);
    }),
    map(sequence(words("between"), period, words("and"), period), ([, first, , last]) => within(first.from, last.to)),
  );
}

/** "the average", perhaps with the field and the table said again. */
function average(subject: Field, op: Comparison): Parser<Condition> {
  const again = optional(where(field, (other) => other === subject));
  const ofAll = optional(
    sequence(
      words("of|across|for|among"),
      determiners,
      where(entity, (of) => of === subject.table),
    ),
  );
  const query = { from: subject.table, terms: [{ kind: "aggregate", fn: "avg", field: subject }] } as const;
  return map(sequence(determiners, words("average|mean"), again, ofAll), () => ({
    kind: "compare-query",
    field: subject,
    op,
    query,
  }));
}

function numberTest(subject: Field): Parser<Condition> {
  const range = either(
    sequence(words("between"), amount, words("and"), amount),
    sequence(words("from"), amount, words("to"), amount),
  );
  return either(
    map(bound, ({ op, value }) => compare(subject, op, value)),
    map(sequence(amount, upTo(MAX_LISTED_VALUES, after(words("or|,"), amount))), ([first, others]): Condition => {
      return { kind: "in", field: subject, values: [first, ...others] };
    }),
    map(range, ([, a, , b]): Condition => {
      return { kind: "all", of: [compare(subject, ">=", Math.min(a, b)), compare(subject, "<=", Math.max(a, b))] };
    }),
    andThen(COMPARISON, (op) => average(subject, op)),
    andThen(comparative(), ({ field: measured, op }) => (measured === subject ? comparedTo(subject, op) : either())),
  );
}

function comparative(): Parser<{ field: Field; op: Comparison }> {
  return map(before(scaled("comparative"), words("than")), ({ field: measured, high }) =>
    isNumeric(measured) && !holdsYears(measured) ? { field: measured, op: high ? ">" : "<" } : undefined,
  );
}

function comparedTo(subject: Field, op: Comparison): Parser<Condition> {
  return either(
    map(before(amount, optional(words("years|years old"))), (value) => compare(subject, op, value)),
    average(subject, op),
  );
}

const piece = sequence(determiners, optional(words("letter|word|substring|string|phrase|text|character")));

/** Quoted text, or a word that is capitalized or introduced as one. */
const fragment: Parser<string> = andThen(piece, ([, noun]) =>
  token(({ kind, text, from, to }, { question }) => {
    const typed = question.slice(from, to);
    if (kind === "quoted") return text;
    return kind === "word" && (noun !== null || typed !== text) ? typed : undefined;
  }),
);

function unheldQuotation(subject: Field): Parser<string> {
  return (input, at) => (held(input, at).some(({ value }) => value.field === subject) ? [] : quoted(input, at));
}

function testOf(subject: Field): Parser<Filter> {
  if (!isText(subject)) {
    const numbers = isNumeric(subject) ? doubt(isKey(subject) ? 0.2 : 0, numberTest(subject)) : either();
    return map(either(numbers, isOrdered(subject) ? timeTest(subject) : either()), filter);
  }
  const unheld = (text: string): Filter => ({
    ...holding({ field: subject, values: [text] }),
    missing: { field: subject, text },
  });
  return either(
    map(sequence(TEXT_MATCH, fragment), ([at, text]) => filter({ kind: "like", field: subject, text, at })),
    isDated(subject) ? map(timeTest(subject), filter) : either(),
    doubt(0.4, map(unheldQuotation(subject), unheld)),
  );
}

const negated = (test: Filter): Filter => ({ ...test, condition: { kind: "not", of: test.condition } });

/** A column and then its test: "whose country is not Brazil", "a price above 5 or below 1". */
const columnFirst: Parser<Filter> = either(
  andThen(field, (subject) => affirmedOrDenied(testOf(subject))),
  andThen(confirmedField, (subject) =>
    affirmedOrDenied(
      map(
        where(heldValues, (found) => found.field === subject),
        holding,
      ),
    ),
  ),
  andThen(where(field, isNumeric), (subject) => {
    const range = after(gap, sequence(numberTest(subject), words("and|but|or"), optional(COPULA), numberTest(subject)));
    return doubt(
      0.1,
      map(range, ([a, joint, , b]) => filter({ kind: joint === "or" ? "any" : "all", of: [a, b] })),
    );
  }),
);

function affirmedOrDenied(test: Parser<Filter>): Parser<Filter> {
  const denial = sequence(words("not|other than|!=|does not|do not"), gap);
  return after(either(gap, sequence(gap, words("equal to|equals|="))), either(test, map(after(denial, test), negated)));
}

/** A value or a number and then its column: "the Rock genre", "more than 100 seats", "'x' in their name". */
const columnLast: Parser<Filter> = either(
  map(
    sequence(COMPARISON, determiners, where(field, isQuantity), optional(words("of")), amount),
    ([op, , subject, , value]) => filter(compare(subject, op, value)),
  ),
  map(sequence(heldValues, optional(sequence(words("as"), determiners)), confirmedField), ([found, , named]) =>
    found.field === named ? { ...holding(found), adjective: true } : undefined,
  ),
  map(sequence(bound, where(field, isQuantity)), ([{ op, value }, subject]) => filter(compare(subject, op, value))),
  doubt(
    0.3,
    map(sequence(amount, where(field, isQuantity)), ([value, subject]) => filter(compare(subject, "=", value))),
  ),
  doubt(
    0.2,
    map(sequence(fragment, words("in their|in its"), where(field, isText)), ([text, , subject]) =>
      filter({ kind: "like", field: subject, text, at: "anywhere" }),
    ),
  ),
);

const ages = implied((each) => isNumeric(each) && partsOf(each.column.name).includes("age"));

/** A value with no column. A bare number is seldom a text, and a participle is seldom a value. */
const bareValue: Parser<Filter> = (input, at) => {
  const { kind, text = "" } = input.tokens[at] ?? {};
  return heldValues(input, at).map(({ value, end, cost }) => {
    const unlikely = end === at + 1 && (kind === "number" || (!value.name && text.endsWith("ed")));
    return {
      value: { ...holding(value), adjective: true, bare: true },
      end,
      cost: cost + (unlikely ? 0.9 : value.name ? 0.2 : 0.3),
    };
  });
};

/** The number in "order 1002", which is the key of the table just named. "Orders 2020" is no one order. */
const numbered: Parser<Filter> = (input, at) => {
  const noun = input.tokens[at - 1]?.text ?? "";
  const tables = /[^su]s$/.test(noun) ? [] : input.tables.filter(({ end }) => end === at);
  const keys = tables
    .map(({ value }) => keyOf(value))
    .flatMap((key) => (key.length === 1 ? key.filter(isNumeric) : []));
  const id = after(optional(words("#")), where(NUMBER, Number.isInteger));
  return either(...keys.map((key) => map(id, (value) => filter(compare(key, "=", value)))))(input, at);
};

const sparse = where(field, ({ column }) => (column.profile?.nulls ?? 0) > 0);

/** Tests that leave their column or their operator to be inferred: "in Brazil", "older than 30", "with no fax". */
const implicit: Parser<Filter> = either(
  bareValue,
  doubt(0.2, numbered),
  doubt(0.1, map(after(words("named|called|titled"), heldValues), holding)),
  map(
    andThen(comparative(), ({ field: measured, op }) => comparedTo(measured, op)),
    filter,
  ),
  map(
    andThen(ages, (age) => before(numberTest(age), words("years old|years of age"))),
    filter,
  ),
  doubt(0.3, map(andThen(implied(holdsYears), timeTest), filter)),
  doubt(0.45, map(andThen(implied(isDated), timeTest), filter)),
  doubt(
    0.5,
    map(after(words("have a|has a|have an|has an|with a|with an"), sparse), (of) =>
      filter({ kind: "present", field: of }),
    ),
  ),
  doubt(
    0.3,
    map(after(words("no|without|without a|without an"), sparse), (of) =>
      negated(filter({ kind: "present", field: of })),
    ),
  ),
);

/** "active", where that is a boolean column. */
const quality: Parser<Filter> = map(field, (flag) => {
  const seen = flag.column.profile?.values ?? [];
  const plainly = seen.every(({ value }) => typeof value === "boolean" || value === 0 || value === 1);
  if (flag.column.type !== "boolean" || !plainly) return undefined;
  return { ...filter({ kind: "compare", term: plain(flag), op: "=", value: true }), adjective: true };
});

/** A business term that stands for a condition, as against a figure. */
const defined: Parser<Filter> = (input, at) =>
  map(
    mention(({ terms }) => terms),
    ({ table: name, sql = "" }): Filter | undefined => {
      const table = input.source.tables.find((each) => each.name === name);
      const tests = /[<>=]|\b(?:in|like|is|between)\b/i.test(sql.replace(/\bcase\b.*\bend\b|\(.*\)/gis, ""));
      return table && tests ? { ...filter({ kind: "defined", table, sql }), adjective: true } : undefined;
    },
  )(input, at);

export const FILTER: Parser<Filter> = either(columnFirst, columnLast, implicit, doubt(0.2, quality), defined);
