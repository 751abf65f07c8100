import { isStopWord } from "@weir/search";
import type { Linked } from "../link/link-question.ts";
import { covers, type Mention } from "../link/mention.ts";
import { isParticiple, root, wordSet } from "../link/word-forms.ts";
import type { Measure } from "../reading.ts";
import {
  datesOf,
  type Entity,
  type Field,
  fieldNamed,
  hasWord,
  holdsYears,
  isAdditive,
  isDated,
  isLabel,
  isOrdered,
  isPeople,
  isQuantity,
  isTariff,
  isText,
  moneyFieldOf,
  perUnitOf,
} from "../schema.ts";
import { DETERMINER, DISTINCT, POSSESSIVE, SCALES, type Scale, verbs } from "./lexicon.ts";
import {
  after,
  andThen,
  assume,
  before,
  either,
  map,
  memoized,
  mention,
  optional,
  type Parser,
  penalized,
  sequence,
  token,
  upTo,
  where,
  words,
} from "./parser.ts";
import { span } from "./periods.ts";

export const determiners = memoized(upTo(2, either(DETERMINER, POSSESSIVE)));

/** Parses a table's name. It is penalized inside a longer value, such as "in repair". */
export const entity = memoized(
  mention(({ entities, values }) =>
    entities.map((name) => {
      const isWithin = values.some(({ start, end, cost }) => cost < 0.2 && start < name.start && name.end <= end);
      return isWithin ? { ...name, cost: name.cost + 0.7 } : name;
    }),
  ),
);

const column = memoized(mention(({ fields }) => fields));

/** Parses a table's name as a past participle: "invoiced" for invoices. */
export const participle: Parser<Entity> = (input, at) =>
  isParticiple(input.tokens[at]?.word ?? "")
    ? input.scope
        .filter(({ words: name }) => root(name.at(-1) ?? "") === root(input.tokens[at]?.word ?? ""))
        .map((value) => ({ value, end: at + 1, cost: 0.05 }))
    : [];

/** Parses a verb for what the people of a table do, such as "drives", and yields each key that refers to them. */
export const roleVerb: Parser<Field> = andThen(
  token(({ word }) => (isStopWord(word) ? undefined : root(word))),
  (verb) =>
    assume(({ scope }) =>
      scope
        .flatMap(({ links }) => links)
        .filter(({ child, parent }) => child !== parent && isPeople(parent))
        .flatMap(({ parent, on }) =>
          on.flatMap(({ child }) =>
            [parent.words.at(-1), child.words[0]].some(
              (noun = "") => /[eo]r$/.test(noun) && root(`${noun.slice(0, -2)}ed`) === verb,
            )
              ? [child]
              : [],
          ),
        ),
    ),
);

/** Parses "per hour" or "an hour", for a column that is charged by that unit. */
export const perUnit = (of: Field): Parser<unknown> =>
  after(
    words("per|a|an|/|by the"),
    token(({ word }) => word === perUnitOf(of) || undefined),
  );

/** A column, with the words that people put around one: "number of seats", "name of the director". */
export const field: Parser<Field> = memoized(
  either(
    column,
    map(sequence(where(column, isQuantity), participle), ([of, owner]) => (of.entity === owner ? of : undefined)),
    penalized(0.1, before(where(column, isDated), words("date|dates"))),
    penalized(0.05, after(words("number of|amount of|numbers of|value of"), where(column, isQuantity))),
    penalized(0.15, before(where(column, isQuantity), words("value|values|amount|number|level|levels|size"))),
    penalized(
      0.25,
      before(where(column, isText), words("name|names|title|titles|type|types|number|numbers|address|addresses")),
    ),
    penalized(
      0.25,
      andThen(
        sequence(words("name of|names of|kinds of|types of|kind of|type of"), determiners, optional(DISTINCT)),
        ([noun]) => where(column, (each) => isText(each) && (noun.startsWith("name") || !isLabel(each))),
      ),
    ),
  ),
);

/** Like `field`, but optionally after the table's name. */
export const ownedField: Parser<Field> = memoized(
  either(
    field,
    map(sequence(entity, optional(words("'s|'")), field), ([owner, , owned]) =>
      owned.entity === owner ? owned : undefined,
    ),
  ),
);

/** Parses "name" or "full name", for a table that stores the name in two columns. */
export const fullName: Parser<readonly Field[]> = after(
  either(penalized(0.2, words("name|names")), words("full name|full names|first and last name|first and last names")),
  assume(({ scope }) => scope.map(({ labels }) => labels).filter((labels) => labels.length > 1)),
);

/**
 * Yields each field in scope that `accept` allows, consuming nothing. It is for words that imply a field without naming
 * it.
 */
export function implied(accept: (field: Field) => boolean): Parser<Field> {
  return assume(({ scope }) => scope.flatMap(({ fields }) => fields).filter(accept));
}

/**
 * The date columns named by a verb that is not next to the time: "resolved by Ada yesterday", "did Ada pay us in May".
 */
