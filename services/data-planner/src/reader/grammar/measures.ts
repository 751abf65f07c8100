import { splitWords } from "@weir/search";
import { shift } from "../link/calendar.ts";
import { singular, wordSet } from "../link/word-forms.ts";
import { type AggregateFunction, fieldTerm, type Measure } from "../reading.ts";
import {
  type Field,
  hasWord,
  isAdditive,
  isDated,
  isKey,
  isMoney,
  isNumeric,
  isOrdered,
  isPeople,
  isQuantity,
  isText,
  moneyFieldOf,
  scoreOf,
  standsForMoney,
} from "../schema.ts";
import type { Bound, Extreme, Trade } from "./clause.ts";
import { boundOn } from "./column-tests.ts";
import { averageDays } from "./date-filters.ts";
import {
  AGGREGATE,
  AND,
  COPULA,
  DISTINCT,
  END,
  EXTREME,
  FREQUENT,
  MOST,
  NUMBER,
  RECENCY,
  SUPERLATIVE,
} from "./lexicon.ts";
import {
  determiners,
  entity,
  field,
  implied,
  impliedDate,
  metric,
  ownedField,
  participle,
  scaled,
  scaleVerb,
  spending,
  unlessNamed,
} from "./nouns.ts";
import {
  after,
  before,
  cue,
  either,
  map,
  memoized,
  notBefore,
  onlyBefore,
  optional,
  type Parser,
  penalized,
  sequence,
  upTo,
  where,
  words,
} from "./parser.ts";
import { reaches, today } from "./periods.ts";

const MAX_LISTED = 3;
const MAX_TOP = 1000;

function aggregate(fn: AggregateFunction, of: Field): Measure | undefined {
  const fits = fn === "min" || fn === "max" ? isOrdered(of) : isNumeric(of) && !isKey(of);
  return fits ? { kind: "aggregate", fn, field: of } : undefined;
}

/** Parses "invoice value", "payments" or "invoiced" as the table's only money column. */
export const worth = map(
  either(
    before(entity, words("value|amount|size")),
    where(entity, standsForMoney),
    where(participle, (of) => moneyFieldOf(of)?.words.includes("amount") === true),
  ),
  moneyFieldOf,
);

const quantity = memoized(either(ownedField, penalized(0.2, worth)));
const aggregated = after(optional(sequence(words("of"), determiners)), quantity);

/** Parses a list of aggregates: "the lowest and highest price and weight" is four. */
export const figures: Parser<readonly Measure[]> = either(
  map(
    sequence(
      AGGREGATE,
      upTo(MAX_LISTED, after(sequence(AND, optional(words("the"))), AGGREGATE)),
      aggregated,
      upTo(MAX_LISTED, after(AND, where(field, isQuantity))),
    ),
    ([fn, fns, first, others]) => {
      const measures = [first, ...others].flatMap((of) => [fn, ...fns].map((each) => aggregate(each, of)));
      return measures.every((measure) => measure !== undefined) ? measures : undefined;
    },
  ),
  penalized(
    0.1,
    map(
      after(words("total"), inPlural(where(entity, (things) => !standsForMoney(things)))),
      (things) => [{ kind: "count", entity: things }] as const,
    ),
  ),
  penalized(
    0.1,
    map(map(before(entity, words("total|totals")), moneyFieldOf), (of) =>
      of.words.includes("total") ? undefined : ([{ kind: "aggregate", fn: "sum", field: of }] as const),
    ),
  ),
  map(where(either(before(quantity, words("range")), after(words("range of"), quantity)), isQuantity), (of) =>
    (["min", "max"] as const).map((fn): Measure => ({ kind: "aggregate", fn, field: of })),
  ),
  map(after(optional(words("total")), either(metric, spending, averageDays)), (measure) => [measure]),
  map(
    sequence(RECENCY, where(ownedField, isDated)),
    ([latest, date]) => [{ kind: "aggregate", fn: latest ? "max" : "min", field: date }] as const,
  ),
);

const holdsWords = (of: Field): boolean =>
  isText(of) && /\p{L}/u.test(String(of.column.profile?.values[0]?.value ?? ""));

