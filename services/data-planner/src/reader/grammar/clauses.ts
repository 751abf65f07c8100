import { isStopWord } from "@weir/search";
import { covers, type Mention } from "../link/mention.ts";
import { singular, wordSet } from "../link/word-forms.ts";
import { type AggregateFunction, type Attribute, fieldTerm, type Measure, type Term } from "../reading.ts";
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
  isQuantity, isText, standsForMoney, worthOf,
} from "../schema.ts";
import type { Bound, By, Clause, Extreme, Marker, Trade } from "./clause.ts";
import { boundOn, FILTER } from "./filters.ts";
import { HIERARCHY } from "./hierarchy.ts";
import * as english from "./lexicon.ts";
import {
  determiners,
  entity,
  field,
  fullName,
  implied,
  impliedDate,
  metric,
  ownedField, place, scaled,
  scaleQuestion,
  scaleVerb,
  spending,
} from "./nouns.ts";
import {
  after,
  andThen,
  before,
  cue,
  doubt,
  either,
  map,
  memoized,
  notBefore, onlyBefore, optional,
  type Parser,
  sequence,
  token,
  upTo,
  where,
  words,
} from "./parser.ts";
import { span, UNIT } from "./periods.ts";

const MAX_LISTED = 3;
const MAX_TOP = 1000;

const { AGGREGATE, AND, COPULA, DIRECTION, DISTINCT, FREQUENT, MOST, NUMBER, RECENCY, SORTED, SUPERLATIVE } = english;

function aggregate(fn: AggregateFunction, of: Field): Measure | undefined {
  const fits = fn === "min" || fn === "max" ? isOrdered(of) : isNumeric(of) && !isKey(of);
  return fits ? { kind: "aggregate", fn, field: of } : undefined;
}

/** "invoice value" is the one amount of money that an invoice has, and so are "payments". */
const worth = map(either(before(entity, words("value|amount|size")), where(entity, standsForMoney)), worthOf);

const quantity = memoized(either(ownedField, doubt(0.3, worth)));
const aggregated = after(optional(sequence(words("of"), determiners)), quantity);

/** "the lowest and highest price and weight" is four figures. */
const figures: Parser<readonly Measure[]> = either(
  map(
    sequence(
      AGGREGATE,
      upTo(MAX_LISTED, after(sequence(optional(AND), optional(words("the"))), AGGREGATE)),
      aggregated,
      upTo(MAX_LISTED, after(AND, where(field, isQuantity))),
    ),
    ([fn, fns, first, others]) => {
      const measures = [first, ...others].flatMap((of) => [fn, ...fns].map((each) => aggregate(each, of)));
      return measures.every((measure) => measure !== undefined) ? measures : undefined;
    },
  ),
  doubt(0.1, map(after(words("total"), where(entity, (things) => !standsForMoney(things))), (things) => [{ kind: "count", entity: things }] as const)),
map(after(optional(words("total")), either(metric, spending)), (measure) => [measure]),
  map(
    sequence(RECENCY, where(ownedField, isDated)),
    ([latest, date]) => [{ kind: "aggregate", fn: latest ? "max" : "min", field: date }] as const,
  ),
);

const holdsWords = (of: Field): boolean => isText(of) && /\p{L}/u.test(String(of.column.profile?.values[0]?.value ?? ""));

/** What can be counted for each group: the rows of a table, or the values of a column. */
const counted: Parser<Measure> = memoized(
  either(
    map(after(optional(either(DISTINCT, words("corresponding|associated"))), entity), (things): Measure => ({ kind: "count", entity: things })),
    map(
      either(after(DISTINCT, where(field, isText)), doubt(0.4, where(field, holdsWords))),
      (of): Measure => ({ kind: "aggregate", fn: "distinct", field: of }),
    ),
  ),
);

const measure: Parser<Measure> = memoized(
  either(
    after(words("number of|count of|total number of|numbers of"), counted),
    before(counted, unlessNamed(words("count|counts"))),
    doubt(0.5, after(words("amount of"), counted)),
    map(figures, (found) => (found.length === 1 ? found[0] : undefined)),
  ),
);

const QUANTITIES = wordSet("quantity qty unit");

const trade: Parser<Trade> = map(
  implied((each) => isQuantity(each) && hasWord(each, QUANTITIES) && !isMoney(each) && each.words.length === 1),
  (sold) => {
    const parents = sold.entity.links.filter(({ child }) => child === sold.entity).map(({ parent }) => parent);
    const goods = parents.filter((parent) => parent.labels.length > 0 && !isPeople(parent));
    return { kind: "trade", quantity: sold, goods: goods.length === 1 ? goods[0] : undefined };
  },
);

