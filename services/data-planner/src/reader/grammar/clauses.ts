import { type Attribute, fieldTerm, type Term } from "../reading.ts";
import { flagValues, isDated, perUnitOf } from "../schema.ts";
import type { By, Clause, Marker } from "./clause.ts";
import { DATE_FILTER } from "./date-filters.ts";
import { FILTER } from "./filters.ts";
import { HIERARCHY } from "./hierarchy.ts";
import { AGGREGATE, DIRECTION, DISTINCT, END, MARKERS, NUMERAL, SORTED, TRADING } from "./lexicon.ts";
import { bound, extreme, figures, measure, ranking, trade, worth } from "./measures.ts";
import {
  determiners,
  entity,
  field,
  fullName,
  implied,
  impliedDate,
  ownedField,
  perUnit,
  place,
  roleVerb,
  scaleQuestion,
  scaleVerb,
  unlessNamed,
} from "./nouns.ts";
import {
  after,
  andThen,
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
  token,
  upTo,
  where,
  words,
} from "./parser.ts";
import { span, UNIT } from "./periods.ts";

const period: Parser<Attribute> = either(
  map(sequence(UNIT, impliedDate), ([unit, date]) =>
    isDated(date) ? ({ kind: "period", field: date, unit } as const) : undefined,
  ),
  map(sequence(where(field, isDated), UNIT), ([date, unit]) => ({ kind: "period", field: date, unit }) as const),
);

/** Parses a unit of time that is asked for: "which month", or the "month" of "the busiest month". */
const askedPeriod: Parser<Attribute> = (input, at) =>
  (input.tokens[at - 1]?.word === "busiest" ? period : after(words("which|what|in which|in what"), period))(input, at);

const attribute: Parser<Attribute> = memoized(
  either(
    map(ownedField, fieldTerm),
    map(entity, (things): Attribute => ({ kind: "things", entity: things })),
    penalized(0.1, period),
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
  penalized(0.1, cue("each|each one|each of them|each of those|each of these", [])),
  after(sequence(words("for|in|of|across"), determiners, DISTINCT), listOf(attribute)),
  andThen(
    unlessNamed(
      either(
        cue("daily", "day"),
        cue("weekly", "week"),
        cue("monthly", "month"),
        cue("quarterly", "quarter"),
        cue("yearly", "year"),
      ),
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

const keys = listOf(
  after(determiners, either<Parser<Term>[]>(attribute, measure, penalized(0.3, map(worth, fieldTerm)))),
);
const sorted = before(SORTED, optional(words("them|the result|the results|it")));

const by: Parser<Omit<By, "kind">> = either(
  map(after(words("by|down by|in terms of"), keys), (terms) => ({ terms, sorts: false })),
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

const position = before(
  either(
    token(({ kind, value }) => (kind === "ordinal" ? Number(value) : undefined)),
    cue("last", -1),
  ),
  either(words("one|row|result"), END),
);

const markers = Object.entries(MARKERS).map(([kind, parser]) =>
  map(unlessNamed(parser), (): Clause => ({ kind: kind as Marker })),
);

/** Parses one clause, in every possible way. */
export const CLAUSE: Parser<Clause> = (input, at) => {
  const [mark, quantifier] = [input.tokens[at - 2]?.word, input.tokens[at - 1]?.word];
  // "Of any colour" and a trailing ", all trips" lift a restriction. They do not ask to see colours or trips.
  const liftsRestriction = (kind: Clause["kind"]): boolean =>
    (kind === "field" && quantifier === "any" && at > 1) ||
    ((kind === "field" || kind === "things") && mark === "," && (quantifier === "any" || quantifier === "all"));
  return anyClause(input, at).filter(({ value }) => !liftsRestriction(value.kind));
};

const anyClause: Parser<Clause> = either<Parser<Clause>[]>(
  map(
    either(
      entity,
      after(
        words("new"),
        onlyBefore(
          entity,
          after(
            upTo(
              3,
              token(() => true),
            ),
            span,
          ),
        ),
      ),
    ),
    (things) => ({ kind: "things", entity: things }),
  ),
  map(
    either(
      penalized((named) => (flagValues(named) ? 0.3 : 0), field),
      scaleQuestion,
      scaleVerb,
      place,
    ),
    (named) => ({ kind: "field", fields: [named] }),
  ),
  map(fullName, ([first, ...others]) => first && { kind: "field", fields: [first, ...others] }),
  map(figures, (measures) => ({ kind: "figure", measures })),
  FILTER,
  DATE_FILTER,
  HIERARCHY,
  map(extreme, (parts) => ({ kind: "extreme", ...parts })),
  // "At least one" is not a threshold: it only says that one exists, as "a" does.
  map(bound, (parts) => (parts.op === ">=" && parts.value === 1 ? undefined : { kind: "bound", ...parts })),
  map(each, (attributes) => ({ kind: "each", attributes })),
  map(by, (parts) => ({ kind: "by", ...parts })),
  after(either(TRADING, words("ordered")), trade),
  andThen(
    implied((each) => perUnitOf(each) !== undefined),
    (of) => map(perUnit(of), () => ({ kind: "perUnit", field: of }) as const),
  ),
  map(roleVerb, (through) => ({ kind: "verb", through })),
  map(notBefore(TRADING, trade), () => ({ kind: "verb" })),
  map(askedPeriod, (attribute) => ({ kind: "period", attribute })),
  penalized(
    0.3,
    map(AGGREGATE, (fn) => ({ kind: "function", fn })),
  ),
  map(position, (nth) => ({ kind: "position", position: nth })),
  penalized(
    0.1,
    map(
      either(
        notBefore(NUMERAL, entity),
        token(({ kind, value }) => (kind === "id" ? Number(value) : undefined)),
      ),
      (value) => ({ kind: "number", value }),
    ),
  ),
  ...markers,
);
