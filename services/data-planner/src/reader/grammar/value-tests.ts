/** Tests that name a stored value or a row's key. */

import type { Held } from "../link/find-values.ts";
import type { Linked } from "../link/link-question.ts";
import { isPlural } from "../link/word-forms.ts";
import { type Condition, not } from "../reading.ts";
import { distinctShare, type Entity, endOf, type Field, identifies, isNumeric, isOwnKey, isSerial } from "../schema.ts";
import { MAX_LISTED } from "./comparisons.ts";
import { COPULA, DETERMINER, NUMBER, NUMERAL } from "./lexicon.ts";
import { determiners, field, naming, table } from "./names.ts";
import {
  after,
  andThen,
  either,
  guessing,
  map,
  memoized,
  mention,
  onlyAfter,
  optional,
  type Parser,
  sequence,
  token,
  upTo,
  where,
  words,
} from "./parser.ts";
import { type Test, test } from "./phrase.ts";
import { verbs } from "./verbs.ts";

/** A smaller number is too common to be taken for a key when nothing says that it is one. */
const MIN_BARE_KEY = 100;

type ValueTest = Test & { readonly condition: Condition & { readonly kind: "is" } };

const held: Parser<Held> = memoized(
  either(
    mention(({ values }) => values),
    map(naming, (named) =>
      named.kind === "value" && !named.isNegated ? { field: named.field, values: [named.value] } : undefined,
    ),
  ),
);

const OR = sequence(words("or|nor|,|, or|/"), optional(words("in|from|by|the|a")));
const alternatives = upTo(MAX_LISTED, after(OR, held));

/** Parses stored values of one column: "Brazil", or "Brazil, Chile or Peru". */
export const storedValues: Parser<ValueTest> = memoized(
  map(sequence(held, alternatives), (found): ValueTest | undefined => {
    const all = found.flat();
    const condition = { kind: "is", field: found[0].field, values: all.flatMap(({ values }) => values) } as const;
    const notes = all.flatMap(({ note }) => note ?? []);
    return all.every((each) => each.field === condition.field)
      ? { kind: "test", condition, form: "named", notes }
      : undefined;
  }),
);

/** The same parser, without the guesses about names: a value that fits a column confirms an inexact name for it. */
const confirmed =
  <T>(parser: Parser<T>): Parser<T> =>
  (input, at) =>
    parser(input, at).map((match) => ({ ...match, guesses: match.guesses.length > 0 ? ["abridged"] : [] }));

const gap = upTo(
  3,
  either(
    COPULA,
    DETERMINER,
    words("of|which|that|as|has|have|in|on|at|by|from|to|named|called|:|either|=|equal to|equals"),
  ),
);
export const NOT = words("not|other than|!=|<>|does not|do not");

const columnFirst: Parser<Test> = (input, at) =>
  confirmed(field)(input, at).flatMap(({ value: named, end, guesses }) =>
    map(sequence(gap, optional(sequence(NOT, gap)), storedValues), ([, isDenied, found]) =>
      found.condition.field === named
        ? { ...found, condition: isDenied ? not(found.condition) : found.condition }
        : undefined,
    )(input, end).map((match) => {
      // In "the name of the Orion project", the name is asked for and not tested.
      const isOwned = input.tokens[end]?.word === "of" && input.tokens[end + 1]?.word === "the";
      return { ...match, guesses: [...guesses, ...match.guesses, ...(isOwned ? (["secondChoice"] as const) : [])] };
    }),
  );

const columnLast = map(
  sequence(storedValues, optional(sequence(words("as"), determiners)), confirmed(field)),
  ([found, , named]) => (found.condition.field === named ? found : undefined),
);

const noun = where(confirmed(table), ({ form }) => form === "singular");

/** Parses a row's name beside the word for its table: "silo Bravo", "the Growth plan". */
const namedRow: Parser<Test> = map(
  either(
    map(
      sequence(noun, optional(words("named|called|titled|number")), storedValues),
      ([owner, , found]) => [found, owner] as const,
    ),
    sequence(storedValues, noun),
  ),
  ([found, { entity, through }]) =>
    found.condition.field.entity === entity && identifies(found.condition.field) && !through
      ? { ...found, form: "noun" }
      : undefined,
);

/** Nouns that add nothing to the value before them: "plumbing work", "the West team". */
const LIGHT_NOUN = optional(
  guessing("secondChoice", words("work|job|jobs|team|staff|stuff|related|type|types|cases|holders|members")),
);

