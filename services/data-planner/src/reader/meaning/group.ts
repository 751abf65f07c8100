import { currencyOf, hasSum, isAdditive, isMoney, moneyMeantBy } from "../amounts.ts";
import { holdsYears, isOrdered } from "../dates.ts";
import { type Scored, scored } from "../guesses.ts";
import { isToOne } from "../join-tree.ts";
import { periodAround } from "../link/calendar.ts";
import { conditionsOf, type Outline } from "../outline/outline.ts";
import {
  type Attribute,
  aggregateOf,
  type Condition,
  countOf,
  entityOf,
  fieldsTested,
  fieldTerm,
  identified,
  isAttribute,
  isExtreme,
  isGrouped,
  isMeasure,
  PERIOD_UNITS,
  type Reading,
  same,
  type Term,
  termsOf,
  thingsTerm,
  unique,
} from "../reading.ts";
import { type Field, isDated, isLabel, isOwnKey, isQuantity } from "../schema.ts";
import type { Step } from "./step.ts";

/** An amount with more different values than this is not a category to group by. */
const MAX_COUNTED_GROUPS = 12;

/** Whether "by" says what "top 5" ranks by. */
export const byMeansRanking = ({ ranking, by }: Outline): boolean =>
  ranking !== undefined &&
  by.length > 0 &&
  (typeof ranking.by === "string" ||
    by.every((term) => isMeasure(term) || (term.kind === "field" && isQuantity(term.field))));

/** Whether "by" sorts, as in "members by age". With a figure or a category it groups instead. */
export function byMeansOrder({ show }: Reading, outline: Outline): boolean {
  const { by } = outline;
  const isKey = (term: Term): boolean => term.kind === "field" && (isOrdered(term.field) || isLabel(term.field));
  return by.length > 0 && !byMeansRanking(outline) && (by.some(isMeasure) || (!show.some(isMeasure) && by.some(isKey)));
}

/** Adds the groups of "each" and "by". */
export const group: Step = (reading, outline) => {
  const { each } = outline;
  const by = byMeansRanking(outline) || byMeansOrder(reading, outline) ? [] : outline.by.filter(isAttribute);
  if (by.length > 0) return groupedBy(reading, [...(each ?? []), ...by], outline);
  return each ? forEach(reading, each, outline) : scored(reading);
};

function forEach(reading: Reading, attributes: readonly Attribute[], outline: Outline): Scored<Reading>[] {
  const [first] = attributes;
  const { show } = reading;
  // A ranking with "each" ranks within each group, which `rank` handles.
  if (!show.some(isMeasure) && outline.ranking) return scored(reading);
  if (!first) return show.every(isMeasure) && reading.groupBy.length === 0 ? [] : scored(reading);
  const isOfOthers = (term: Term): boolean => first.kind !== "things" || !isToOne(first.entity, entityOf(term));
  const isCounted =
    show.every((term) => term.kind === "things" && isOfOthers(term)) &&
    (first.kind !== "things" || !outline.has.has("request"));
  const isAmount = show.every((term) => term.kind === "field" && isAdditive(term.field) && isOfOthers(term));
  // "How many seats does each hall have" has nothing to add up.
  const own = show.map((term) =>
    term.kind === "aggregate" && term.fn === "sum" && !isOfOthers(term) && term.field.entity === entityOf(first)
      ? fieldTerm(term.field)
      : term,
  );
  if (own.some(isMeasure) || isAmount || isCounted) return groupedBy(reading, attributes, outline);
  if (first.kind === "things") {
    // "Budget per employee" asks to divide a shared amount, which a list would not do.
    const isShared = own.some(
      (term) => term.kind === "field" && isAdditive(term.field) && term.field.entity !== first.entity,
    );
    const related = [...new Set([reading.subject, ...reading.related])].filter((each) => each !== first.entity);
    const isNamed =
      same(own, show) &&
      (show.length === 0 ||
        (outline.asked.every(({ kind }) => kind === "field") && outline.tables.length === 1) ||
        show.some((term) => entityOf(term) === first.entity));
    return scored(
      { ...reading, subject: first.entity, related, show: isNamed ? show : [first, ...own] },
      isShared && "unlikely",
    );
  }
  return scored(
    { ...reading, show: unique([...attributes, ...(outline.asked.length > 0 ? show : [])]) },
    "secondChoice",
  );
}

