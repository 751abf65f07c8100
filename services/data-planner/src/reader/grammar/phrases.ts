import { isAmount, perUnitOf, unitOf } from "../amounts.ts";
import { countOf } from "../reading.ts";
import { flagValues, isDated, isStaff, isStatus } from "../schema.ts";
import { unitNamed } from "../units.ts";
import { COLUMN_TEST } from "./column-tests.ts";
import { LIMITS, PER } from "./comparisons.ts";
import { DATE_TEST } from "./date-tests.ts";
import { HIERARCHY } from "./hierarchy.ts";
import { AGGREGATE, DIRECTION, END, MARKERS, type Marker, NUMERAL, ORDINAL, PAUSE } from "./lexicon.ts";
import { column, determiners, entity, field, implied, metric, table, unlessNamed } from "./names.ts";
import {
  after,
  andThen,
  assume,
  before,
  cue,
  either,
  guessing,
  map,
  notBefore,
  onlyBefore,
  optional,
  type Parser,
  sequence,
  token,
  where,
  words,
} from "./parser.ts";
import { span, UNIT } from "./periods.ts";
import type { Phrase } from "./phrase.ts";
import { BOUND, RANKING, TRADE } from "./rankings.ts";
import { SCALE_COLUMN } from "./scales.ts";
import { SMALL_TALK } from "./small-talk.ts";
import { storedValues, VALUE_TEST } from "./value-tests.ts";

/** A yes-or-no column is more often tested than asked for. */
const columns: Parser<Phrase> = (input, at) =>
  column(input, at).map((match) =>
    flagValues(match.value.fields[0]) ? { ...match, guesses: [...match.guesses, "secondChoice"] } : match,
  );

const regularly = either(
  cue("daily|day by day", "day"),
  cue("weekly|week by week", "week"),
  cue("monthly|month by month|month on month|month over month", "month"),
  cue("quarterly|quarter by quarter", "quarter"),
  cue("yearly|annually|year by year|year on year|year over year", "year"),
);

const period: Parser<Phrase> = unlessNamed(
  either(
    map(UNIT, (unit) => ({ kind: "period", unit }) as const),
    map(regularly, (unit) => ({ kind: "period", unit, isEach: true }) as const),
  ),
);

const direction: Parser<Phrase> = map(
  sequence(
    optional(words("in|in the|in an|in a|from")),
    DIRECTION,
    optional(words("alphabetical|alphabetic")),
    optional(words("order")),
  ),
  ([, descending]) => ({ kind: "direction", descending }),
);

/** Parses "an hour" or "in minutes", for a column that is charged by or measured in that unit. */
const unitOfColumn: Parser<Phrase> = map(
  either(
    andThen(PER, (per) => implied((each) => perUnitOf(each) === per)),
    andThen(
      after(
        words("in"),
        token(({ word }) => unitNamed(word)),
      ),
      (unit) =>
        implied(
          (each) => isAmount(each) && unitOf(each)?.dimension === unit.dimension && unitOf(each)?.size === unit.size,
        ),
    ),
  ),
  (measured) => ({ kind: "mention", field: measured }),
);

/** Parses "going by the due date", which says what a time is about. */
const datedBy: Parser<Phrase> = map(
  after(sequence(words("going by|, going by|, based on|, by|( by|dated by"), determiners), where(field, isDated)),
  (date) => ({ kind: "mention", field: date }),
);

const unrestricted: Parser<Phrase> = either(
  map(
    either(
      after(
        words(
          "of any|in any|with any|whatever the|whatever their|whichever|regardless of|regardless of the|no matter the|, any|, all|across all",
        ),
        field,
      ),
      map(
        after(
          sequence(words("including|, including|incl|incl .|counting|, counting"), determiners),
          before(storedValues, optional(words("ones"))),
        ),
        ({ condition }) => condition.field,
      ),
      after(words("any"), where(field, isStatus)),
      map(after(words(","), before(storedValues, words("included|ones included"))), ({ condition }) => condition.field),
    ),
    (lifted) => ({ kind: "unrestricted", field: lifted }) as const,
  ),
  cue("all time|of all time|all years|all dates|any time|lifetime|since the start|since the beginning", {
    kind: "unrestricted",
  }),
  map(onlyBefore(after(words(", all"), entity), PAUSE), () => ({ kind: "overall" }) as const),
);

/** Parses "instead of" with what it replaces, which the last answer already says. */
const insteadOf = after(
  sequence(words("instead of|rather than"), determiners, optional(words("by"))),
  either(MARKERS.count, AGGREGATE, column, table, storedValues, span, UNIT),
);

const markers = Object.entries(MARKERS).map(([kind, parser]) =>
  map(
    kind === "rate" ? parser : unlessNamed<unknown>(parser, kind !== "verb" && kind !== "stative"),
    (): Phrase => ({ kind: kind as Marker }),
  ),
);

/** Parses one phrase, in every possible way. */
export const PHRASE: Parser<Phrase> = either<Parser<Phrase>[]>(
  table,
  guessing(
    "generic",
    map(sequence(table, words("entry|entries|record|records|row|rows")), ([named, noun]) =>
      named.form === "singular" ? { ...named, form: noun.endsWith("s") ? "plural" : "singular" } : undefined,
    ),
  ),
  columns,
  SCALE_COLUMN,
  map(metric, (named) => ({ kind: "measure", measure: { kind: "metric", ...named } })),
  map(
    after(
      words("headcount|head count"),
      assume(({ scope }) => scope.filter(isStaff)),
    ),
    (staff) => ({ kind: "measure", measure: countOf(staff) }),
  ),
  period,
  VALUE_TEST,
  COLUMN_TEST,
  DATE_TEST,
  HIERARCHY,
  map(span, (said) => ({ kind: "time", span: said })),
  map(notBefore(LIMITS, entity), (range) => ({ kind: "amount", range })),
  RANKING,
  BOUND,
  TRADE,
  map(AGGREGATE, (fn) => ({ kind: "aggregate", fn })),
  direction,
  unitOfColumn,
  datedBy,
  unrestricted,
  map(insteadOf, () => ({ kind: "again" })),
  map(before(either(ORDINAL, cue("last", -1)), either(words("one|row|result"), END)), (position) => ({
    kind: "position",
    position,
  })),
  guessing(
    "slight",
    map(
      notBefore(
        either(
          NUMERAL,
          token(({ kind, value }) => (kind === "id" ? Number(value) : undefined)),
        ),
        entity,
      ),
      (value) => ({ kind: "number", value }),
    ),
  ),
  SMALL_TALK,
  ...markers,
);
