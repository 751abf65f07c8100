import { hasSum, isAdditive, isStock, worthOf } from "../amounts.ts";
import { isOrdered } from "../dates.ts";
import type { Trade } from "../grammar/phrase.ts";
import { type Scored, scored } from "../guesses.ts";
import { isToOne } from "../join-tree.ts";
import { arranges, conditionsOf, type Outline } from "../outline/outline.ts";
import {
  type AggregateFunction,
  aggregateOf,
  countOf,
  entityOf,
  fieldTerm,
  identified,
  isAttribute,
  isGrouped,
  isMeasure,
  type Reading,
  readingOf,
  same,
  type Term,
  thingsTerm,
  unique,
} from "../reading.ts";
import { distinctShare, type Entity, isLabel, isOwnKey, isParty, isPeople, isQuantity } from "../schema.ts";
import { impliedThings, whoIsMeant } from "./implied-things.ts";
import type { Step } from "./step.ts";

/** Chooses the answer's columns: those that the message asks for, or else those that its question word or the last answer implies. */
export const chooseColumns: Step = (reading, outline) => {
  const { has, trade, fn, countsThem } = outline;
  const asked = askedFor(outline);
  const isOfTrade = asked.length === 0 || asked.some(({ kind }) => kind === "count");
  if (trade && isOfTrade && !has.has("who") && !has.has("share")) return traded(reading, trade, outline);
  if (has.has("everything") && (fn || countsThem || asked.some(({ kind }) => kind !== "things"))) return [];

  const isRanked = outline.ranking !== undefined || outline.groupTests.length > 0;
  if (countsThem) return counted(reading, outline);
  // "Who gave over 500 in total" tests each person's sum.
  const testsRows = conditionsOf(outline).some((each) => each.kind === "compare" && isAdditive(each.field));
  if (fn === "sum" && testsRows && (has.has("who") || has.has("which"))) return [];
  if (fn && !(fn === "sum" && (isRanked || asked.some(isMeasure)))) return aggregated(reading, asked, fn);
  if (asked.length === 0) return impliedThings(reading, outline);
  if (outline.lacksObject) return [];
  const kept = has.has("also") && !asked.some(isMeasure) ? reading.show : [];
  const isOfPeople =
    asked.some(
      (term) =>
        term.kind !== "field" ||
        (isLabel(term.field)
          ? isParty(term.field.entity) || outline.tables.includes(term.field.entity)
          : !isOrdered(term.field) || isOwnKey(term.field)),
    ) || outline.ranking !== undefined;
  const isList = listsValues(asked, reading, outline);
  // "List the branches" more likely means a table of that name than the values of a column.
  const isOfValues = isList && !outline.isDistinct && !has.has("which") && !outline.asksWhichValues;
  const show = unique([...kept, ...holdersOf(reading, asked, outline), ...withImpliedSum(asked, reading, outline)]);
  const distinct = isList || (kept.length > 0 && reading.distinct);
  return scored({ ...reading, show, distinct }, has.has("who") && !isOfPeople && "unlikely", isOfValues && "slight");
};

/** In "who has the highest fee, and what is it?", the first question asks for a row too. */
function holdersOf(reading: Reading, asked: readonly Term[], outline: Outline): Term[] {
  const { has, ranking } = outline;
  const isOfNumbers = asked.every((term) => "field" in term && isOrdered(term.field));
  if (!ranking || !isOfNumbers || !(has.has("who") || ((has.has("which") || ranking.leads) && has.has("and"))))
    return [];
  const [holder = reading.subject, ...others] = has.has("who") ? whoIsMeant({ ...reading, show: [] }, outline) : [];
  return others.length === 0 ? [thingsTerm(holder)] : [];
}

/**
 * Chooses the columns for a verb of buying or selling. "How many lamps did we sell" sums the quantity, and "what did
 * they buy" lists the goods with their quantities.
 */
function traded(reading: Reading, { quantity, goods }: Trade, { asked, countsThem, has }: Outline): Scored<Reading>[] {
  const sold = aggregateOf("sum", quantity);
  const isGoods = (term: Term): boolean =>
    term.kind === "count" && [goods, quantity.entity].includes(term.entity) && !has.has("distinct");
  if (asked.length > 0) return scored({ ...reading, show: asked.map((term) => (isGoods(term) ? sold : term)) });
  if (countsThem) return scored({ ...reading, show: [sold] });
  return goods ? scored({ ...reading, subject: goods, show: [thingsTerm(goods), sold] }) : [];
}

