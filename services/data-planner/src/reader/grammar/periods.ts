import { isoDay, type Period, periodAround, shift } from "../link/calendar.ts";
import { latestOf, type SaidPeriod } from "../link/find-days.ts";
import type { Linked } from "../link/link-question.ts";
import { type Comparison, PERIOD_UNITS, type PeriodUnit, same } from "../reading.ts";
import { END, IN_TIME, NUMBER, ORDINAL } from "./lexicon.ts";
import {
  after,
  assume,
  before,
  cue,
  either,
  map,
  memoized,
  mention,
  notBefore,
  onlyBefore,
  optional,
  type Parser,
  sequence,
  token,
  where,
  words,
} from "./parser.ts";

/** A stretch of time that may be open at one end. */
export type Span = Partial<SaidPeriod>;

const MONTHS = "january february march april may june july august september october november december".split(" ");
const MAX_PERIODS = 1000;

export const today = assume((input: Linked) => [input.today]);

export const UNIT: Parser<PeriodUnit> = either(...PERIOD_UNITS.map((unit) => cue(`${unit}|${unit}s`, unit)));

const year = where(NUMBER, (value) => Number.isInteger(value) && value >= 1700 && value < 2200);

/** Parses a month, a quarter or a half, by its first month and its length in months. */
const partOfYear: Parser<{ month: number; months: number }> = either(
  ...MONTHS.map((name, index) =>
    notBefore(
      cue(`${name}|${name.slice(0, 3)}${index === 8 ? "|sept" : ""}`, { month: index + 1, months: 1 }),
      words("i|we"),
    ),
  ),
  map(
    either(
      token(({ word }) => (/^[qh]\d$/.test(word) ? ([Number(word[1]), word[0] === "q" ? 3 : 6] as const) : undefined)),
      sequence(ORDINAL, either(cue("quarter", 3), cue("half", 6))),
    ),
    ([nth, months]) => (nth >= 1 && nth * months <= 12 ? { month: (nth - 1) * months + 1, months } : undefined),
  ),
);

function partOf(inYear: number, { month, months }: { month: number; months: number }): Period {
  const from = isoDay(inYear, month, 1);
  return { from, to: shift(from, months, "month") };
}

const relative = map(
  sequence(either(cue("this|current", 0), cue("last|previous", -1), cue("next", 1)), UNIT, today),
  ([offset, unit, day]) => periodAround(shift(day, offset, unit), unit),
);

/**
 * Parses a relative period. "Last week" is the previous calendar week, and "the last week" is the seven days up to now.
 */
const calendar: Parser<Period> = (input, at) => {
  const isRolling = input.tokens[at - 1]?.word === "the" && input.tokens[at]?.word === "last";
  return isRolling || adjacent(input, at).length > 0 ? [] : relative(input, at);
};

/** Parses "the month before" or "the previous year", where the last answer covered exactly one month or year. */
const adjacent: Parser<Period> = map(
  sequence(
    either(
      onlyBefore(sequence(UNIT, either(cue("before|before that", -1), cue("after|after that", 1))), END),
      map(
        sequence(either(cue("previous|prior|preceding", -1), cue("following", 1)), UNIT),
        ([offset, unit]) => [unit, offset] as const,
      ),
    ),
    assume(({ lastPeriod }) => (lastPeriod ? [lastPeriod] : [])),
  ),
  ([[unit, offset], { from, to }]) =>
    from && same(periodAround(from, unit), { from, to }) ? periodAround(shift(from, offset, unit), unit) : undefined,
);

/** Parses "the same period last year", which counts from the last answer's period. */
const yearBefore: Parser<Period> = (input, at) => {
  const { from, to } = input.lastPeriod ?? {};
  const said = sequence(
    words("same"),
    either(UNIT, words("period|time")),
    words("last year|the year before|a year earlier"),
  );
  return from && to ? map(said, () => ({ from: shift(from, -1, "year"), to: shift(to, -1, "year") }))(input, at) : [];
};

const wholeYear: Parser<number> = either(
  after(optional(words("year|year of")), year),
  map(
    sequence(either(cue("this year|the year", 0), cue("last year", -1)), today),
    ([offset, day]) => Number.parseInt(day, 10) + offset,
  ),
);

const count = where(NUMBER, (value) => Number.isInteger(value) && value > 0 && value < MAX_PERIODS);

const saidDays = mention(({ days: found }) => found);

/** Parses a day or a run of days. "This year" may follow to say which is meant. */
const days: Parser<SaidPeriod> = either(
  saidDays,
  map(sequence(saidDays, words("this year"), today), ([{ next, ...day }, , now]) =>
    [day, next].find((each) => each?.from.slice(0, 4) === now.slice(0, 4)),
  ),
);

