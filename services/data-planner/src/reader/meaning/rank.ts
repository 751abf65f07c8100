import type { Extreme } from "../grammar/clause.ts";
import { isToOne } from "../join-tree.ts";
import {
  type Attribute,
  among,
  entitiesTested,
  entityOf,
  fieldTerm,
  isAttribute,
  isMeasure,
  type Measure,
  type Reading,
  readingOf,
  type Scored,
  same,
  type Term,
  unique,
} from "../reading.ts";
import {
  distinctShare,
  type Entity,
  type Field,
  isAdditive,
  isLabel,
  isOrdered,
  isOwnKey,
  isQuantity,
  moneyFieldOf,
  scoreOf,
  standsForMoney,
} from "../schema.ts";
import { asThings } from "./group.ts";
import type { Outline, Rank } from "./outline.ts";
import { PENALTY } from "./penalties.ts";
import { extend, type Step, scored } from "./step.ts";

/** A column whose share of distinct values is below this is treated as a category to group by. */
const FEW_VALUES = 0.1;

/** Adds the tests of groups ("more than 3 books") and the ranking. */
export const rank: Step = (reading, outline) => {
  if (outline.ranks.filter(({ clause }) => clause.kind === "extreme").length > 1) return [];
  return outline.ranks.reduce((sofar, each) => extend(sofar, (one) => ranked(one, each, outline)), scored(reading));
};

function ranked(reading: Reading, { clause, of }: Rank, outline: Outline): Scored<Reading>[] {
  if (clause.kind === "bound") {
    const measure = typeof clause.measure === "object" ? clause.measure : frequency(reading, of, outline);
    if (!measure) return [];
    const having = [
      ...reading.having.filter((each) => !same(each.measure, measure) || each.op[0] !== clause.op[0]),
      { measure, op: clause.op, value: clause.value },
    ];
    return perGroup(reading, measure, of, { having });
  }
  const key =
    typeof clause.by === "string" ? frequency(reading, of, outline) : (clause.by ?? impliedKey(reading, outline));
  if (!key || (reading.order.length > 0 && outline.by.some(({ sorts }) => sorts) && clause.by)) return [];
  // "Members of the most popular club" ranks the clubs by a measure that is not stated.
  if (clause.by === "frequency" && of && of !== reading.subject && entityOf(key) === of) return [];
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
  const within = reading.show.some(isMeasure) ? [] : outline.each.flat();
  // "The top one" of a sorted list is its first.
  const isOfList = !clause.by && clause.leads && outline.by.length === 0 && reading.order.length > 0 && !reading.top;
  // After an ascending list, "the top one" may mean the first or the highest, so try both.
  if (isOfList && !reading.order[0]?.descending && (isMeasure(key) || (key.kind === "field" && isQuantity(key.field))))
    return [true, false].flatMap((descending) =>
      ranked(reading, { clause: { ...clause, descending, leads: false }, of }, outline),
    );
  const descending = isOfList ? reading.order[0]?.descending === clause.descending : clause.descending;
  const rankedBy = (by: Term, countsZero?: boolean): Partial<Reading> => ({
    order: [{ by, descending }],
    top: { count: clause.count ?? 1, within, countsZero },
    skip: 0,
  });
  // It is unclear whether "the fewest" includes zero, so both are readings.
  if (
    key.kind === "count" &&
    !descending &&
    perGroup(reading, key, of, rankedBy(key))[0]?.value.groupBy[0]?.kind !== "field"
  )
    return [true, false]
      .filter((countsZero) => !outline.has.has(countsZero ? "withoutZero" : "withZero"))
      .flatMap((countsZero) => perGroup(reading, key, of, rankedBy(key, countsZero)));
  if (isMeasure(key))
    return [key, ...amountTraded(key, outline)].flatMap((each) => perGroup(reading, each, of, rankedBy(each)));
  if (key.kind !== "field" || !isOrdered(key.field)) return [];
  return byColumn(reading, key.field, { clause, of }, rankedBy);
}

/** Whoever "bought the most lamps" may have the most rows or the largest quantity, so both are readings. */
function amountTraded(key: Measure, { trade }: Outline): Measure[] {
  const isOfGoods = trade && key.kind === "count" && [trade.goods, trade.quantity.entity].includes(key.entity);
  return isOfGoods ? [{ kind: "aggregate", fn: "sum", field: trade.quantity }] : [];
}