function datesNamed(input: Linked): Field[] {
  const byParticiple = input.fields
    .filter(({ start, end, cost }) => end === start + 1 && cost <= 0.3 && isParticiple(input.tokens[start]?.word ?? ""))
    .flatMap(({ value, end }) => (isDated(value) && span(input, end).length === 0 ? [value] : []));
  const byVerb = input.values.flatMap(({ value: { field: status, values, isDerived } }) =>
    status.entity.fields.filter(
      (each) => isDerived && isDated(each) && each.words[0] === String(values[0]).toLowerCase(),
    ),
  );
  return [...byParticiple, ...byVerb];
}

/**
 * Yields each table's date column, for a time that names none. A table of people costs more, unless the question says
 * "new".
 */
export const impliedDate: Parser<Field> = memoized((input, at) => {
  const { scope, metrics, usedFields, tokens } = input;
  const named = datesNamed(input);
  const isNew = tokens.some(({ word }) => word === "new");
  return scope.flatMap((each) => {
    const declared = metrics.flatMap(({ value }) => (value.table === each.id && fieldNamed(each, value.datedBy)) || []);
    const choices = [named, declared, usedFields.filter((used) => isDated(used) || holdsYears(used)), datesOf(each)];
    const dates = choices.map((some) => some.filter(({ entity }) => entity === each)).find((some) => some.length > 0);
    return (dates ?? []).map((value) => {
      return { value, end: at, cost: isPeople(each) && !isNew && !named.includes(value) ? 0.3 : 0.05 };
    });
  });
});

const PAID = wordSet("total amount");

/** Whether a column holds what its row costs, in a table with no other money. */
const isCost = (each: Field): boolean => hasWord(each, PAID) && moneyFieldOf(each.entity) === each;

/** Parses the words that `said` picks from a scale, with each column on it. `isPrice` admits more columns as prices. */
function onScale(said: (scale: Scale) => Parser<unknown> | undefined, isPrice = isTariff): Parser<Field> {
  return either(
    ...SCALES.flatMap((scale) => {
      const [lead, columns] = [said(scale), wordSet(scale.columns)];
      const isOnScale = (each: Field): boolean =>
        hasWord(each, columns) ||
        (columns.has("price") && isPrice(each)) ||
        (each.column.synonyms ?? []).some((name) => columns.has(name));
      const measured = implied((each) => isOrdered(each) && !each.words.includes("id") && isOnScale(each));
      return lead
        ? [
            penalized(
              0.1,
              andThen(after(lead, measured), (of) => map(optional(perUnit(of)), () => of)),
            ),
          ]
        : [];
    }),
  );
}

/** An adjective of this degree, with each field that it may measure. */
export function scaled(degree: "comparative" | "superlative"): Parser<{ field: Field; high: boolean }> {
  const toward = (end: "high" | "low"): Parser<{ field: Field; high: boolean }> =>
    map(
      onScale(
        (scale) => words(scale[end][degree]),
        (each) => isTariff(each) || isCost(each),
      ),
      (measured) => ({ field: measured, high: end === "high" }),
    );
  return memoized(either(toward("high"), toward("low")));
}

/** Parses a question that implies a column, as "how old" implies an age. */
export const scaleQuestion = onScale(({ question }) => (question === undefined ? undefined : words(question)));

/** Parses a verb that implies a column, as "earns" implies a salary. */
export const scaleVerb = memoized(
  onScale((scale) => (scale.verbs === undefined ? undefined : before(verbs(scale.verbs), optional(words("for"))))),
);

const PLACES = wordSet("city town location office");

/**
 * Parses "where" as a place column, but only with a verb such as "live". "Where is parcel 7" is left to a tracking
 * agent.
 */
export const place: Parser<Field> = (input, at) =>
  input.tokens.some(({ word }) => /^(?:lives?|based|located)$/.test(word))
    ? after(
        words("where"),
        implied((each) => at === 0 && isText(each) && hasWord(each, PLACES)),
      )(input, at)
    : [];

/** Parses a verb such as "spent" as a sum of money. "Paid" is one only in a table of payments. */
export const spending: Parser<Measure> = map(
  either(
    after(
      verbs("spend spent"),
      implied((each) => isAdditive(each) && (hasWord(each, PAID) || moneyFieldOf(each.entity) === each)),
    ),
    penalized(
      0.1,
      after(
        words("pay|paid"),
        implied((each) => isCost(each) && each.entity.words.at(-1) === "payment"),
      ),
    ),
  ),
  (paid) => ({ kind: "aggregate", fn: "sum", field: paid }),
);

export const metric: Parser<Measure> = (input, at) =>
  map(
    mention(({ metrics }) => metrics),
    ({ table, name }): Measure | undefined => {
      const owner: Entity | undefined = input.schema.entities.find(({ id }) => id === table);
      return owner && { kind: "metric", entity: owner, name };
    },
  )(input, at);

/** Penalizes a match whose word is also a name in the catalog ("order", "release", "records"), or a part of one. */
export function unlessNamed<T>(parser: Parser<T>): Parser<T> {
  return (input, at) =>
    parser(input, at).map((match) => {
      const head = input.tokens.findIndex(({ word }, index) => index >= at && index < match.end && !isStopWord(word));
      const shadows = (name: Mention<unknown>): boolean => name.cost < 0.3 && covers(name, head);

      const isNamed =
        (at > 0 || input.values.some(shadows)) &&
        [input.entities, input.fields, input.values].some((names) => names.some(shadows));
      return isNamed ? { ...match, cost: match.cost + 0.45 } : match;
    });
}
