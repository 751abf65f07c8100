import { FUNCTION_WORDS, inflections } from "../link/word-forms.ts";
import { type Aggregate, type AggregateFunction, type Field, isNumeric } from "../query/query-tree.ts";
import type { Clause, Connective, Extreme, Measure, Threshold } from "./clause.ts";
import { bound, FILTER } from "./filters.ts";
import * as english from "./lexicon.ts";
import {
  determiners,
  entity,
  field,
  fullName,
  isDated,
  isKey,
  isOrdered,
  isQuantity,
  isText,
  ownedField,
  scaled,
} from "./nouns.ts";
import {
  after,
  before,
  cue,
  doubt,
  either,
  map,
  notBefore,
  optional,
  type Parser,
  sequence,
  token,
  upTo,
  where,
  words,
} from "./parser.ts";

const MAX_LISTED = 3;

const { AGGREGATE, ALSO, COPULA, DIRECTION, DISTINCT, FREQUENT, NUMBER, SORTED, SUPERLATIVE } = english;

function aggregate(fn: AggregateFunction, of: Field): Aggregate | undefined {
  const fits = fn === "min" || fn === "max" ? isOrdered(of) : isNumeric(of) && !isKey(of);
  return fits ? { kind: "aggregate", fn, field: of } : undefined;
}

const aggregated = after(optional(sequence(words("of"), determiners)), ownedField);

/** "the lowest and highest price and weight" is four terms. */
const aggregates: Parser<Clause> = map(
  sequence(
    AGGREGATE,
    upTo(MAX_LISTED, after(sequence(optional(ALSO), optional(words("the"))), AGGREGATE)),
    aggregated,
    upTo(MAX_LISTED, after(ALSO, where(field, isQuantity))),
  ),
  ([fn, fns, first, others]) => {
    const terms = [first, ...others].flatMap((of) => [fn, ...fns].map((each) => aggregate(each, of)));
    return terms.every((term) => term !== undefined) ? { kind: "aggregates", terms } : undefined;
  },
);

/** "The total of all invoices", where each has a column of that name, may be their sum. */
const grandTotal: Parser<Clause> = (input, at) =>
  words("total")(input, at).length === 0
    ? []
    : map(field, (of): Clause | undefined => {
        const sum = /^total$/i.test(of.column.name) ? aggregate("sum", of) : undefined;
        return sum && { kind: "aggregates", terms: [sum] };
      })(input, at);

/** What can be counted for each group: the rows of a table, or the values of a column. */
const counted: Parser<Measure> = either(
  map(after(optional(DISTINCT), entity), (table): Measure => ({ kind: "tally", table })),
  map(
    after(DISTINCT, where(field, isText)),
    (of): Measure => ({ kind: "aggregate", fn: "count", field: of, distinct: true }),
  ),
);

const groupMeasure: Parser<Measure> = either(
  after(words("number of|count of|total number of|numbers of"), counted),
  doubt(0.5, after(words("amount of"), counted)),
  map(sequence(AGGREGATE, aggregated), ([fn, of]) => aggregate(fn, of)),
);

const rowMeasure = map(ownedField, (of): Measure => ({ kind: "field", field: of }));

const isRankable = (of: Field): boolean => isOrdered(of) && (!isKey(of) || isDated(of));

const howMany = optional(where(NUMBER, (count) => Number.isInteger(count) && count > 0 && count < 1000));

type Ranking = Omit<Extreme, "kind" | "count">;

const ranking: Parser<Ranking> = either(
  map(sequence(SUPERLATIVE, groupMeasure), ([high, measure]) => ({ high, measure })),
  map(
    sequence(SUPERLATIVE, where(ownedField, isRankable)),
    ([high, of]): Ranking => ({ high, measure: { kind: "field", field: of } }),
  ),
  map(sequence(either(cue("most", true), cue("fewest|least", false)), counted), ([high, measure]) => ({
    high,
    measure,
  })),
  map(before(SUPERLATIVE, FREQUENT), (high): Ranking => ({ high, measure: { kind: "tally" }, adjective: true })),
  map(
    scaled("superlative"),
    ({ field: of, high }): Ranking => ({ high, measure: { kind: "field", field: of }, adjective: true }),
  ),
);

const extreme: Parser<Clause> = either(
  map(
    sequence(either(howMany, after(words("top"), howMany)), ranking),
    ([count, rest]): Extreme => ({ kind: "extreme", count, ...rest }),
  ),
  map(sequence(where(ownedField, isRankable), COPULA, determiners, SUPERLATIVE), ([of, , , high]): Extreme => {
    return { kind: "extreme", measure: { kind: "field", field: of }, high, count: null };
  }),
);