/** The measure behind "most common": the count of rows that have the value, or that refer to the ranked rows. */
function frequency(reading: Reading, of: Entity | undefined, { trade, things: [named] }: Outline): Measure | undefined {
  if (trade) return { kind: "aggregate", fn: "sum", field: trade.quantity };
  if (named && reading.show.some(({ kind }) => kind === "period")) return { kind: "count", entity: named };
  const children =
    of?.links.filter(({ parent, child }) => parent === of && child !== of).map(({ child }) => child) ?? [];
  const isOfThings = reading.show.some(
    (term) =>
      term.kind === "things" || (term.kind === "field" && (isLabel(term.field) || distinctShare(term.field) === 1)),
  );
  const [child] = reading.related.length > 0 ? reading.related : children.length === 1 ? children : [];
  if (isOfThings && !child && children.length > 1) return undefined;
  return { kind: "count", entity: (isOfThings && child) || reading.subject };
}

/**
 * The sort key for "the most" and "top 5": a "by" phrase, the quantity sold, the last answer's figure or order, or a
 * score column.
 */
function impliedKey({ show, order, subject }: Reading, { by, trade, show: asked }: Outline): Term | undefined {
  const [said, ...others] = by[0]?.terms ?? [];
  // Give up if "by" has a second key or its own direction, since that would be ignored.
  if (others.length > 0 || by.some(({ descending }) => descending === false)) return undefined;
  const worth = said?.kind === "things" && standsForMoney(said.entity) && moneyFieldOf(said.entity);
  if (worth) return fieldTerm(worth);
  if (said) return said.kind === "things" ? { kind: "count", entity: said.entity } : said;
  if (trade) return { kind: "aggregate", fn: "sum", field: trade.quantity };
  const figures = show.filter((term) => isMeasure(term) || (term.kind === "field" && isQuantity(term.field)));
  const isNew = (term: Term): boolean => isMeasure(term) || !figures.includes(term);
  const score = figures.length === 0 ? scoreOf(subject) : undefined;
  return order[0]?.by ?? (figures.length === 1 && asked.every(isNew) ? figures[0] : score && fieldTerm(score));
}

/**
 * Ranks by a column. If each ranked thing has many rows with that column, it ranks by their sum or by their extreme.
 */
function byColumn(
  reading: Reading,
  field: Field,
  { clause, of }: { clause: Extreme; of: Entity | undefined },
  rankedBy: (term: Term) => Partial<Reading>,
): Scored<Reading>[] {
  const [shown, ...others] = reading.show;
  const named = shown && isAttribute(shown) ? asThings([{ kind: "aggregate", fn: "sum", field }])(shown) : undefined;
  const owner = of ?? (named?.kind === "things" ? named.entity : undefined);
  const isOfMany = owner !== undefined && !isToOne(owner, field.entity);
  const isOfCategory =
    !of &&
    others.length === 0 &&
    shown?.kind === "field" &&
    !isOrdered(shown.field) &&
    !isLabel(shown.field) &&
    distinctShare(shown.field) < 1;
  // "The cheapest garage" may go by the total, the average or the lowest.
  if (isOfCategory && clause.leads && clause.by && isAdditive(field)) return [];
  const addsUp = clause.addsUp || !clause.by || (isOfCategory && distinctShare(shown.field) < FEW_VALUES);
  const sum = { kind: "aggregate", fn: "sum", field } as const;
  const best = { kind: "aggregate", fn: clause.descending ? "max" : "min", field } as const;
  const canSum =
    ((isOfMany || isOfCategory || reading.groupBy.length > 0) &&
      isQuantity(field) &&
      (isAdditive(field) || clause.addsUp) &&
      !clause.leads) ||
    (addsUp && isAdditive(field) && (isOfMany || isOfCategory));
  const bySum = canSum
    ? extend(scored(reading, addsUp ? 0 : PENALTY.slight), (one) => perGroup(one, sum, owner, rankedBy(sum)))
    : [];
  const cost = canSum && addsUp ? PENALTY.secondChoice : 0;
  if (isOfMany && reading.show.every((term) => isToOne(owner, entityOf(term))))
    return [...bySum, ...extend(scored(reading, cost), (one) => perGroup(one, best, owner, rankedBy(best)))];
  const rows = { ...reading, ...rankedBy(fieldTerm(field)) };
  const isCoarser = reading.show.some((term) => !isToOne(field.entity, entityOf(term)) && entityOf(term) !== of);
  if (reading.groupBy.length > 0) return bySum;
  if (!reading.show.some(isMeasure) && !(isCoarser && (clause.count ?? 1) > 1))
    return [...bySum, ...scored(rows, cost)];
  return nested(reading, { kind: "things", entity: field.entity }, { ...rows, subject: field.entity });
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
  const implied =
    of && of !== entityOf(measure) ? [{ kind: "things", entity: of } as const] : unique(shown.map(asThings([measure])));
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
    ? scored(
        readingOf(reading.subject, { show: reading.show, where: [condition] }),
        isUnclear ? PENALTY.unlikely : PENALTY.slight,
      )
    : [];
}