/** What can be counted for each group: the rows of a table, or the values of a column. */
const counted: Parser<Measure> = memoized(
  either(
    map(
      after(optional(either(DISTINCT, words("corresponding|associated"))), entity),
      (things): Measure => ({ kind: "count", entity: things }),
    ),
    map(
      either(after(DISTINCT, where(field, isText)), penalized(0.4, where(field, holdsWords))),
      (of): Measure => ({ kind: "aggregate", fn: "distinct", field: of }),
    ),
  ),
);

export const measure: Parser<Measure> = memoized(
  either(
    after(words("number of|count of|total number of|numbers of"), counted),
    before(counted, unlessNamed(words("count|counts"))),
    penalized(0.5, after(words("amount of"), counted)),
    map(figures, (found) => (found.length === 1 ? found[0] : undefined)),
  ),
);

/** Accepts only a plural noun. "The most deliveries" counts rows, but "the most gravel" is an amount. */
function inPlural<T>(parser: Parser<T>): Parser<T> {
  return (input, at) =>
    parser(input, at).filter(({ end }) => {
      // A table's name may end in a year or a code: "deliveries_2025".
      const word = (input.tokens[end - 1]?.word ?? "").replace(/[\d_-].*/, "");
      return singular(word) !== word || word === "staff";
    });
}

const QUANTITIES = wordSet("quantity qty unit");

export const trade: Parser<Trade> = map(
  implied((each) => isQuantity(each) && hasWord(each, QUANTITIES) && !isMoney(each) && each.words.length === 1),
  (sold) => {
    const parents = sold.entity.links.filter(({ child }) => child === sold.entity).map(({ parent }) => parent);
    const goods = parents.filter((parent) => parent.labels.length > 0 && !isPeople(parent));
    return { kind: "trade", quantity: sold, goods: goods.length === 1 ? goods[0] : undefined };
  },
);

const rankable = where(quantity, (of) => isOrdered(of) && (!isKey(of) || isDated(of)));
/** Whether "the most" makes sense for a column: it does for hours and seats, but not for a year or a code. */
const isCountable = (of: Field): boolean =>
  isAdditive(of) ||
  splitWords(of.column.name).some((word) => singular(word) !== word) ||
  of.words.some((word) => /^(?:num|number|no|count|stock)$/.test(word));
const howMany = where(NUMBER, (count) => Number.isInteger(count) && count > 0 && count <= MAX_TOP);

type Ranking = Omit<Extreme, "kind">;

const score = implied((each) => scoreOf(each.entity) === each);

const AGES = wordSet("age birth dob");

/** Parses a word of recency, with the date that it goes by. "Oldest" goes by age instead, in a table that has one. */
const recency: Parser<readonly [boolean, Field]> = (input, at) =>
  where(
    sequence(RECENCY, impliedDate),
    ([, date]) => input.tokens[at]?.word !== "oldest" || !date.entity.fields.some((each) => hasWord(each, AGES)),
  )(input, at);

/**
 * Parses "the first", "the last" and "the next" as a ranking by a table's date. If it has future dates, "the last"
 * ranks only past ones.
 */
const inTime: Parser<Ranking> = either(
  map(sequence(recency, today), ([[descending, date], day]): Ranking => {
    const to = shift(day, 1, "day");
    const among =
      descending && isDated(date) && reaches(date, to) ? ({ kind: "during", field: date, to } as const) : undefined;
    return { descending, by: fieldTerm(date), leads: true, among };
  }),
  map(
    sequence(onlyBefore(words("next"), entity), where(impliedDate, isDated), today),
    ([, date, from]): Ranking | undefined =>
      reaches(date, from)
        ? { descending: false, by: fieldTerm(date), leads: true, among: { kind: "during", field: date, from } }
        : undefined,
  ),
);

