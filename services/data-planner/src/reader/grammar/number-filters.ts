import { isParticiple, singular } from "../link/word-forms.ts";
import { type Condition, not } from "../reading.ts";
import { type Field, isDated, isMoney, isNumeric, isOwnKey, isPeople, isQuantity } from "../schema.ts";
import { unitNamed, unitOf } from "../units.ts";
import { bare, type Filter, filter } from "./clause.ts";
import { amount, MAX_LISTED_VALUES, rangeTest } from "./column-tests.ts";
import { COMPARISON, MARKERS, NUMERAL } from "./lexicon.ts";
import { determiners, entity, implied, impliedDate, roleVerb } from "./nouns.ts";
import {
  after,
  andThen,
  assume,
  either,
  map,
  notBefore,
  optional,
  type Parser,
  penalized,
  sequence,
  token,
  upTo,
  where,
  words,
} from "./parser.ts";
import { during, MONTH, type Span, span, UNIT } from "./periods.ts";

/**
 * Parses the number in "book 12" or "#12" as the key of the table just named. After a plural, as in "books 2020", it is
 * not a key.
 */
export const numbered: Parser<Filter> = (input, at) => {
  const noun = input.tokens[at - 1]?.word ?? "";
  const named = input.entities.filter(({ end }) => end === at).map(({ value }) => value);
  const isMarked = input.tokens[at]?.kind === "id";
  const owners = named.length === 0 && isMarked ? input.scope : named;
  const id = either(
    after(
      optional(words("number|no|no .|id")),
      where(NUMERAL, (value) => /^\d+$/.test(String(value))),
    ),
    token(({ kind, value }) => (kind === "id" ? Number(value) : undefined)),
  );
  const ids = where(
    sequence(id, upTo(MAX_LISTED_VALUES, after(words("and|or|,"), id))),
    ([, others]) => isMarked || others.length > 0 || singular(noun) === noun,
  );
  const isNumber = ({ words: name, entity: { words: own } }: Field): boolean =>
    /^(?:number|no|num)$/.test(name.filter((word) => !own.includes(word)).join(" "));
  // A table may have a number that people use besides its key.
  const keys = owners.flatMap(({ fields }) =>
    fields.filter((each) => (isOwnKey(each) && isNumeric(each)) || isNumber(each)),
  );
  const holding = (key: Field): Parser<Filter> =>
    map(ids, (found) =>
      filter({ kind: "is", field: key, values: found.flat().map((each) => (isNumeric(key) ? each : String(each))) }),
    );
  return either(...keys.map(holding))(input, at);
};

const MAX_AGE = 120;

/**
 * Parses a comparison that names no column. The unit picks one: "over 800 EUR" tests money, and "under 5 kg" a weight.
 * With no unit, it tests the column that was tested last, an age or money.
 */
export const bareRange: Parser<Filter> = (input, at) => {
  const [said] = after(optional(either(COMPARISON, words("between"))), amount)(input, at);
  if (!said) return [];
  const isAge = (each: Field): boolean => each.words.includes("age") && Number(said.value.value) <= MAX_AGE;
  const isLikely = (each: Field): boolean => input.usedFields.includes(each) || (isAge(each) && isPeople(each.entity));
  const measured = implied(
    (each) =>
      isQuantity(each) && (isLikely(each) || isMoney(each) || isAge(each) || Boolean(each.column.unit ?? unitOf(each))),
  );
  const tests = andThen(measured, (subject) => map(rangeTest(subject), (condition) => ({ subject, condition })));
  return notBefore(tests, either(after(determiners, entity), MARKERS.count, MONTH, UNIT))(input, at).map(
    ({ value, end }) => {
      const hasUnit = input.tokens.slice(at, end).some(({ word }) => unitNamed(word) || singular(word) === "year");
      return { value: bare(filter(value.condition)), end, cost: isLikely(value.subject) ? 0 : hasUnit ? 0.1 : 0.3 };
    },
  );
};

/** For rows with a start and an end date, the condition that they overlap a period. */
function overlapping(start: Field, { from, to }: Span): Condition | undefined {
  const end =
    start.words.includes("start") && start.entity.fields.find((each) => isDated(each) && each.words.includes("end"));
  if (!end || !from || !to) return undefined;
  const goesOn: Condition = {
    kind: "any",
    of: [{ kind: "during", field: end, from }, not({ kind: "present", field: end })],
  };
  return { kind: "all", of: [{ kind: "during", field: start, to }, goesOn] };
}

const timeAlone = andThen(sequence(span, impliedDate), ([said, date]) =>
  map(
    either(
      during(date, said),
      assume(() => [overlapping(date, said)]),
    ),
    (condition) => condition && bare(filter(condition)),
  ),
);

/**
 * Parses a time that names no column. If the word before it names a date column, as "returned" may, that column is
 * used.
 */
export const bareTime: Parser<Filter> = (input, at) => {
  const start = /^(?:in|on|during)$/.test(input.tokens[at - 1]?.word ?? "") ? at - 1 : at;
  const isNamed = input.fields.some(({ end, value, cost }) => end === start && cost < 0.5 && isDated(value));
  const isId = input.tokens[at]?.kind === "number" && numbered(input, at).length > 0;
  // "Closed last week" is probably not about the creation date, if the table also has dates for later events.
  const status = input.values.find(({ end }) => end === start && isParticiple(input.tokens[start - 1]?.word ?? ""));
  // Nor is "who inspected it in May".
  const [role] = input.tokens.slice(0, at).flatMap((_, index) => roleVerb(input, index));
  const event = status?.value.field ?? role?.value;
  const mayBeLater = event?.entity.fields.some((each) => isDated(each) && each.column.profile?.nulls);
  return isId ? [] : penalized(isNamed || mayBeLater ? 0.6 : 0, timeAlone)(input, at);
};