const period: Parser<SaidPeriod> = memoized(
  after(
    optional(words("the|all of")),
    either(
      days,
      calendar,
      adjacent,
      map(after(optional(words("year|year of")), year), (value) => periodAround(isoDay(value, 1, 1), "year")),
      map(sequence(partOfYear, optional(words("of|,|in")), wholeYear), ([part, , value]) => partOf(value, part)),
      map(sequence(optional(words("month of")), partOfYear, today), ([, part, day]) =>
        latestOf(partOf(Number.parseInt(day, 10), part), day),
      ),
      map(sequence(words("last"), partOfYear, today), ([, part, day]) => {
        const { from, to } = latestOf(
          partOf(Number.parseInt(day, 10), part),
          shift(periodAround(day, "month").from, -1, "day"),
        );
        return { from, to };
      }),
      map(sequence(wholeYear, words("in"), partOfYear), ([value, , part]) => partOf(value, part)),
      yearBefore,
      map(
        sequence(either(after(words("last|past|previous"), count), cue("past|the last", 1)), UNIT, today),
        ([back, unit, day]) => ({
          from: shift(day, -back, unit),
          to: shift(day, 1, "day"),
        }),
      ),
      map(sequence(after(words("next|coming"), count), UNIT, today), ([ahead, unit, day]) => ({
        from: day,
        to: shift(shift(day, ahead, unit), 1, "day"),
      })),
      map(sequence(count, UNIT, words("ago"), today), ([back, unit, , day]) =>
        periodAround(shift(day, -back, unit), unit),
      ),
      map(
        sequence(
          either(
            cue("ytd|year to date", "year"),
            cue("qtd|quarter to date", "quarter"),
            cue("mtd|month to date", "month"),
          ),
          today,
        ),
        ([unit, day]) => ({
          from: periodAround(day, unit).from,
          to: shift(day, 1, "day"),
        }),
      ),
    ),
  ),
);

function beyond(op: Comparison, { from, to }: SaidPeriod): Span {
  return op.startsWith(">") ? { from: op === ">" ? to : from } : { to: op === "<" ? from : to };
}

/** The span from one period to another. In "March to May 2024", the year applies to both. */
function joined(first: SaidPeriod, last: SaidPeriod, hasYear: boolean): Span | undefined {
  const from = hasYear ? first.from : latestOf(first, shift(last.to, -1, "day")).from;
  return from < last.to ? { from, to: last.to } : undefined;
}

const range: Parser<Span> = (input, at) =>
  after(optional(words("between|from")), period)(input, at).flatMap((first) => {
    const hasYear = input.tokens.slice(at, first.end).some(({ word }) => /\d{4}/.test(word));
    const rest = after(words(input.tokens[at]?.word === "between" ? "and|to|-" : "to|through|until|-"), period);
    return map(rest, (last) => joined(first.value, last, hasYear))(input, first.end);
  });

/** Parses a range of days such as "between 1 and 15 May", where the month applies to both. */
const daysOfMonth: Parser<Span> = map(sequence(words("between"), count, words("and"), days), ([, date, , last]) => {
  const from = shift(periodAround(last.from, "month").from, date - 1, "day");
  return from < last.to ? { from, to: last.to } : undefined;
});

/** A time as a question says it: "last month", "since March", "between 2019 and 2021", "over 30 days ago". */
export const span: Parser<Span> = memoized(
  either(
    after(
      optional(either(words("in|on|during|from|for|of|within"), notBefore(words("over"), NUMBER))),
      before(period, optional(words("'s|'"))),
    ),
    map(sequence(IN_TIME, optional(words("the start of|the beginning of")), period), ([op, , said]) =>
      beyond(op, said),
    ),
    map(
      before(after(words("since"), period), words("inclusive|, inclusive|including that day|, including that day")),
      ({ from }) => ({ from }),
    ),
    map(before(after(optional(words("from")), period), words("onwards|onward|on wards")), ({ from }) => ({ from })),
    map(
      sequence(
        optional(words("in|from")),
        period,
        either(cue("or later|and later|or after|or newer", ">="), cue("or earlier|or before|or older", "<=")),
      ),
      ([, said, op]) => beyond(op, said),
    ),
    map(sequence(words("more than|over"), count, UNIT, words("ago"), today), ([, back, unit, , day]) => ({
      to: shift(day, -back, unit),
    })),
    map(
      sequence(
        words("older than"),
        count,
        where(UNIT, (unit) => unit !== "year"),
        today,
      ),
      ([, back, unit, day]) => ({ to: shift(day, -back, unit) }),
    ),
    map(after(words("upcoming|future"), today), (day) => ({ from: day })),
    range,
    daysOfMonth,
  ),
);
