import { wordClass } from "@weir/search";
import type { Linked } from "../link/link-question.ts";
import { root, wordSet } from "../link/word-forms.ts";
import { type Comparison, type Condition, type Measure, not } from "../reading.ts";
import { datesOf, type Entity, type Field, flagValues, hasWord, isDated } from "../schema.ts";
import { type Filter, filter } from "./clause.ts";
import { boundOn, compare } from "./column-tests.ts";
import { COPULA, IN_TIME, NUMBER } from "./lexicon.ts";
import { determiners, entity, field, implied } from "./nouns.ts";
import {
  after,
  andThen,
  assume,
  before,
  cue,
  either,
  map,
  memoized,
  notBefore,
  optional,
  type Parser,
  penalized,
  sequence,
  token,
  where,
  words,
} from "./parser.ts";
import { today } from "./periods.ts";

const DEADLINES = wordSet("due deadline");
const COMPLETIONS = wordSet(
  "paid payment returned delivered delivery shipped completed completion closed resolved finished settled done",
);

const onlyOne = (fields: readonly Field[]): Field | undefined => (fields.length === 1 ? fields[0] : undefined);

const deadlineOf = ({ fields }: Entity): Field | undefined =>
  onlyOne(fields.filter((each) => isDated(each) && hasWord(each, DEADLINES)));

const startOf = (of: Entity): Field | undefined => onlyOne(datesOf(of).filter(isDated));

/** The date or the flag that records that a row is finished, if its table has exactly one. */
const completionOf = ({ fields }: Entity): Field | undefined =>
  onlyOne(
    fields.filter(
      (each) => hasWord(each, COMPLETIONS) && !hasWord(each, DEADLINES) && (isDated(each) || flagValues(each)),
    ),
  );

const holds = ({ fields }: Entity, pattern: RegExp): boolean =>
  fields.some(({ column }) => column.profile?.values.some(({ value }) => pattern.test(String(value))));

const date = memoized(where(field, isDated));

/** The root that the noun and the verb for an event share: "delivery" and "delivered", or "payment" and "paid". */
const eventRoot = (word: string): string =>
  root(
    word
      .replace(/^paid$/, "pay")
      .replace(/ution$/, "ve")
      .replace(/(?<=er)y$|(?<=v)al$/, ""),
  );

/** Parses the event that a date column records, or a table's name for the date on which its rows begin. */
const event: Parser<Field> = after(
  determiners,
  either(
    date,
    andThen(
      token(({ word }) => eventRoot(word)),
      (said) =>
        penalized(
          0.1,
          implied((each) => isDated(each) && eventRoot(each.words[0] ?? "") === said),
        ),
    ),
    penalized(0.1, map(entity, startOf)),
  ),
);

const areComparable = (since: Field | undefined, until: Field): since is Field =>
  since !== undefined && since !== until && since.entity === until.entity;

/** Parses "from order to delivery", or "to close", which counts from the date on which the row began. */
const interval: Parser<Measure> = map(
  either(
    sequence(before(after(words("from"), event), words("to|until")), event),
    sequence(before(after(words("between"), event), words("and")), event),
    map(after(words("to|until"), event), (until) => [startOf(until.entity), until] as const),
  ),
  ([since, until]) =>
    areComparable(since, until) ? { kind: "averageDays", entity: until.entity, since, until } : undefined,
);

/** Parses the average time between two dates of a row. */
export const averageDays: Parser<Measure> = either(
  after(sequence(words("average|mean|avg"), words("days|number of days|time")), interval),
  andThen(
    after(
      sequence(
        words("how long|how many days"),
        optional(words("on average")),
        optional(words("does it take|does it take us")),
      ),
      interval,
    ),
    (measure) => {
      const rows = where(after(determiners, entity), (of) => "entity" in measure && of === measure.entity);
      const isAverage = assume(({ tokens }) => (tokens.some(({ word }) => word === "average") ? [measure] : []));
      return after(sequence(optional(rows), optional(words("on average|, on average"))), isAverage);
    },
  ),
);

