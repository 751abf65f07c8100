/** Tests that compare a column with a number or a text. */
import { isAmount, isStock } from "../amounts.ts";
import { holdsYears } from "../dates.ts";
import { type Comparison, type Condition, compare, not, present } from "../reading.ts";
import { type Field, flagValues, isKey, isNumeric, isQuantity, isText } from "../schema.ts";
import { LIMITS, NUMBERS, quantity, type Range, rangeOn } from "./comparisons.ts";
import { COMPARISON, COPULA, DETERMINER, NUMERAL, OR_BEYOND, ORDINAL, TEXT_MATCH } from "./lexicon.ts";
import { determiners, entity, field, implied, naming } from "./names.ts";
import {
  after,
  cue,
  either,
  guessing,
  map,
  memoized,
  notBefore,
  onlyBefore,
  optional,
  type Parser,
  sequence,
  token,
  upTo,
  where,
  words,
} from "./parser.ts";
import { type Test, test } from "./phrase.ts";
import { COMPARATIVE, SCALE_COLUMN } from "./scales.ts";
import { NOT } from "./value-tests.ts";

/** Something that is said about a column. It gives no condition for a column that it does not fit. */
type Predicate = (field: Field) => Condition | undefined;

const inRange =
  (range: Range): Predicate =>
  (subject) =>
    rangeOn(subject, range);
const atLimit = (op: Comparison, to: Omit<Range["tests"][number], "op">): Predicate =>
  inRange({ tests: [{ op, ...to }] });

const versus =
  (op: Comparison, other: Field): Predicate =>
  (tested) =>
    tested !== other && tested.entity === other.entity && [tested, other].every(isAmount)
      ? { kind: "versus", field: tested, op, other }
      : undefined;

const subject: Parser<Field> = memoized(
  either(
    field,
    map(SCALE_COLUMN, ({ fields, form, isSum }) => (form === "question" || isSum ? undefined : fields[0])),
    after(words("number of"), where(field, isAmount)),
  ),
);
const amount = memoized(where(subject, isQuantity));

/** Parses what a number is compared with: a quantity, or the average of its own column. */
const standard: Parser<(op: Comparison) => Predicate> = either(
  map(quantity, (to) => (op: Comparison) => atLimit(op, to)),
  map(
    sequence(
      determiners,
      words("average|mean"),
      optional(after(optional(entity), subject)),
      optional(after(sequence(words("of|across|for|among"), determiners), entity)),
    ),
    ([, , again, owner]) =>
      (op: Comparison): Predicate =>
      (tested) =>
        op !== "=" && isQuantity(tested) && (again ?? tested) === tested && (owner ?? tested.entity) === tested.entity
          ? { kind: "versus", field: tested, op }
          : undefined,
  ),
);

/** Parses "heavier than 5 kg", with the column that its adjective implies. */
const comparative: Parser<Condition> = map(
  sequence(COMPARATIVE, words("than"), standard),
  ([{ field: measured, said }, , than]) =>
    isNumeric(measured) && !holdsYears(measured) ? than(said ? ">" : "<")(measured) : undefined,
);

/** Parses a text to search for: a quotation, a capitalized word, or a word after "the letter", "the word" and the like. */
const fragment: Parser<string> = either(
  after(
    sequence(determiners, optional(words("letter|word|substring|string|phrase|text|character"))),
    token(({ kind, text, word, value }) =>
      kind === "quote" ? value : kind === "word" && text !== word ? text : undefined,
    ),
  ),
  after(
    sequence(determiners, words("letter|word|substring|string")),
    token(({ kind, text }) => (kind === "word" ? text : undefined)),
  ),
);

const predicate: Parser<Predicate> = either(
  map(LIMITS, inRange),
  map(NUMBERS, inRange),
  map(sequence(COMPARISON, standard), ([op, than]) => than(op)),
  map(sequence(COMPARISON, determiners, field), ([op, , other]) => versus(op, other)),
  map(
    comparative,
    (condition): Predicate =>
      (tested) =>
        "field" in condition && condition.field === tested ? condition : undefined,
  ),
  map(
    sequence(TEXT_MATCH, fragment),
    ([at, text]): Predicate =>
      (tested) =>
        isText(tested) ? { kind: "contains", field: tested, text, ...at } : undefined,
  ),
  map(words("null|missing|unknown|blank|empty"), (): Predicate => (tested) => not(present(tested))),
);