/** Applies an aggregate that has no noun to the number that is asked for, or else to that of the last answer. */
function aggregated(reading: Reading, asked: readonly Term[], fn: AggregateFunction): Scored<Reading>[] {
  const said = asked.filter((term) => term.kind !== "things");
  if (said.length === 0 && fn === "sum" && reading.groupBy.length > 0) {
    const show = reading.show.filter(isMeasure);
    const addsUp =
      show.length > 0 &&
      show.every((term) => term.kind === "count" || term.kind === "metric" || same(term, { ...term, fn }));
    return addsUp && !reading.top && reading.having.length === 0
      ? scored({ ...reading, show, groupBy: [], order: [] })
      : [];
  }
  const numbersIn = (terms: readonly Term[]) =>
    unique(terms.flatMap((term) => ("field" in term && isQuantity(term.field) ? [term.field] : [])));
  const fields =
    said.length > 0
      ? numbersIn(said)
      : ([numbersIn(reading.show), worthOf(reading.subject)].find((found) => found.length > 0) ?? []);
  const isRanking = (reading.groupBy.length > 0 || reading.top !== undefined) && (fn === "min" || fn === "max");
  const isImplied = said.length === 0 && numbersIn(reading.show).length === 0;
  if (isRanking || fields.length < said.length || (isImplied && fn !== "sum" && fn !== "avg")) return [];
  if (said.length > 0) return scored({ ...reading, show: fields.map((field) => aggregateOf(fn, field)), order: [] });
  return fields.flatMap((field) =>
    scored({ ...reading, show: [aggregateOf(fn, field)], order: [], distinct: false }, isImplied && "impliedColumn"),
  );
}

/** Sums an amount where the wording implies it: "revenue in May" and "how many seats" are one sum. */
function withImpliedSum(asked: readonly Term[], reading: Reading, outline: Outline): readonly Term[] {
  const [only, ...others] = asked;
  if (only?.kind === "count" && others.length === 0) return [heldAmount(reading, outline) ?? only];
  if (only?.kind !== "field" || others.length > 0 || outline.isDistinct || outline.sort || outline.each?.length === 0)
    return asked;
  if (outline.ranking) return asked;
  const sum = [aggregateOf("sum", only.field)];
  const isOverTime =
    conditionsOf(outline).some(({ kind }) => kind === "during") && only.field.entity.labels.length === 0;
  if (outline.wantsSum)
    return isAdditive(only.field) ||
      (hasSum(only.field) && outline.has.has("count")) ||
      (isOverTime && outline.has.has("howMuch"))
      ? sum
      : asked;
  // "The fees of lessons" lists them, and so does a follow-up to a list.
  const isOfRows = outline.subject !== undefined && outline.tables.includes(outline.subject);
  // "The value of orders in May" is one figure.
  const isOfPeriod = isOverTime && !outline.asksToList && !outline.asksForEach;
  const isListed = (isOfRows && !isOfPeriod) || reading.show.some(isAttribute);
  const isTotal = Boolean(outline.saysTotal) && !outline.each;
  return isAdditive(only.field) && (!isListed || isTotal) && !outline.has.has("which") ? sum : asked;
}

/** For named things, "how many are in stock" asks for the sum of the stock, and not for how many have any. */
function heldAmount({ where }: Reading, outline: Outline): Term | undefined {
  const held = conditionsOf(outline).find((each) => each.kind === "compare" && each.op === ">" && each.value === 0);
  const isNamed =
    held?.kind === "compare" &&
    [...where, ...conditionsOf(outline)].some(
      (each) =>
        identified(each) === held.field.entity ||
        each.kind === "among" ||
        (each.kind === "is" &&
          each.field.entity === held.field.entity &&
          outline.tables.length === 0 &&
          isStock(held.field)),
    );
  return isNamed ? aggregateOf("sum", held.field) : undefined;
}