const timesBound = either(
  before(bound, words("times")),
  map(sequence(english.COMPARISON, either(cue("once", 1), cue("twice", 2))), ([op, value]) => ({ op, value })),
);

const threshold: Parser<Threshold> = map(
  either(
    map(sequence(bound, counted), ([test, measure]) => ({ ...test, measure })),
    map(sequence(groupMeasure, upTo(2, either(COPULA, words("of"))), bound), ([measure, , test]) => ({
      ...test,
      measure,
    })),
    map(timesBound, (test) => ({ ...test, measure: { kind: "tally" } as const })),
  ),
  // "At least one" only says that there is one, as "a" does.
  (parts) => (parts.op === ">=" && parts.value === 1 ? undefined : { kind: "threshold", ...parts }),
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

const sortKey = after(determiners, either(rowMeasure, groupMeasure, cue("count|frequency", { kind: "tally" })));
const sortKeys = map(sequence(sortKey, upTo(1, after(words("and|and then|, then"), sortKey))), ([key, more]) => [
  key,
  ...more,
]);
const sorted = before(SORTED, optional(words("them|the result|the results|it")));

const sort: Parser<Clause> = map(
  either(
    map(after(words("by"), sortKeys), (keys) => ({ keys, descending: null, afterTop: true })),
    map(sequence(sorted, words("by|of|according to|on"), optional(direction), sortKeys), ([, , descending, keys]) => ({
      keys,
      descending,
    })),
    map(sequence(optional(sorted), direction, words("by|of"), sortKeys), ([, descending, , keys]) => ({
      keys,
      descending,
    })),
    map(sequence(words("by"), sortKeys, direction), ([, keys, descending]) => ({ keys, descending })),
    map(sequence(optional(sorted), notBefore(direction, words("of|by"))), ([, descending]) => ({
      keys: [],
      descending,
    })),
  ),
  (parts) => ({ kind: "sort", ...parts }),
);

const VERB_FORMS = new Set(english.RELATING_VERBS.flatMap(inflections));
const verb = token(({ kind, text, capitals }) =>
  kind === "word" && !capitals && VERB_FORMS.has(text) ? text : undefined,
);

/** A word that is also a name in the catalog ("order", "release", "records") is more likely that name. */
function unlessNamed<T>(parser: Parser<T>): Parser<T> {
  return (input, at) => {
    const named = [...input.tables, ...input.fields].some(({ start, cost }) => start === at && cost < 0.2);
    const shadowed = named && at > 0 && !FUNCTION_WORDS.has(input.tokens[at]?.text ?? "");
    return doubt(shadowed ? 0.5 : 0, parser)(input, at);
  };
}

const connective = (kind: Connective, parser: Parser<unknown>): Parser<Clause> => map(parser, () => ({ kind }));

/** Every way to read one clause. */
export const CLAUSE: Parser<Clause> = either(
  map(entity, (table): Clause => ({ kind: "entity", table })),
  map(field, (named): Clause => ({ kind: "field", field: named })),
  doubt(
    0.3,
    map(fullName, ([first, second]): Clause | undefined => first && { kind: "field", field: first, second }),
  ),
  aggregates,
  grandTotal,
  FILTER,
  extreme,
  threshold,
  sort,
  map(after(words("top"), howMany), (count): Clause | undefined => (count ? { kind: "top", count } : undefined)),
  connective("count", english.COUNT),
  connective("distinct", DISTINCT),
  connective("each", english.EACH),
  connective("everything", english.EVERYTHING),
  connective("also", either(ALSO, words("but"))),
  connective("or", words("or")),
  connective("both", words("both")),
  connective("not", english.NEGATION),
  connective("stop", words(".|?|!|;")),
  connective("possessive", words("'s")),
  connective("of", words("of|for")),
  connective("which", words("which|who")),
  connective("by", words("by")),
  connective("preposition", english.PREPOSITION),
  connective("relative", words("that|whose|whom|where")),
  connective(
    "filler",
    either(
      where(english.DETERMINER, (word) => word !== "that"),
      COPULA,
      unlessNamed(english.FILLER),
      words("either"),
    ),
  ),
  connective("request", unlessNamed(english.REQUEST)),
  doubt(0.05, connective("verb", unlessNamed(verb))),
);
