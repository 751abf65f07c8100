import type { By } from "../grammar/clause.ts";
import { periodAround } from "../link/calendar.ts";
import {
  type Attribute,
  type Condition,
  entityOf,
  fieldsTested,
  fieldTerm,
  isAttribute,
  isGrouped,
  isMeasure,
  PERIOD_UNITS,
  type Reading,
  type Scored,
  same,
  type Term,
  termsOf,
  unique,
} from "../reading.ts";
import {
  currencyOf,
  type Field,
  holdsYears,
  isAdditive,
  isDated,
  isLabel,
  isMoney,
  isOrdered,
  isOwnKey,
  isQuantity,
  moneyFieldOf,
  standsForMoney,
} from "../schema.ts";
import { conditionsOf, type Outline } from "./outline.ts";
import { PENALTY } from "./penalties.ts";
import { extend, type Step, scored } from "./step.ts";

/** Whether "by" says what "top 5" ranks by. */
const ranksBy = ({ ranks }: Outline): boolean => ranks.some(({ clause }) => clause.kind === "extreme" && !clause.by);

/** Adds the groups of "each", and reads "by" as groups or as an order. */
export const group: Step = (reading, outline) => {
  const [first, ...others] = outline.by;
  const clauses = ranksBy(outline) && first ? others : outline.by;
  const grouped = outline.each.reduce(
    (sofar, each) => extend(sofar, (one) => forEach(one, each, outline)),
    scored(reading),
  );
  return clauses.reduce(
    (sofar, by) =>
      extend(sofar, (one) => (groups(one, by, outline) ? groupedBy(one, by.terms, outline) : sortedBy(one, by))),
    grouped,
  );
};

function forEach(reading: Reading, attributes: readonly Attribute[], outline: Outline): Scored<Reading>[] {
  const [first] = attributes;
  // A ranking with "each" ranks within each group, which `rank` handles.
  if (!reading.show.some(isMeasure) && outline.ranks.some(({ clause }) => clause.kind === "extreme"))
    return scored(reading);
  if (!first)
    return reading.show.every(isMeasure) && reading.groupBy.length === 0 && !outline.has.has("by")
      ? []
      : scored(reading);
  const isBare = reading.show.every((term) => term.kind === "things" && term.entity !== entityOf(first));
  const isAmount = reading.show.every(
    (term) =>
      term.kind === "field" &&
      isAdditive(term.field) &&
      (first.kind !== "things" || first.entity !== term.field.entity),
  );
  if (reading.show.some(isMeasure) || isAmount || (isBare && !outline.has.has("request")))
    return groupedBy(reading, attributes, outline);
  if (first.kind === "things") {
    const related = [...new Set([reading.subject, ...reading.related])].filter((each) => each !== first.entity);
    const isOwn = reading.show.some((term) => entityOf(term) === first.entity) || reading.show.length === 0;
    const show = isOwn || outline.show.every(({ kind }) => kind === "field") ? reading.show : [first, ...reading.show];
    return scored({ ...reading, subject: first.entity, related, show });
  }
  if (reading.show.every((term) => term.kind === "things") && outline.show.length > 0)
    return groupedBy(reading, attributes, outline);
  return scored(
    { ...reading, show: unique([...attributes, ...(outline.show.length > 0 ? reading.show : [])]) },
    PENALTY.secondChoice,
  );
}

function groups({ show }: Reading, { terms, sorts }: By, { has }: Outline): boolean {
  if (sorts || has.has("sort") || terms.some(isMeasure)) return false;
  return (
    show.some(isMeasure) ||
    terms.every((term) => term.kind !== "field" || !(isOrdered(term.field) || isLabel(term.field)))
  );
}

/**
 * Groups a reading by these terms. With no figure named, "loans by month" counts them and "fees by month" adds them up.
 */
function groupedBy(reading: Reading, terms: readonly Term[], outline: Outline): Scored<Reading>[] {
  const isSummed = (term: Term): boolean => term.kind === "field" && isAdditive(term.field);
  const figuresFor = (term: Term): Term[] => {
    if (term.kind === "field" && isSummed(term)) return [{ kind: "aggregate", fn: "sum", field: term.field }];
    if (term.kind === "things") return [{ kind: "count", entity: term.entity }, ...moneyIn(term)];
    const isLoneNumber = term.kind === "field" && isQuantity(term.field) && reading.show.length === 1;
    if (isLoneNumber && outline.by.length > 0 && !outline.has.has("request")) return totalAndAverage(term.field);
    return outline.show.length === 0 && !reading.show.some(isSummed)
      ? [{ kind: "count", entity: reading.subject }]
      : [term];
  };
  const show = unique(reading.show.some(isMeasure) ? reading.show : reading.show.flatMap(figuresFor));
  const groupBy = terms.filter(isAttribute).map(asThings(show));
  const isOwnRows = groupBy.some(
    (each) => each.kind === "things" && show.every((term) => entityOf(term) === each.entity),
  );
  // "The average fee per visit" is one figure.
  if (isOwnRows && show.every((term) => term.kind === "aggregate" && term.fn === "avg"))
    return scored({ ...reading, show });
  // "Loans for each id" does not mean the loan's own, which would count 1 for each.
  const isEachAlone = groupBy.some(
    (each) =>
      each.kind === "field" &&
      isOwnKey(each.field) &&
      show.filter(isMeasure).every((term) => entityOf(term) === each.field.entity),
  );
  const hasLooseNumber = show.some(
    (term) =>
      term.kind === "field" &&
      isQuantity(term.field) &&
      !groupBy.some((each) => each.kind === "things" || same(each, term)),
  );
  return show.some(isMeasure)
    ? scored(
        { ...reading, show, groupBy, distinct: false, order: reading.order.filter(({ by }) => isMeasure(by)) },
        isOwnRows || isEachAlone || hasLooseNumber ? PENALTY.unlikely : 0,
      )
    : [];
}