/** Shows a named row's own columns once, and not for each of the rows that refer to it. */
export const withoutRepeatedParent: Step = (reading) => {
  const { show, subject, where } = reading;
  const [parent, ...others] = new Set(show.map(entityOf));
  const naming = where.filter((each) => identified(each) === parent);
  const isRepeated =
    parent && parent !== subject && others.length === 0 && isToOne(subject, parent) && naming.length > 0;
  const isPlain = show.every(({ kind }) => kind === "field") && !isGrouped(reading) && !reading.top;
  return scored(isRepeated && isPlain ? readingOf(parent, { show, where: naming }) : reading);
};

/** Replaces a sum over a single row by the column itself. */
export const withoutSumOfOne: Step = (reading) => {
  const [only, ...others] = reading.show;
  if (only?.kind !== "aggregate" || only.fn !== "sum" || others.length + reading.groupBy.length > 0)
    return scored(reading);
  const isOneRow = reading.where.some(
    (each) =>
      each.kind === "is" &&
      each.values.length === 1 &&
      identified(each) === only.field.entity &&
      (isOwnKey(each.field) || distinctShare(each.field) === 1),
  );
  return scored(isOneRow ? { ...reading, show: [fieldTerm(only.field)] } : reading);
};

/** The terms that the message asks for. A table that is only named is shown with all its columns, unless its rows are picked out or its columns are named. */
function askedFor({ asked, has, ranking, groupTests, isDistinct }: Outline): Term[] {
  const hasColumnsOf = (entity: Entity, from: number): boolean =>
    asked
      .slice(from)
      .some(
        (term) =>
          term.kind === "field" && term.field.entity === entity && (isLabel(term.field) || isOwnKey(term.field)),
      );
  // "The different products" are those of different names.
  const [only] = asked;
  if (
    isDistinct &&
    asked.length === 1 &&
    only?.kind === "things" &&
    only.entity.labels.length === 1 &&
    !isPeople(only.entity)
  )
    return only.entity.labels.map(fieldTerm);
  const inFull = has.has("everything") || (unique(asked).length === 1 && !ranking && groupTests.length === 0);
  return unique(asked).flatMap((term, at): Term[] =>
    term.kind !== "things" ? [term] : hasColumnsOf(term.entity, at) && !inFull ? [] : [{ ...term, inFull }],
  );
}

/** Whether the message asks for a column's distinct values, as "show all genres" does. "The genres of books" asks for one for each row. */
function listsValues(asked: readonly Term[], reading: Reading, outline: Outline): boolean {
  const [only] = asked;
  if (outline.isDistinct) return asked.every(({ kind }) => kind === "field");
  const isOfOthers =
    outline.subject ||
    outline.reference ||
    reading.show.length > 0 ||
    (conditionsOf(outline).length > 0 && !outline.has.has("which"));
  // "What town is Ada in?" is about her row, which a follow-up may go on with.
  const isOfMany =
    outline.asksWhichValues &&
    !reading.top &&
    ![...reading.where, ...conditionsOf(outline)].some((each) => only && identified(each) === entityOf(only));
  return (
    asked.length === 1 &&
    !arranges(outline) &&
    (!isOfOthers || isOfMany === true) &&
    only?.kind === "field" &&
    !isLabel(only.field) &&
    distinctShare(only.field) <= (isOrdered(only.field) ? 0.25 : 0.99) &&
    !isAdditive(only.field)
  );
}

/** Turns a bare "how many" into a count of the rows that the message or the last answer is about. */
const counted: Step = (reading, outline) => {
  const { asked } = outline;
  const [only] = reading.groupBy.length > 0 ? reading.groupBy : reading.show;
  const attributes = asked.filter(
    (term) => isAttribute(term) && !(term.kind === "things" && term.entity === reading.subject),
  );
  if (asked.some(isMeasure))
    return scored({ ...reading, show: unique([...asked, countOf(reading.subject)]) }, "secondChoice");
  const plain = { ...reading, distinct: false, order: [], skip: 0 };
  if ((reading.distinct || outline.isDistinct) && only?.kind === "field" && asked.length === 0)
    return scored({ ...plain, show: [aggregateOf("distinct", only.field)] });
  // "The members and their number of loans" counts the other table.
  const [other] =
    outline.each || outline.by.length > 0 || attributes.length > 0
      ? outline.tables.filter((each) => each !== reading.subject && isToOne(each, reading.subject))
      : [];
  return scored({ ...plain, show: [...attributes, heldAmount(reading, outline) ?? countOf(other ?? reading.subject)] });
};
