import { isAdditive, isScore, moneyMeantBy, scoreOf, sizeOf, worthOf } from "../amounts.ts";
import { isOrdered } from "../dates.ts";
import { extend, type Guess, type Scored, scored } from "../guesses.ts";
import { isToOne } from "../join-tree.ts";
import type { GroupTest, Outline, Ranking } from "../outline/outline.ts";
import {
  type AggregateFunction,
  type Attribute,
  aggregateOf,
  among,
  compare,
  countOf,
  entitiesTested,
  entityOf,
  fieldTerm,
  isAttribute,
  isMeasure,
  type Measure,
  type Reading,
  readingOf,
  same,
  type Term,
  thingsTerm,
  unique,
} from "../reading.ts";
import {
  childrenOf,
  distinctShare,
  type Entity,
  type Field,
  flagValues,
  isLabel,
  isOwnKey,
  isParty,
  isQuantity,
  parentsOf,
} from "../schema.ts";
import { asThings, byMeansRanking } from "./group.ts";
import type { Step } from "./step.ts";

/** A column whose share of distinct values is below this is treated as a category to group by. */
const FEW_VALUES = 0.1;

/** Adds the tests of groups, such as "with more than 3 books". */
export const testGroups: Step = (reading, outline) =>
  outline.groupTests.reduce((sofar, test) => extend(sofar, (one) => tested(one, test, outline)), scored(reading));

function tested(reading: Reading, { op, value, of, ...test }: GroupTest, outline: Outline): Scored<Reading>[] {
  const last =
    reading.groupBy.length > 0
      ? [...reading.having.map(({ measure }) => measure), ...reading.show].find(isMeasure)
      : undefined;
  const measure = test.measure ?? last ?? (test.isTimes ? frequency(reading, of, outline) : undefined);
  if (!measure) return [];
  if (measure.kind === "aggregate" && measure.fn === "sum" && of === measure.field.entity)
    return scored({ ...reading, where: [...reading.where, compare(measure.field, op, value)] });
  const kept = reading.having.filter((each) => !same(each.measure, measure) || each.op[0] !== op[0]);
  return perGroup(reading, measure, of, { having: [...kept, { measure, op, value }] });
}

/** Adds the ranking. */
export const rank: Step = (reading, outline) => {
  const { ranking } = outline;
  return ranking
    ? extend(keysOf(reading, ranking, outline), (key) => rankedBy(reading, key, ranking, outline))
    : scored(reading);
};

/** What a ranking may go by: what it says, a "by" phrase, the quantity sold, the last answer's figure, a size or a score. */
function keysOf(reading: Reading, { by, of, leads }: Ranking, outline: Outline): Scored<Term>[] {
  const [said, ...others] = outline.sort?.by.length ? outline.sort.by : byMeansRanking(outline) ? outline.by : [];
  if (others.length > 0) return [];
  const money = said?.kind === "things" && moneyMeantBy(said.entity);
  const stated = money ? fieldTerm(money) : said?.kind === "things" ? countOf(said.entity) : said;
  if (typeof by === "object") {
    // "The best rated coaches, with their average rating" ranks by that average.
    const isOfColumn = (term: Term): boolean => "field" in term && "field" in by && term.field === by.field;
    const shown = of && of !== entityOf(by) ? outline.asked.filter(isMeasure).find(isOfColumn) : undefined;
    return !stated || isOfColumn(stated) ? scored(stated ?? shown ?? by) : [];
  }
  if (stated) return scored(stated);
  if (outline.trade) return scored(aggregateOf("sum", outline.trade.quantity));
  const counted = by === "frequency" ? frequency(reading, of, outline) : undefined;
  // "Members of the most popular club" ranks the clubs by a measure that is not stated.
  if (by === "frequency")
    return counted && !(of && of !== reading.subject && entityOf(counted) === of) ? scored(counted) : [];
  const figures = reading.show.filter((term) => isMeasure(term) || (term.kind === "field" && isQuantity(term.field)));
  const last =
    reading.order[0]?.by ??
    (figures.length === 1 && (outline.asked.length === 0 || figures.every(isMeasure)) ? figures[0] : undefined);
  if (last) return scored(last);
  const entity = of ?? reading.subject;
  // "The top 3 nationalities" are the most common, unless the rows have a worth to go by.
  const category = by === "merit" && !of ? categoryOf(reading) : undefined;
  if (category && worthOf(category.entity).length === 0 && !scoreOf(category.entity))
    return scored(countOf(category.entity), "impliedColumn");
  const implied =
    by === "size" && leads
      ? sizeOf(entity)
      : by === "merit" && figures.length === 0
        ? [scoreOf(entity) ?? []].flat()
        : [];
  return implied.flatMap((field) => scored(fieldTerm(field), "scale"));
}

