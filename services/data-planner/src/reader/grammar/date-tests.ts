/** Tests of a row's progress that its dates imply: "late", "overdue", "open". */

import { wordClass } from "@weir/search";
import {
  completionOf,
  deadlineOf,
  hasNulls,
  isCompletion,
  isDeadline,
  lasting,
  startDatesOf,
  unfinished,
} from "../dates.ts";
import type { Linked } from "../link/link-question.ts";
import type { Comparison, Condition } from "../reading.ts";
import { type Entity, type Field, holdsValue, isDated, isStatus } from "../schema.ts";
import { boundOn } from "./comparisons.ts";
import { COPULA, IN_TIME, NUMBER } from "./lexicon.ts";
import { determiners, field, implied } from "./names.ts";
import {
  after,
  before,
  cue,
  either,
  guessing,
  map,
  memoized,
  notBefore,
  optional,
  type Parser,
  sequence,
  where,
  words,
} from "./parser.ts";
import { today } from "./periods.ts";
import { type Test, test } from "./phrase.ts";

const date = memoized(where(field, isDated));
const isCompletionDate = (each: Field): boolean => isDated(each) && completionOf(each.entity) === each;

function daysAfter(until: Field, since: Field | undefined, op: Comparison, days = 0): Test | undefined {
  const areComparable = since !== undefined && since !== until && since.entity === until.entity;
  return areComparable ? test({ kind: "daysAfter", field: until, since, op, days }) : undefined;
}

const days = before(NUMBER, words("day|days"));

/** Parses how a date compares with its deadline, in days. */
const punctuality: Parser<{ op: Comparison; to: number }> = either(
  cue("late|back late", { op: ">", to: 0 }),
  cue("on time", { op: "<=", to: 0 }),
  before(boundOn(days), words("late")),
);

const completion = implied((each) => isCompletionDate(each) && !holdsValue(each.entity, /^(?:late|on.time)$/i));

/** Yields each table's date of completion for "were late" or "on time", unless the table stores those words itself. */
const completed: Parser<Field> = (input, at) =>
  input.tokens.some(({ word }) => /^(?:was|were|time)$/.test(word)) ? completion(input, at) : [];

/** Parses a test of one date of a row against another: "returned late", "paid after the due date". */
const betweenDates: Parser<Test> = either(
  map(sequence(date, punctuality), ([until, { op, to }]) => daysAfter(until, deadlineOf(until.entity), op, to)),
  map(sequence(punctuality, guessing("impliedColumn", completed)), ([{ op, to }, until]) =>
    daysAfter(until, deadlineOf(until.entity), op, to),
  ),
  map(
    sequence(date, optional(COPULA), either(IN_TIME, cue("past", ">"), cue("by", "<=")), determiners, date),
    ([until, , op, , since]) => daysAfter(until, since, op),
  ),
  // A date that lies ahead, as in "due within 3 days", counts from today instead.
  map(
    sequence(
      where(date, isCompletionDate),
      notBefore(
        either(
          map(after(words("within"), days), (to) => ({ op: "<=", to }) as const),
          after(words("in"), boundOn(days)),
        ),
        words("of|ago"),
      ),
    ),
    ([until, { op, to }]) => daysAfter(until, startDatesOf(until.entity)[0], op, to),
  ),
);

/** Whether the question itself selects rows by a status that is not a completion, such as "pending". */
function namesOpenState({ values, tokens }: Linked, of: Entity): boolean {
  const states = values.flatMap(({ value }) =>
    value.field.entity === of && isStatus(value.field) ? value.values : [],
  );
  const isDenied = tokens.some(({ word }) => wordClass(word) === "negation");
  return states.length > 0 && !isDenied && !states.some((state) => isCompletion(String(state).toLowerCase()));
}

const deadline = implied(
  (each) => deadlineOf(each.entity) === each && !holdsValue(each.entity, /^(?:overdue|past.due)$/i),
);
const limit = either(
  after(sequence(words("past"), determiners), date),
  guessing("impliedColumn", after(words("overdue|past due"), deadline)),
);

/**
 * Parses "overdue" or "past its expiry date". A finished row is past its deadline too, so either the question or the
 * table must say which rows are still open.
 */
const passed: Parser<Test> = (input, at) =>
  map(sequence(limit, today), ([due, to]) => {
    const isPast = { kind: "during", field: due, to } as const;
    if (namesOpenState(input, due.entity) || !isDeadline(due)) return test(isPast, "bare");
    const isOpen = unfinished(due.entity);
    return isOpen && test({ kind: "all", of: [isPast, isOpen] }, "bare");
  })(input, at);

/** Parses words for a state that a table does not store, since a date that is not filled in shows it. */
function inState(
  said: string,
  dates: RegExp,
  stored: RegExp,
  conditionOf: (entity: Entity) => Condition | undefined,
): Parser<Test> {
  const telling = implied(
    (each) => isDated(each) && hasNulls(each) && dates.test(each.words.join(" ")) && !holdsValue(each.entity, stored),
  );
  return guessing(
    "presence",
    map(after(words(said), telling), (each) => {
      const condition = conditionOf(each.entity);
      return condition && test(condition, "bare");
    }),
  );
}

export const DATE_TEST: Parser<Test> = either(
  betweenDates,
  passed,
  inState(
    "open|unresolved|outstanding|ongoing",
    /clos|resol|complet|finish|settl/,
    /^(?:open|pending|new|in.progress)$/i,
    unfinished,
  ),
  inState("outstanding|owed|owing|owe|owes", /paid|payment/, /^(?:unpaid|outstanding|pending)$/i, unfinished),
  inState("out|on loan|out on loan|checked out", /return/, /^(?:out|on.loan|checked.out)$/i, unfinished),
  inState(
    "current|active|still with us|still here|still employed|currently employed|still working here",
    /end|left|leave|terminat|exit|out/,
    /^(?:active|current)$/i,
    lasting,
  ),
);