/** The sum and the average of a column. "Salary by office" does not say which it wants, so it gets both. */
const totalAndAverage = (field: Field): Term[] =>
  holdsYears(field)
    ? [fieldTerm(field)]
    : (["avg", "sum"] as const)
        .filter((fn) => fn === "avg" || hasSum(field))
        .map((fn) => ({ kind: "aggregate", fn, field }));

const hasSum = ({ words }: Field): boolean =>
  !/\b(?:age|price|rate|rating|score|satisfaction|percent)\b/.test(words.join(" "));

/** The sum of money to show beside a count. "Payments by month" may ask how many or how much, so it gets both. */
function moneyIn(term: Term): Term[] {
  const field = term.kind === "things" && standsForMoney(term.entity) && moneyFieldOf(term.entity);
  return field ? [{ kind: "aggregate", fn: "sum", field }] : [];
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

function sortedBy(reading: Reading, { terms, descending }: By): Scored<Reading>[] {
  if (terms.length > 0) {
    const order = terms.flatMap(sortable).map((by) => ({ by, descending: descending ?? false }));
    return reading.top || order.length === 0 ? [] : scored({ ...reading, order });
  }
  if (reading.order.length > 0)
    return reading.top
      ? []
      : scored({ ...reading, order: reading.order.map(({ by }) => ({ by, descending: descending ?? false })) });
  const shown = isGrouped(reading) ? reading.show.filter(isMeasure) : reading.show;
  const order = shown
    .slice(0, 1)
    .flatMap(sortable)
    .map((by) => ({ by, descending: descending ?? false }));
  return order.length > 0
    ? scored({ ...reading, order }, shown.length > 1 || isGrouped(reading) ? PENALTY.secondChoice : 0)
    : [];
}

/**
 * The term as a sort key, or nothing if it holds grades such as low, medium and high, whose order is not alphabetical.
 */
function sortable(term: Term): Term[] {
  if (term.kind === "things") return term.entity.labels.map(fieldTerm);
  const values = term.kind === "field" ? (term.field.column.profile?.values ?? []) : [];
  return values.filter(({ value }) => /^(?:low|high)$/i.test(String(value))).length > 1 ? [] : [term];
}

/** Groups by the plain columns that are shown beside an aggregate, even without "each". */
export const groupByShown: Step = (reading, outline) => {
  if (!isGrouped(reading) || reading.groupBy.length > 0) return scored(reading);
  const shown = reading.show.filter(isAttribute);
  const measures = [...reading.show, ...reading.order.map(({ by }) => by)].filter(isMeasure);
  const owner =
    outline.subject && measures.every((measure) => entityOf(measure) !== outline.subject) ? outline.subject : undefined;
  const groupBy =
    owner && shown.length > 0 ? [{ kind: "things", entity: owner } as const] : unique(shown.map(asThings(measures)));
  if (groupBy.length === 0) return reading.order.length > 0 ? [] : scored(reading);
  // "The name and the highest price" wants one row, and "the average price and weight" two averages.
  const isExtreme = measures.some((measure) => measure.kind === "aggregate" && measure.fn.startsWith("m"));
  const isOdd =
    isExtreme ||
    groupBy.some((each) =>
      each.kind === "things"
        ? measures.some((measure) => entityOf(measure) === each.entity)
        : isAdditive(each.field) || (isQuantity(each.field) && isMeasure(reading.show[0] ?? each)),
    );
  return scored({ ...reading, groupBy, distinct: false }, isOdd ? PENALTY.unlikely : PENALTY.slight);
};

/**
 * Groups by the values that a question lists: "how many in Bath and Wells" and "fees in May vs June" get a figure for
 * each.
 */
export const groupByListed: Step = (reading, outline) => {
  const said = conditionsOf(outline);
  const [first, ...others] = said.filter((each) => said.some((other) => other !== each && isSameColumn(each, other)));
  const isOneFigure = reading.show.every(isMeasure) && reading.groupBy.length === 0 && !reading.top;
  const isMerged =
    first &&
    !reading.where.includes(first) &&
    reading.where.some((each) => each.kind !== "among" && isSameColumn(each, first));
  if (!isMerged || !isOneFigure || reading.show.some(({ kind }) => kind === "share")) return scored(reading);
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