/** Groups a reading. With no figure named, "loans by month" counts them and "fees by month" adds them up. */
function groupedBy(reading: Reading, attributes: readonly Attribute[], outline: Outline): Scored<Reading>[] {
  const isSummed = (term: Term): boolean => term.kind === "field" && isAdditive(term.field);
  const figuresFor = (term: Term): Term[] => {
    if (term.kind === "field" && isSummed(term)) return [aggregateOf("sum", term.field)];
    // "Payments by month" may ask how many or how much, so it gets both.
    const money = term.kind === "things" && moneyMeantBy(term.entity);
    if (term.kind === "things") return [countOf(term.entity), ...(money ? [aggregateOf("sum", money)] : [])];
    const isLoneNumber = term.kind === "field" && isQuantity(term.field) && reading.show.length === 1;
    if (isLoneNumber && outline.by.length > 0 && (!outline.has.has("request") || outline.asked.length === 0))
      return totalAndAverage(term.field);
    return outline.asked.length === 0 && !reading.show.some(isSummed) ? [countOf(reading.subject)] : [term];
  };
  const show = unique(reading.show.some(isMeasure) ? reading.show : reading.show.flatMap(figuresFor));
  // In "monthly fees by start date", the date says whose months are meant.
  const isDating = (each: Attribute): boolean =>
    each.kind === "field" && attributes.some((other) => other.kind === "period" && other.field === each.field);
  const groupBy = unique(attributes.filter((each) => !isDating(each)).map(asThings(show)));
  const measures = show.filter(isMeasure);
  const isOwnRows = groupBy.some(
    (each) => each.kind === "things" && measures.every((term) => entityOf(term) === each.entity),
  );
  // "The average fee per visit" is one figure.
  if (isOwnRows && show.every((term) => term.kind === "aggregate" && term.fn === "avg"))
    return scored({ ...reading, show });
  // "Loans for each id" would count 1 for each, and "the fee per hour" divides by the hours.
  const isPointless = groupBy.some(
    (each) =>
      each.kind === "field" &&
      ((isOwnKey(each.field) && measures.every((term) => entityOf(term) === each.field.entity)) ||
        (isAdditive(each.field) && Number(each.field.column.profile?.distinct) > MAX_COUNTED_GROUPS) ||
        /^(?:hour|day|minute)$/.test(each.field.words.join())),
  );
  const hasLooseNumber = show.some(
    (term) =>
      term.kind === "field" &&
      isQuantity(term.field) &&
      !groupBy.some((each) => each.kind === "things" || same(each, term)),
  );
  const isRegrouped = (term: Term): boolean =>
    !reading.groupBy.some((old) => same(old, term)) || groupBy.some((each) => same(each, term));
  // After a figure for one branch, "for every branch" lifts the restriction to that one.
  const isPinned = (condition: Condition): boolean =>
    condition.kind === "is" &&
    condition.values.length === 1 &&
    !conditionsOf(outline).includes(condition) &&
    groupBy.some((each) =>
      each.kind === "things" ? identified(condition) === each.entity : each.field === condition.field,
    );
  const grouped = {
    ...reading,
    where: reading.where.filter((each) => !isPinned(each)),
    show: show.filter(isRegrouped),
    groupBy,
    distinct: false,
    order: reading.order.filter(({ by }) => isMeasure(by)),
  };
  return measures.length > 0 ? scored(grouped, (isOwnRows || isPointless || hasLooseNumber) && "unlikely") : [];
}

/** The average and the sum of a column. "Salary by office" does not say which it wants, so it gets both. */
function totalAndAverage(field: Field): Term[] {
  return holdsYears(field)
    ? [fieldTerm(field)]
    : [aggregateOf("avg", field), ...(hasSum(field) ? [aggregateOf("sum", field)] : [])];
}