export const ranking: Parser<Ranking> = either(
  map(sequence(SUPERLATIVE, measure), ([descending, by]) => ({ descending, by })),
  map(sequence(MOST, inPlural(counted)), ([descending, by]) => ({ descending, by })),
  map(sequence(EXTREME, rankable), ([descending, of]) => ({
    descending,
    by: fieldTerm(of),
  })),
  map(sequence(MOST, where(rankable, isCountable)), ([descending, of]) => ({
    descending,
    by: fieldTerm(of),
    addsUp: true,
  })),
  map(sequence(RECENCY, where(ownedField, isDated)), ([descending, of]) => ({ descending, by: fieldTerm(of) })),
  map(before(SUPERLATIVE, FREQUENT), (descending): Ranking => ({ descending, by: "frequency", leads: true })),
  cue("busiest", { descending: true, by: "frequency", leads: true }),
  map(scaled("superlative"), ({ field: of, high }) => ({ descending: high, by: fieldTerm(of), leads: true })),
  penalized(0.05, inTime),
  penalized(
    0.15,
    map(sequence(either(cue("best|strongest", true), cue("worst|weakest", false)), score), ([descending, of]) => ({
      descending,
      by: fieldTerm(of),
      leads: true,
    })),
  ),
  map(
    sequence(either(cue("best selling|top selling|most sold", true), cue("worst selling|least sold", false)), trade),
    ([descending, sold]): Ranking => ({
      descending,
      by: { kind: "aggregate", fn: "sum", field: sold.quantity },
      leads: true,
    }),
  ),
);

/** "At least" and "at most" are bounds, and rank nothing. */
export const extreme: Parser<Ranking> = (input, at) =>
  words("at least|at most")(input, at - 1).length > 0 ? [] : anyExtreme(input, at);

const anyExtreme: Parser<Ranking> = either(
  map(sequence(optional(after(optional(words("top")), howMany)), ranking), ([count, rest]) => ({
    ...rest,
    count: count ?? undefined,
  })),
  map(
    sequence(
      notBefore(
        where(ranking, ({ leads }) => leads === true),
        words("one"),
      ),
      howMany,
    ),
    ([rest, count]) => ({ ...rest, count }),
  ),
  map(sequence(EXTREME, howMany, rankable), ([descending, count, of]) => ({ descending, count, by: fieldTerm(of) })),
  map(onlyBefore(howMany, inPlural(entity)), (count) => ({ descending: true, count, isCountOnly: true })),
  map(sequence(rankable, COPULA, determiners, SUPERLATIVE), ([of, , , descending]) => ({
    descending,
    by: fieldTerm(of),
  })),
  map(onlyBefore(sequence(where(field, isDated), RECENCY), END), ([date, descending]) => ({
    descending,
    by: fieldTerm(date),
  })),
  map(sequence(either(map(scaleVerb, fieldTerm), spending), determiners, MOST), ([by, , descending]) => ({
    descending,
    by,
  })),
  map(sequence(either(cue("top", true), cue("bottom", false)), optional(howMany)), ([descending, count]) => ({
    descending,
    count: count ?? undefined,
    leads: true,
  })),
  penalized(
    0.2,
    map(notBefore(SUPERLATIVE, sequence(words("of|number of"), determiners, entity)), (descending) => ({ descending })),
  ),
  map(either(MOST, before(SUPERLATIVE, words("number of"))), (descending): Ranking => ({ descending, by: "noun" })),
);

const money = before(after(optional(words("$|€|£")), NUMBER), optional(words("dollars|euros|pounds|usd|eur|gbp")));

export const bound: Parser<Omit<Bound, "kind">> = either(
  map(sequence(boundOn(NUMBER), counted), ([test, of]) => ({ ...test, measure: of })),
  penalized(
    0.45,
    map(sequence(NUMBER, counted), ([value, of]) => ({ op: "=", value, measure: of }) as const),
  ),
  map(boundOn(NUMBER), (test) => ({ ...test, measure: "noun" }) as const),
  map(after(words("multiple|several"), counted), (of) => ({ op: ">", value: 1, measure: of }) as const),
  map(sequence(measure, upTo(2, either(COPULA, words("of"))), notBefore(boundOn(money), field)), ([of, , test]) => ({
    ...test,
    measure: of,
  })),
  either(before(boundOn(NUMBER), words("times")), boundOn(either(cue("once", 1), cue("twice", 2)))),
);