function daysAfter(until: Field, since: Field | undefined, op: Comparison, days = 0): Filter | undefined {
  return areComparable(since, until) ? filter({ kind: "daysAfter", field: until, since, op, days }) : undefined;
}

const days = before(NUMBER, words("day|days"));

/** Parses how a date compares with its deadline, in days. */
const punctuality: Parser<{ op: Comparison; value: number }> = either(
  cue("late", { op: ">", value: 0 }),
  cue("on time", { op: "<=", value: 0 }),
  before(boundOn(days), words("late")),
);

/** Yields each table's date of completion for "were late" or "on time", unless the table stores those words itself. */
const completed: Parser<Field> = (input, at) =>
  input.tokens.some(({ word }) => word === "was" || word === "were") || words("on time")(input, at).length > 0
    ? implied(
        (each) => isDated(each) && completionOf(each.entity) === each && !holds(each.entity, /^(?:late|on.time)$/i),
      )(input, at)
    : [];

/** Parses a test of one date of a row against another: "returned late", "paid after the due date". */
const betweenDates: Parser<Filter> = either(
  map(sequence(either(date, penalized(0.2, completed)), punctuality), ([until, { op, value }]) =>
    daysAfter(until, deadlineOf(until.entity), op, value),
  ),
  map(
    sequence(date, optional(COPULA), either(IN_TIME, cue("past", ">"), cue("by", "<=")), determiners, date),
    ([until, , op, , since]) => daysAfter(until, since, op),
  ),
  // A date that lies ahead, as in "due within 3 days", counts from today instead.
  map(
    sequence(
      where(date, (each) => completionOf(each.entity) === each),
      notBefore(
        either(
          map(after(words("within"), days), (value) => ({ op: "<=", value }) as const),
          after(words("in"), boundOn(days)),
        ),
        words("of|ago"),
      ),
    ),
    ([until, { op, value }]) => daysAfter(until, startOf(until.entity), op, value),
  ),
);

/** The condition that a row is still open. Undefined if rows can also end in a way that the completion does not record. */
function unfinished(of: Entity): Condition | undefined {
  const completion = completionOf(of);
  if (!completion || holds(of, /^(?:cancel|void|withdrawn|rejected|lost|written.off)/i)) return undefined;
  const flag = flagValues(completion);
  return flag ? compare(completion, "=", flag.no) : not({ kind: "present", field: completion });
}

const deadline = implied((each) => deadlineOf(each.entity) === each && !holds(each.entity, /^(?:overdue|past.due)$/i));

/** Whether the question itself selects rows by a status that is not a completion, such as "pending". */
function namesOpenState({ values, tokens }: Linked, of: Entity): boolean {
  const states = values.filter(({ value: { field } }) => field.entity === of && field.words.at(-1) === "status");
  return (
    states.length > 0 &&
    !states.some(({ value }) => value.values.some((state) => COMPLETIONS.has(String(state).toLowerCase()))) &&
    !tokens.some(({ word }) => wordClass(word) === "negation")
  );
}

/**
 * Parses "overdue" or "past its expiry date". A finished row is past its deadline too, so either the question or the
 * table must say which rows are still open.
 */
const passed: Parser<Filter> = (input, at) =>
  map(
    sequence(
      either(after(sequence(words("past"), determiners), date), penalized(0.2, after(words("overdue"), deadline))),
      today,
    ),
    ([limit, to]) => {
      const isPast = { kind: "during", field: limit, to } as const;
      if (namesOpenState(input, limit.entity) || !hasWord(limit, DEADLINES)) return filter(isPast);
      const isOpen = unfinished(limit.entity);
      return isOpen && filter({ kind: "all", of: [isPast, isOpen] });
    },
  )(input, at);

export const DATE_FILTER: Parser<Filter> = either(betweenDates, passed);