function rankedBy(reading: Reading, key: Term, ranking: Ranking, outline: Outline): Scored<Reading>[] {
  const { of } = ranking;
  // In "the highest fee in their branch", the ranking is within each.
  const isWithin = outline.restrictions.some(({ things }) =>
    things.some(
      (each) =>
        each !== entityOf(key) &&
        each !== of &&
        isToOne(entityOf(key), each) &&
        !reading.where.flatMap(entitiesTested).includes(each),
    ),
  );
  if (isWithin && key.kind === "field" && reading.subject === key.field.entity) return [];
  const within = reading.show.some(isMeasure) ? [] : (outline.each ?? []);
  // "The top one" of a sorted list is its first. After an ascending list it may also mean the highest.
  const [sorted] = reading.order;
  const isOfList = ranking.by === "merit" && sorted !== undefined && same(sorted.by, key) && !reading.top;
  if (isOfList && !sorted.descending && (isMeasure(key) || (key.kind === "field" && isQuantity(key.field))))
    return [true, false].flatMap((descending) => rankedBy(reading, key, { ...ranking, descending, by: key }, outline));
  // "Make it the top 5" of the cheapest keeps their direction.
  const keepsDirection =
    isOfList ||
    (ranking.by === "merit" &&
      ranking.descending &&
      sorted !== undefined &&
      same(sorted.by, key) &&
      outline.has.has("again") &&
      ranking.count !== reading.top?.count);
  const descending = keepsDirection ? sorted?.descending === ranking.descending : ranking.descending;
  const count =
    ranking.count ??
    (outline.asked.length === 0 && !outline.reference && ranking.by !== "merit" ? reading.top?.count : undefined) ??
    1;
  const change = (by: Term, countsZero?: boolean): Partial<Reading> => ({
    order: [{ by, descending }],
    top: { count, within, countsZero },
    skip: 0,
  });
  // It is unclear whether "the fewest" includes zero, so both are readings.
  if (
    key.kind === "count" &&
    !descending &&
    perGroup(reading, key, of, change(key))[0]?.value.groupBy[0]?.kind === "things"
  )
    return [true, false]
      .filter((countsZero) => !outline.has.has(countsZero ? "withoutZero" : "withZero"))
      .flatMap((countsZero) => perGroup(reading, key, of, change(key, countsZero)));
  const isOwnSum =
    key.kind === "aggregate" &&
    key.fn === "sum" &&
    (of ?? (reading.show.every(({ kind }) => kind === "things") ? reading.subject : undefined)) === key.field.entity;
  if (isMeasure(key) && !isOwnSum)
    return [key, ...amountTraded(key, outline)].flatMap((each) => perGroup(reading, each, of, change(each)));
  return "field" in key && key.kind !== "period" && isOrdered(key.field) && !flagValues(key.field)
    ? byColumn(reading, key.field, ranking, change, outline)
    : [];
}

/** Whoever "bought the most lamps" may have the most rows or the largest quantity, so both are readings. */
function amountTraded(key: Measure, { trade }: Outline): Measure[] {
  const isOfGoods = trade && key.kind === "count" && [trade.goods, trade.quantity.entity].includes(key.entity);
  return isOfGoods ? [aggregateOf("sum", trade.quantity)] : [];
}

/** The measure behind "most common" and "twice": the count of rows that have the value, or that refer to the ranked rows. */
function frequency(reading: Reading, of: Entity | undefined, { tables: [named] }: Outline): Measure | undefined {
  if (named && reading.show.some(({ kind }) => kind === "period")) return countOf(named);
  const children = of ? [...new Set(childrenOf(of))] : [];
  const isOfThings = reading.show.some(
    (term) =>
      term.kind === "things" || (term.kind === "field" && (isLabel(term.field) || distinctShare(term.field) === 1)),
  );
  const [child] = reading.related.length > 0 ? reading.related : children.length === 1 ? children : [];
  if (isOfThings && !child && children.length > 1) return undefined;
  return countOf((isOfThings || (child && isToOne(child, reading.subject))) && child ? child : reading.subject);
}

