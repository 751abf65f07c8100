/** Decides which numeric column a message means by "over 800 EUR" and "how much". */
import { isAdditive, isAmount, isMoney, isStock, worthOf } from "../amounts.ts";
import { type Range, rangeOn } from "../grammar/comparisons.ts";
import { entitiesIn, type Placed, test } from "../grammar/phrase.ts";
import { chooseEach, extend, type Scored, scored } from "../guesses.ts";
import { entitiesOf, fieldsTested, type Reading, termsOf } from "../reading.ts";
import { childrenOf, type Entity, type Field, isPeople, isQuantity } from "../schema.ts";
import type { Context } from "./step.ts";

const MAX_AGE = 120;

/** Gives each phrase that needs a numeric column its column, in each plausible way. */
export function withAmounts(phrases: readonly Placed[], { previous, tokens }: Context): Scored<readonly Placed[]>[] {
  const tested = chooseEach(phrases, (phrase): Scored<Placed>[] =>
    phrase.kind === "amount"
      ? extend(likelyTested(phrase.range, nearest(phrases, phrase, previous), previous), (field) => {
          const condition = rangeOn(field, phrase.range);
          return condition ? scored({ ...test(condition), start: phrase.start, end: phrase.end }) : [];
        })
      : scored(phrase),
  );
  const howMuch = phrases.find(({ kind }) => kind === "howMuch");
  const isAnswered = phrases.some(
    (phrase) =>
      phrase.kind === "measure" ||
      (phrase.kind === "column" && isQuantity(phrase.fields[0]) && phrase.start > (howMuch?.start ?? 0)),
  );
  if (!howMuch || isAnswered) return tested;
  const ranked = phrases.flatMap((phrase) =>
    phrase.kind === "column" && phrase.start < howMuch.start ? [phrase.fields[0]] : [],
  );
  const entities = [...new Set([...phrases.flatMap(entitiesIn), ...(previous ? entitiesOf(previous) : [])])];
  // "How much flour is left" asks for the stock, and not for its price.
  const stock = phrases
    .flatMap((phrase) => (phrase.kind === "test" ? fieldsTested(phrase.condition) : []))
    .find(isStock);
  return extend(tested, (rest) =>
    extend(
      stock && !phrases.some(({ kind }) => kind === "column")
        ? scored(stock)
        : likelyAsked(entities, [...ranked, ...usedBy(previous, termsOf)]),
      (field) =>
        scored<readonly Placed[]>([
          ...rest,
          { kind: "column", fields: [field], form: "question", start: tokens.length, end: tokens.length },
        ]),
    ),
  );
}

/** The tables of a message, from the one that is named just before a phrase outwards. */
function nearest(phrases: readonly Placed[], { start }: Placed, previous: Reading | undefined): Entity[] {
  const isNoun = (phrase: Placed): boolean =>
    phrase.kind === "table" || (phrase.kind === "test" && phrase.form === "noun");
  const before = phrases.filter((phrase) => phrase.start < start && isNoun(phrase)).reverse();
  const measured = previous ? [previous.subject, ...entitiesOf(previous)] : [];
  return [...new Set([...before.flatMap(entitiesIn), ...measured, ...phrases.flatMap(entitiesIn)])];
}

function usedBy(previous: Reading | undefined, parts: typeof termsOf): Field[] {
  return previous ? parts(previous).flatMap((term) => ("field" in term ? [term.field] : [])) : [];
}

/**
 * The columns that a comparison may test. A unit picks them: "over 800 EUR" tests money, and "under 5 kg" a weight. With
 * no unit, it is the column that was tested last, an age or money.
 */
function likelyTested(range: Range, entities: readonly Entity[], previous: Reading | undefined): Scored<Field>[] {
  const fits = (field: Field): boolean => isAmount(field) && rangeOn(field, range) !== undefined;
  const last = [...(previous?.where.flatMap(fieldsTested) ?? []), ...usedBy(previous, termsOf)].find(fits);
  if (last && entities[0] === last.entity) return scored(last);
  const hasUnit = range.per !== undefined || range.tests.some(({ unit }) => unit);
  const isAge = (field: Field): boolean =>
    field.words.includes("age") && isPeople(field.entity) && range.tests.every(({ value }) => Number(value) <= MAX_AGE);
  const choicesIn = (entity: Entity): Field[] => {
    const all = entity.fields.filter(fits);
    const choices = [all.filter(isAge), worthOf(entity).filter(fits), hasUnit ? all : all.filter(isMoney)];
    return choices.find((found) => found.length > 0) ?? [];
  };
  const at = entities.findIndex((entity) => choicesIn(entity).length > 0);
  const guess = at === 0 ? "impliedColumn" : hasUnit ? "distantColumn" : "doubtfulColumn";
  return at < 0
    ? []
    : choicesIn(entities[at] as Entity).flatMap((field) => scored(field, guess, !hasUnit && !isAge(field) && "slight"));
}

/** The columns that "how much" may ask for: the money that is already spoken of, or else what the rows are worth. */
function likelyAsked(entities: readonly Entity[], used: readonly Field[]): Scored<Field>[] {
  const known =
    entities.slice(0, 1).some((first) => worthOf(first).some(isAdditive)) &&
    !used.some((each) => each.entity === entities[0])
      ? undefined
      : used.find(isMoney);
  if (known) return scored(known);
  const own = entities.flatMap(worthOf);
  const choices = [own.filter(isAdditive), own].find((found) => found.length > 0);
  if (choices) return choices.flatMap((field) => scored(field, choices.length > 1 ? "distantColumn" : "impliedColumn"));
  return entities
    .flatMap(childrenOf)
    .flatMap(worthOf)
    .filter(isAdditive)
    .flatMap((field) => scored(field, "distantColumn"));
}