/** Turns grouping by a name into grouping by the rows that have it, so that two with the same name stay apart. */
export function asThings(measures: readonly Term[]): (attribute: Attribute) => Attribute {
  return (attribute) => {
    if (attribute.kind !== "field")
      return attribute.kind === "things" ? { kind: "things", entity: attribute.entity } : attribute;
    const { field } = attribute;
    const isOther = measures.filter(isMeasure).every((measure) => entityOf(measure) !== field.entity);
    const names =
      isOwnKey(field) || (isLabel(field) && field.entity.labels.length === 1 && field.entity.key.length > 0);
    return names && isOther ? { kind: "things", entity: field.entity } : attribute;
  };
}

/** Groups by the plain columns that are shown beside an aggregate, even without "each". */
export const groupByShown: Step = (reading, outline) => {
  if (!isGrouped(reading) || reading.groupBy.length > 0) return scored(reading);
  const shown = reading.show.filter(isAttribute);
  const measures = [...reading.show, ...reading.order.map(({ by }) => by)].filter(isMeasure);
  const owner =
    outline.subject && measures.every((measure) => entityOf(measure) !== outline.subject) ? outline.subject : undefined;
  const groupBy = owner && shown.length > 0 ? [thingsTerm(owner)] : unique(shown.map(asThings(measures)));
  if (groupBy.length === 0) return reading.order.length > 0 ? [] : scored(reading);
  // "The name and the highest price" wants one row, and "the average price and weight" two averages.
  const isOdd =
    measures.some(isExtreme) ||
    groupBy.some((each) =>
      each.kind === "things"
        ? measures.some((measure) => entityOf(measure) === each.entity)
        : isAdditive(each.field) || (isQuantity(each.field) && isMeasure(reading.show[0] ?? each)),
    );
  return scored({ ...reading, groupBy, distinct: false }, isOdd ? "unlikely" : "slight");
};

/**
 * Groups by the values that a question lists: "how many in Bath and Wells" and "fees in May vs June" get a figure for
 * each.
 */
export const groupByListed: Step = (reading, outline) => {
  const said = unique(conditionsOf(outline));
  const [first, ...others] = said.filter((each) => said.some((other) => other !== each && isSameColumn(each, other)));
  const isOneFigure = reading.show.every(isMeasure) && reading.groupBy.length === 0 && !reading.top;
  const isMerged =
    first &&
    !reading.where.includes(first) &&
    reading.where.some((each) => each.kind !== "among" && isSameColumn(each, first));
  if (!isMerged || !isOneFigure || outline.fn === "sum" || reading.show.some(({ kind }) => kind === "share"))
    return scored(reading);
  if (first.kind === "is") return scored({ ...reading, groupBy: [asThings(reading.show)(fieldTerm(first.field))] });
  if (first.kind !== "during") return scored(reading);
  if (!isDated(first.field)) return scored({ ...reading, groupBy: [fieldTerm(first.field)] });
  const unit = PERIOD_UNITS.find((each) =>
    [first, ...others].every(
      (one) => one.kind === "during" && one.from && same(periodAround(one.from, each), { from: one.from, to: one.to }),
    ),
  );
  return unit ? scored({ ...reading, groupBy: [{ kind: "period", field: first.field, unit }] }) : [];
};

const isSameColumn = (a: Condition, b: Condition): boolean => fieldsTested(a)[0] === fieldsTested(b)[0];

/** Groups by currency, so that amounts in different currencies are never summed or ranked together. */
export const groupByCurrency: Step = (reading) => {
  const [currency] = [...reading.show.filter(isMeasure), ...termsOf({ ...reading, show: [] })].flatMap(
    (term) => ("field" in term && isMoney(term.field) && currencyOf(term.field.entity)) || [],
  );
  const isSettled = reading.where.some(
    (each) => each.kind === "is" && each.field === currency && each.values.length === 1,
  );
  if (!currency || isSettled) return scored(reading);
  if (reading.top || reading.having.length > 0) return [];
  return scored(
    isGrouped(reading) ? { ...reading, groupBy: unique([...reading.groupBy, fieldTerm(currency)]) } : reading,
  );
};