/** Ranks by a column. If each ranked thing has many rows with that column, it ranks by their sum, average or extreme. */
function byColumn(
  reading: Reading,
  field: Field,
  ranking: Ranking,
  change: (term: Term) => Partial<Reading>,
  outline: Outline,
): Scored<Reading>[] {
  const { of, leads, by, addsUp: saysMost, descending, count = 1 } = ranking;
  const [shown] = reading.show;
  const named = shown && isAttribute(shown) ? asThings([aggregateOf("sum", field)])(shown) : undefined;
  const owner = of ?? (named?.kind === "things" ? named.entity : undefined);
  const isOfMany = owner !== undefined && !isToOne(owner, field.entity);
  const category = of ? undefined : categoryOf(reading);
  // "The cheapest garage" may go by the total, the average or the lowest.
  if (category && leads && typeof by === "object" && isAdditive(field)) return [];
  const per = (fn: AggregateFunction, guess: Guess | false): Scored<Reading>[] => {
    const measure = aggregateOf(fn, field);
    return extend(scored(reading, guess), (one) => perGroup(one, measure, owner, change(measure)));
  };
  const hasGroups = isOfMany || category !== undefined;
  const prefersSum = Boolean(saysMost || typeof by === "string" || (category && distinctShare(category) < FEW_VALUES));
  const isSummable = isQuantity(field) && (isAdditive(field) || saysMost);
  const canSum = Boolean(
    (!leads && isSummable && (hasGroups || reading.groupBy.length > 0)) ||
      (prefersSum && isAdditive(field) && hasGroups),
  );
  const bySum = canSum ? per("sum", !prefersSum && "slight") : [];
  if (isOfMany && reading.show.every((term) => isToOne(owner, entityOf(term)))) {
    // "Top drivers by rating" goes by the average, and "by fee" may go by that or by the highest.
    const mayAverage = !canSum && (isScore(field) || (isQuantity(field) && typeof by === "string" && leads));
    const isSecond = canSum ? prefersSum : isScore(field);
    return [
      ...bySum,
      ...(mayAverage ? per("avg", false) : []),
      ...per(descending ? "max" : "min", isSecond && "secondChoice"),
    ];
  }
  if (reading.groupBy.length > 0) return bySum;
  const rows = { ...reading, ...change(fieldTerm(field)) };
  const isCoarser = reading.show.some((term) => !isToOne(field.entity, entityOf(term)) && entityOf(term) !== of);
  if (reading.show.some(isMeasure) || (isCoarser && count > 1))
    return nested(reading, thingsTerm(field.entity), { ...rows, subject: field.entity });
  const sum = aggregateOf("sum", field);
  const byOwners = ownersMeant(reading, field, outline).flatMap((party) =>
    perGroup({ ...reading, subject: party, show: [thingsTerm(party)] }, sum, party, change(sum)),
  );
  return [...bySum, ...byOwners, ...scored(rows, ((canSum && prefersSum) || byOwners.length > 0) && "secondChoice")];
}

/** The one column that a reading shows, if its values repeat. */
function categoryOf({ show: [shown, ...others] }: Reading): Field | undefined {
  const field = shown?.kind === "field" && others.length === 0 ? shown.field : undefined;
  return field && !isOrdered(field) && !isLabel(field) && distinctShare(field) < 1 ? field : undefined;
}

/** "Top 5 by fees" names nothing to rank, so it may mean the rows or the people that they belong to. */
function ownersMeant({ top }: Reading, field: Field, { tables, asked, reference, ranking }: Outline): Entity[] {
  const namesNothing = tables.length + asked.length === 0 && !reference && !top && typeof ranking?.by === "string";
  return namesNothing && isAdditive(field) && field.entity.labels.length === 0
    ? parentsOf(field.entity).filter(isParty)
    : [];
}

/**
 * Tests or ranks groups by a figure. The groups are those that were asked for, the table that was named, or the columns
 * shown.
 */
function perGroup(
  reading: Reading,
  measure: Measure,
  of: Entity | undefined,
  change: Partial<Reading>,
): Scored<Reading>[] {
  const counted =
    reading.show.length > 1 || change.top
      ? []
      : reading.show.flatMap((term) =>
          term.kind === "aggregate" && term.fn === "distinct" ? [fieldTerm(term.field)] : [],
        );
  const shown = [...reading.show.filter(isAttribute), ...counted];
  const implied = of && of !== entityOf(measure) ? [thingsTerm(of)] : unique(shown.map(asThings([measure])));
  const groupBy = reading.groupBy.length > 0 ? reading.groupBy : unique([...(change.top?.within ?? []), ...implied]);
  const [first, ...others] = groupBy;
  const countsItself =
    measure.kind === "count" &&
    groupBy.some(
      (each) =>
        each.kind === "things" &&
        isToOne(each.entity, measure.entity) &&
        (each.entity === measure.entity || reading.related.every((other) => isToOne(each.entity, other))),
    );
  const isEachAlone =
    measure.kind === "count" &&
    groupBy.some((each) => each.kind === "field" && each.field.entity === measure.entity && isOwnKey(each.field));
  if (!first || countsItself || isEachAlone) return [];
  const isOfGroup = (term: Term): boolean =>
    isMeasure(term)
      ? (reading.groupBy.length > 0 || reading.show.some(isAttribute)) && entityOf(term) === entityOf(measure)
      : groupBy.some((each) => same(each, term) || (each.kind === "things" && isToOne(each.entity, entityOf(term))));
  const grouped = { ...reading, ...change, groupBy, distinct: false };
  if (reading.show.every(isOfGroup)) return scored(grouped);
  return others.length > 0 || reading.groupBy.length > 0
    ? []
    : nested(reading, first, { ...grouped, subject: entityOf(first) });
}

/**
 * Nests a ranking or a group test as a subquery: "the books of the oldest author", "how many have more than 3 loans".
 */
function nested(reading: Reading, picked: Attribute, inner: Reading): Scored<Reading>[] {
  const condition = among(picked, inner);
  // It is unclear whether a condition on the subject applies inside the ranking too, or only after it.
  const isUnclear = reading.where.length > 0 && entityOf(picked) !== reading.subject;
  return condition
    ? scored(readingOf(reading.subject, { show: reading.show, where: [condition] }), isUnclear ? "unlikely" : "slight")
    : [];
}