/** Parses a value with no column's name. */
const bareValue: Parser<Test> = (input, at) =>
  sequence(storedValues, LIGHT_NOUN)(input, at).flatMap(({ value: [found], end, guesses }) => {
    const tested = found.condition.field;
    const [before = "", last = ""] = [input.tokens[at - 1]?.word, input.tokens[end - 1]?.word];
    if (endOf(tested) && /^(?:from|to|into)$/.test(before)) return [];
    const isNumber =
      end === at + 1 &&
      (input.tokens[at]?.kind === "number"
        ? !isSerial(tested)
        : last.length === 1 && /sex|gender/.test(tested.words.join()));
    const isNoun =
      identifies(tested) ||
      (distinctShare(tested) === 1 && /\d/.test(last)) ||
      (isPlural(last) && !/^(?:in|from|at)$/.test(before));
    const guess = isNumber ? "numberAsText" : endOf(tested) ? "undirected" : "bareValue";
    return [{ value: { ...found, form: isNoun ? "noun" : "bare" }, end, guesses: [...guesses, guess] } as const];
  });

/** Parses "from Leeds" or "to Hull", for a table that has an origin and a destination. */
const directed: Parser<Test> = map(
  sequence(
    either(
      map(either(words("from|out of"), sequence(verbs("depart leave"), optional(words("from")))), () => "from"),
      map(either(words("to|into"), sequence(verbs("arrive land"), words("in|at"))), () => "to"),
    ),
    storedValues,
  ),
  ([end, found]) => (endOf(found.condition.field) === end ? found : undefined),
);

/** Parses "unpaid" or "non-urgent", where only `paid` or `urgent` is a value. */
const opposite: Parser<Test> = map(naming, (named) =>
  named.kind === "value" && named.isNegated
    ? test(not({ kind: "is", field: named.field, values: [named.value] }), "bare")
    : undefined,
);

const marked = token(({ kind, value }) => (kind === "id" ? Number(value) : undefined));
const id = either(
  marked,
  after(
    optional(words("number|no|no .|id")),
    where(NUMERAL, (value) => /^\d+$/.test(String(value))),
  ),
);
const ids = map(sequence(id, upTo(MAX_LISTED, after(words("and|or|,"), id))), (found) => found.flat());

const reaches = ({ column: { profile } }: Field, value: number | string): boolean =>
  Number.isFinite(Number(profile?.min)) &&
  Number(profile?.min) <= Number(value) &&
  Number(value) <= Number(profile?.max);

/** The columns that number a table's rows. If it has several, only those whose range holds the number. */
function numberingOf({ fields }: Entity, value: number | string): Field[] {
  const all = fields.filter(
    (each) =>
      (isOwnKey(each) && isNumeric(each)) ||
      (isSerial(each) && Number.isFinite(Number(each.column.profile?.values[0]?.value ?? each.column.profile?.min))),
  );
  const fitting = all.filter((each) => reaches(each, value) || !isNumeric(each));
  return fitting.length > 0 ? fitting : all;
}

const keyed =
  (keys: (input: Linked) => Field[], values: readonly (number | string)[]): Parser<Test> =>
  (input, end) =>
    keys(input).map((key) => ({
      value: test(
        { kind: "is", field: key, values: values.map((each) => (isNumeric(key) ? each : String(each))) },
        "noun",
      ),
      end,
      guesses: [],
    }));

const anyKey = (value: number | string): Parser<Test> =>
  keyed(
    ({ scope }) =>
      scope.flatMap((each) => numberingOf(each, value).filter((key) => isNumeric(key) && reaches(key, value))),
    [value],
  );

/** Parses "book 12" or "#12" as a key. After a plural, as in "books 2020", one number is not a key. */
const numbered: Parser<Test> = either(
  andThen(sequence(table, ids), ([{ entity, form }, values]) =>
    form === "singular" || (form === "plural" && values.length > 1)
      ? keyed(() => numberingOf(entity, values[0] ?? 0), values)
      : either(),
  ),
  guessing("slight", andThen(either(marked, after(words("number|no ."), NUMBER)), anyKey)),
  guessing(
    "bareKey",
    onlyAfter(
      /^(?:|of|for|on|in|is|was|about|and|\w+ed|\w+ing|drove)$/,
      andThen(
        where(
          NUMERAL,
          (value) => Number.isInteger(value) && Number(value) >= MIN_BARE_KEY && !/^(?:19|20)\d\d$/.test(String(value)),
        ),
        anyKey,
      ),
    ),
  ),
);

/** Parses a business term that stands for a condition, as opposed to a figure. */
const term: Parser<Test> = (input, at) =>
  map(
    mention(({ terms }) => terms),
    ({ term: name, table: id, sql = "" }) => {
      const entity = input.schema.entities.find((each) => each.id === id);
      const tests = /[<>=]|\b(?:in|like|is|between)\b/i.test(sql.replace(/\bcase\b.*\bend\b|\(.*\)/gis, ""));
      return entity && tests ? test({ kind: "term", entity, name }, "bare") : undefined;
    },
  )(input, at);

const nonValue = map(
  after(words("non"), storedValues),
  (found): Test => ({ ...found, condition: not(found.condition), form: "bare" }),
);

export const VALUE_TEST = either(
  nonValue,
  columnFirst,
  columnLast,
  namedRow,
  bareValue,
  directed,
  opposite,
  numbered,
  term,
);