/** A predicate that is not the start of a count, as in "built at least 3 bridges". */
const uncounted: Parser<Predicate> = (input, at) =>
  predicate(input, at).filter(({ end }) => COUNTED(input, at).every((count) => count.end !== end));
const COUNTED = onlyBefore(LIMITS, entity);

const gap = upTo(3, either(COPULA, DETERMINER, words("of|which|that|as|has|have|at|:|either|=|us|for")));

/** Parses a column and then its test: "a price above 5", "whose title does not contain 'x'". */
const columnFirst: Parser<Condition> = map(
  sequence(subject, gap, optional(sequence(NOT, gap)), uncounted),
  ([tested, , isDenied, said]) => {
    const condition = said(tested);
    return condition && isDenied ? not(condition) : condition;
  },
);

/** Parses a number and then its column: "more than 100 seats", "7 nights or longer", "the third floor". */
const columnLast: Parser<Condition> = either(
  map(sequence(LIMITS, optional(sequence(words("in|of|on|for"), determiners)), amount), ([range, , tested]) =>
    rangeOn(tested, range),
  ),
  guessing(
    "shortened",
    map(sequence(NUMBERS, optional(words("in|on")), amount), ([range, , tested]) => rangeOn(tested, range)),
  ),
  map(sequence(NUMERAL, amount, OR_BEYOND), ([value, tested, op]) => compare(tested, op, value)),
  map(
    sequence(
      ORDINAL,
      where(
        field,
        (each) => isAmount(each) && each.column.type === "integer" && Number(each.column.profile?.max) < 100,
      ),
    ),
    ([value, tested]) => compare(tested, "=", value),
  ),
  map(sequence(COMPARISON, determiners, amount, optional(words("of")), quantity), ([op, , tested, , to]) =>
    atLimit(op, to)(tested),
  ),
  map(
    sequence(
      either(cue("greater|higher|larger|more", ">"), cue("lower|smaller|less|fewer", "<")),
      amount,
      words("than"),
      standard,
    ),
    ([op, tested, , than]) => than(op)(tested),
  ),
  map(
    sequence(either(cue("above average", ">"), cue("below average", "<")), amount),
    ([op, tested]): Condition => ({ kind: "versus", field: tested, op }),
  ),
  map(after(words("out of stock|sold out|none left|no stock"), implied(isStock)), (tested) => compare(tested, "<=", 0)),
  map(after(words("in stock|on hand|left|on the shelf|left in stock"), implied(isStock)), (tested) =>
    compare(tested, ">", 0),
  ),
  map(
    sequence(
      COMPARISON,
      determiners,
      where(field, (each) => each.words.includes("reorder")),
      implied(isStock),
    ),
    ([op, , other, stock]) => versus(op, other)(stock),
  ),
  map(
    sequence(fragment, words("in"), determiners, where(field, isText)),
    ([text, , , tested]): Condition => ({ kind: "contains", field: tested, text }),
  ),
);

const answer = either(
  cue("on|enabled|turned on|switched on|yes|true|set", "yes"),
  cue("off|disabled|turned off|switched off|false", "no"),
);

/** Parses the name of a yes-or-no column as a test of it: "insured", "uninsured", "auto renew off". */
const flag: Parser<Test> = map(
  sequence(
    optional(cue("non|out of|outside", "no")),
    naming,
    optional(after(optional(COPULA), notBefore(answer, either(DETERMINER, entity)))),
  ),
  ([lead, named, said]) => {
    const values = named.kind === "column" ? flagValues(named.field) : undefined;
    return values && named.kind === "column" && !(named.isNegated && (said ?? lead))
      ? test(
          compare(named.field, "=", values[said ?? lead ?? (named.isNegated ? "no" : "yes")]),
          named.form === "plural" && !named.field.column.name.endsWith("s") ? "noun" : "bare",
        )
      : undefined;
  },
);

/** Parses "unassigned" or "unpaid" as the test that a reference or a date is not filled in. */
const unfilled: Parser<Test> = map(naming, (named) =>
  named.kind === "column" &&
  named.isNegated &&
  named.field.column.profile?.nulls &&
  (isKey(named.field) || !isNumeric(named.field))
    ? test(not(present(named.field)), "bare")
    : undefined,
);

export const COLUMN_TEST: Parser<Test> = either(
  map(either(columnFirst, columnLast), (condition) => test(condition)),
  map(comparative, (condition) => test(condition, "bare")),
  flag,
  guessing("slight", unfilled),
);