const rankable = where(quantity, (of) => isOrdered(of) && (!isKey(of) || isDated(of)));
/** "The most" suits hours and seats, and not a year or a code. */
const isCountable = (of: Field): boolean =>
  isAdditive(of) ||
  singular(of.column.name) !== of.column.name ||
  of.words.some((word) => /^(?:num|number|no|count|stock)$/.test(word));
const howMany = where(NUMBER, (count) => Number.isInteger(count) && count > 0 && count <= MAX_TOP);

type Ranking = Omit<Extreme, "kind">;

const ranking: Parser<Ranking> = either(
  map(sequence(SUPERLATIVE, measure), ([descending, by]) => ({ descending, by })),
  map(sequence(MOST, counted), ([descending, by]) => ({ descending, by })),
  map(sequence(english.EXTREME, rankable), ([descending, of]) => ({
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
  map(scaled("superlative"), ({ field: of, high }) => ({ descending: high, by: fieldTerm(of), leads: true })),
  doubt(
    0.2,
    map(sequence(RECENCY, impliedDate), ([descending, date]) => ({ descending, by: fieldTerm(date), leads: true })),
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

const extreme: Parser<Ranking> = either(
  map(sequence(optional(after(optional(words("top")), howMany)), ranking), ([count, rest]) => ({
    ...rest,
    count: count ?? undefined,
  })),
  map(sequence(RECENCY, howMany, impliedDate), ([descending, count, date]) => ({
    descending,
    count,
    by: fieldTerm(date),
    leads: true,
  })),
  map(sequence(rankable, COPULA, determiners, SUPERLATIVE), ([of, , , descending]) => ({
    descending,
    by: fieldTerm(of),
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
  doubt(
    0.2,
    map(SUPERLATIVE, (descending) => ({ descending })),
  ),
  map(either(MOST, before(SUPERLATIVE, words("number of"))), (descending): Ranking => ({ descending, by: "noun" })),
);

const money = before(after(optional(words("$|€|£")), NUMBER), optional(words("dollars|euros|pounds|usd|eur|gbp")));

const bound: Parser<Omit<Bound, "kind">> = either(
  map(sequence(boundOn(NUMBER), counted), ([test, of]) => ({ ...test, measure: of })),
  doubt(0.45, map(sequence(NUMBER, counted), ([value, of]) => ({ op: "=", value, measure: of }) as const),
  ),
  map(boundOn(NUMBER), (test) => ({ ...test, measure: "noun" }) as const),
  map(after(words("multiple|several"), counted), (of) => ({ op: ">", value: 1, measure: of }) as const),
  map(sequence(measure, upTo(2, either(COPULA, words("of"))), boundOn(money)), ([of, , test]) => ({
    ...test,
    measure: of,
  })),
  either(before(boundOn(NUMBER), words("times")), boundOn(either(cue("once", 1), cue("twice", 2)))),
);

const period: Parser<Attribute> = either(
  map(sequence(UNIT, impliedDate), ([unit, date]) =>
    isDated(date) ? ({ kind: "period", field: date, unit } as const) : undefined,
  ),
  map(sequence(where(field, isDated), UNIT), ([date, unit]) => ({ kind: "period", field: date, unit }) as const),
);

const attribute: Parser<Attribute> = memoized(
  either(
    map(ownedField, fieldTerm),
    map(entity, (things): Attribute => ({ kind: "things", entity: things })),
    doubt(0.1, period),
  ),
);

const listOf = <T>(item: Parser<T>): Parser<T[]> =>
  map(sequence(item, upTo(1, after(words("and|and then|, then|then|and by|then by"), item))), ([first, more]) => [
    first,
    ...more,
  ]);

const each: Parser<readonly Attribute[]> = either(
  after(
    sequence(words("each|every|per|each of the|group by|grouped by|broken down by|split by"), optional(DISTINCT)),
    listOf(attribute),
  ),
  doubt(0.1, cue("each|each one|each of them|each of those|each of these", [])),
  after(sequence(words("for|in|of|across"), determiners, DISTINCT), listOf(attribute)),
  andThen(
    either(
      cue("daily", "day"),
      cue("weekly", "week"),
      cue("monthly", "month"),
      cue("quarterly", "quarter"),
      cue("yearly", "year"),
    ),
    (unit) => map(where(impliedDate, isDated), (date) => [{ kind: "period", field: date, unit }] as const),
  ),
);

const direction = map(
  sequence(
    optional(words("in|in the|in an|in a|by")),
    DIRECTION,
    optional(words("alphabetical|alphabetic")),
    optional(words("order")),
  ),
  ([, descending]) => descending,
);

const keys = listOf(after(determiners, either<Parser<Term>[]>(attribute, measure, doubt(0.3, map(worth, fieldTerm)))));
const sorted = before(SORTED, optional(words("them|the result|the results|it")));

const by: Parser<Omit<By, "kind">> = either(
  map(after(words("by|in terms of"), keys), (terms) => ({ terms, sorts: false })),
  map(sequence(sorted, words("by|of|according to|on"), optional(direction), keys), ([, , descending, terms]) => ({
    terms,
    sorts: true,
    descending: descending ?? undefined,
  })),
  map(sequence(optional(sorted), direction, words("by|of"), keys), ([, descending, , terms]) => ({
    terms,
    sorts: true,
    descending,
  })),
  map(sequence(optional(sorted), notBefore(direction, words("of|by"))), ([, descending]) => ({
    terms: [],
    sorts: true,
    descending,
  })),
  map(before(ranking, words("first")), ({ by: key, descending }) =>
    typeof key === "object" ? { terms: [key], sorts: true, descending } : undefined,
  ),
);

const END: Parser<unknown> = (input, at) => (at >= input.tokens.length ? [{ value: null, end: at, cost: 0 }] : english.MARKERS.stop(input, at));

const position = before(
  either(
    token(({ kind, value }) => (kind === "ordinal" ? Number(value) : undefined)),
    cue("last", -1),
  ),
  either(words("one|row|result"), END),
);

/** A word that is also a name in the catalog ("order", "release", "records"), or part of one, is more likely that. */
function unlessNamed<T>(parser: Parser<T>): Parser<T> {
  return (input, at) =>
    parser(input, at).map((match) => {
      const head = input.tokens.findIndex(({ word }, index) => index >= at && index < match.end && !isStopWord(word));
const shadows = (name: Mention<unknown>): boolean => name.cost < 0.3 && covers(name, head);
      
      const isNamed = at > 0 && [input.entities, input.fields, input.values].some((names) => names.some(shadows));
      return isNamed ? { ...match, cost: match.cost + 0.45 } : match;
    });
}

const markers = Object.entries(english.MARKERS).map(([kind, parser]) =>
  map(unlessNamed(parser), (): Clause => ({ kind: kind as Marker })),
);

/** Every way to read one clause. */
export const CLAUSE: Parser<Clause> = either<Parser<Clause>[]>(
  map(either(entity, after(words("new"), onlyBefore(entity, after(upTo(3, token(() => true)), span)))), (things) => ({ kind: "things", entity: things })),
  map(either(doubt((named) => (named.column.type === "boolean" ? 0.3 : 0), field), scaleQuestion, scaleVerb, place), (named) => ({ kind: "field", fields: [named] })),
  map(fullName, ([first, ...others]) => first && { kind: "field", fields: [first, ...others] }),
  map(figures, (measures) => ({ kind: "figure", measures })),
  FILTER,
HIERARCHY,
map(extreme, (parts) => ({ kind: "extreme", ...parts })),
  // "At least one" only says that there is one, as "a" does.
  map(bound, (parts) => (parts.op === ">=" && parts.value === 1 ? undefined : { kind: "bound", ...parts })),
  map(each, (attributes) => ({ kind: "each", attributes })),
  map(by, (parts) => ({ kind: "by", ...parts })),
  after(either(english.TRADING, words("ordered")), trade),
  map(notBefore(english.TRADING, trade), () => ({ kind: "verb" })),
map(after(words("which|what|in which|in what"), period), (attribute) => ({ kind: "period", attribute })),
  doubt(
    0.3,
    map(AGGREGATE, (fn) => ({ kind: "function", fn })),
  ),
  map(position, (nth) => ({ kind: "position", position: nth })),
  doubt(
    0.1,
    map(
      either(
        notBefore(english.NUMERAL, entity), token(({ kind, value }) => (kind === "id" ? Number(value) : undefined)),
      ),
      (value) => ({ kind: "number", value }),
    ),
  ),
  ...markers,
);
