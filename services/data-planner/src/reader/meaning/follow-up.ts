import { isAmount, isMoney } from "../amounts.ts";
import { extend, type Scored, scored } from "../guesses.ts";
import { isToOne } from "../join-tree.ts";
import { layoutOf } from "../layout.ts";
import { arranges, conditionsOf, type Outline } from "../outline/outline.ts";
import {
  type Attribute,
  among,
  type Condition,
  countOf,
  entitiesOf,
  entitiesTested,
  entityOf,
  fieldsTested,
  fieldTerm,
  identified,
  isAttribute,
  isExtreme,
  isGrouped,
  isMeasure,
  type Reading,
  readingOf,
  same,
  type Term,
  thingsTerm,
  type Value,
} from "../reading.ts";
import { type Entity, isLabel, isNumeric, isParty, isPeople } from "../schema.ts";
import { replaced, slotOf } from "./replace-conditions.ts";
import type { Start } from "./step.ts";

/** After "top 3", a larger number than this is more likely a year or an id. */
const MAX_CORRECTED_TOP = 100;

/** An earlier answer, as far as a follow-up needs it. */
export interface Previous {
  readonly reading: Reading;
  /** How many rows it had, and whether there were more. */
  readonly rows: number;
  readonly truncated: boolean;
  /** The key of each of the answer's first rows. */
  readonly keys: readonly (readonly (Value | null)[])[];
}

/** Whether a ranking or a HAVING test limits a reading's rows. */
const isCut = ({ top, having }: Reading): boolean => top !== undefined || having.length > 0;

/** The ways in which a message may edit the last reading. */
export function startsFrom(previous: Previous, outline: Outline): Scored<Start>[] {
  const { reading } = previous;
  const { has, reference, position, number } = outline;
  if (position !== undefined && arranges(outline)) return [];
  if (has.has("more")) return nextPage(previous, outline);
  // "She" cannot refer to a list of several people.
  if (reference?.to === "person" && previous.rows > 1 && isPeople(layoutOf(reading)?.rowEntity ?? reading.subject))
    return [];
  const holder = holderOf(reading, outline);
  if (holder) return startsFrom({ ...previous, reading: holder }, outline);
  if (asksForFigure(outline, reading))
    return scored({
      reading,
      outline: { ...outline, asked: [], countsThem: false, attachments: [], has: new Set(["number"]) },
    });
  if (mayAddFigure(outline, reading)) return [];
  const picked = position === undefined ? { ...reading, skip: 0 } : rowAt(previous, position);
  const corrected = picked && number !== undefined ? withNumber(picked, number) : picked;
  if (!corrected) return [];
  const [start, rest] = [unrestricted(corrected, outline), withRanking(withoutRepeats(outline, reading), reading)];
  const edited = narrows(rest, reading) ? narrowed(start, rest, previous.rows) : replaced(start, rest);
  return extend(edited, (each) => scored({ ...each, reading: reshaped(each.reading, each.outline) }));
}

/** After a "top 5", a bare "by revenue" is another top 5. */
function withRanking(outline: Outline, { top, order: [key] }: Reading): Outline {
  const isKey =
    outline.by.length === 1 &&
    outline.by.every((term) => isMeasure(term) || (term.kind === "field" && isAmount(term.field)));
  if (!top || !key || outline.ranking || outline.asked.length > 0 || !isKey) return outline;
  return {
    ...outline,
    reference: undefined,
    ranking: { by: "number", descending: key.descending, count: top.count, of: undefined },
  };
}

/** The reading without the conditions that "overall", "all time" or "any status" lifts. */
function unrestricted(reading: Reading, { has, unrestricted: lifted }: Outline): Reading {
  if (has.has("overall")) return { ...reading, where: [], related: [] };
  const isLifted = (condition: Condition): boolean =>
    lifted.some((field) => (field ? fieldsTested(condition).includes(field) : condition.kind === "during"));
  return { ...reading, where: reading.where.filter((each) => !isLifted(each)) };
}

/** The reading for the row that holds the last answer's extreme: after the highest fee, "who is that?" or "which lesson?". */
function holderOf(reading: Reading, outline: Outline): Reading | undefined {
  const [figure, ...others] = reading.show;
  const asksWhich =
    (outline.has.has("which") || outline.has.has("who") || outline.has.has("when")) &&
    conditionsOf(outline).length === 0 &&
    !arranges(outline);
  if (!asksWhich || figure?.kind !== "aggregate" || !isExtreme(figure) || others.length + reading.groupBy.length > 0)
    return undefined;
  const subject = figure.field.entity;
  const order = [{ by: fieldTerm(figure.field), descending: figure.fn === "max" }];
  return { ...reading, subject, show: [thingsTerm(subject)], order, top: { count: 1, within: [] } };
}

/** Whether "how many?" or "how much?" asks for the figure that the last answer's top row was ranked by, and so already shows. */
function asksForFigure(outline: Outline, { top, order: [key] }: Reading): boolean {
  const [term, ...others] = outline.asked;
  if (
    top?.count !== 1 ||
    !key ||
    !isMeasure(key.by) ||
    others.length + conditionsOf(outline).length > 0 ||
    arranges(outline)
  )
    return false;
  if (!term) return Boolean(outline.countsThem) && !("field" in key.by && isMoney(key.by.field));
  return same(term, key.by) || ("field" in term && "field" in key.by && term.field === key.by.field);
}

/** Whether a follow-up may add a figure to each row of a list. "And the number of loans" could ask for that, or for one total. */
function mayAddFigure({ has, asked, reference }: Outline, reading: Reading): boolean {
  const isFragment = !has.has("auxiliary") && !has.has("verb") && !has.has("test") && !has.has("each") && !reference;
  return (
    has.has("and") &&
    isFragment &&
    !isGrouped(reading) &&
    asked.some((term) => isMeasure(term) && entityOf(term) !== reading.subject)
  );
}

/** Whether a follow-up picks from the last answer's rows, as opposed to changing its conditions. */
function narrows(outline: Outline, reading: Reading): boolean {
  const { has, reference, asked, countsThem } = outline;
  // After Ada's loans, "her last one" and "how many does she have" are still about the loans.
  const isOfRows =
    reference?.to === "person" &&
    !isPeople(reading.subject) &&
    asked.length === 0 &&
    !has.has("who") &&
    !has.has("everything");
  const isAboutThem = has.has("which") || has.has("who") || outline.each !== undefined;
  const pointsBack =
    reference !== undefined ||
    (countsThem && isCut(reading)) ||
    (has.has("also") && isAboutThem) ||
    outline.each?.length === 0 ||
    (asked.some(({ kind }) => kind === "things") && isAboutThem);
  // After the members in Oslo, "show those in Lima" asks for other rows, since none is in both.
  const slots = (conditions: readonly Condition[]): string[] =>
    conditions
      .filter((each) => (each.kind === "is" || each.kind === "during") && isToOne(reading.subject, each.field.entity))
      .map(slotOf);
  const asksForOthers =
    !reference?.isPartitive &&
    !(has.has("also") && isAboutThem) &&
    slots(conditionsOf(outline)).some((slot) => slots(reading.where).includes(slot));
  const isEdit =
    has.has("again") ||
    (has.has("only") && asked.length === 0 && !reference?.isPartitive && reference?.to !== "person");
  return Boolean(pointsBack) && !isOfRows && !isEdit && !asksForOthers;
}

/**
 * Removes a repeated subject from a follow-up. In "and the red cars?" or "which of those cars", the cars are the last
 * answer's subject, and not a new request.
 */
function withoutRepeats(outline: Outline, reading: Reading): Outline {
  const asksForThem =
    outline.has.has("which") ||
    outline.has.has("who") ||
    (outline.has.has("request") && outline.reference !== undefined);
  const isRepeat = (term: Term): boolean =>
    (outline.ranking !== undefined && reading.groupBy.some((each) => same(each, term))) ||
    (term.kind === "things" &&
      (term.entity === reading.subject ||
        (!asksForThem && !outline.reference && entitiesOf(reading).includes(term.entity))));
  const asked = outline.asked.filter((term) => !isRepeat(term));
  const [other] = asked;
  const counts =
    !outline.reference &&
    !asksForThem &&
    outline.restrictions.length === 0 &&
    other?.kind === "things" &&
    reading.show.every(({ kind }) => kind === "count");
  return {
    ...outline,
    asked: counts ? [countOf(other.entity)] : asked,
    subject: asked.length > 0 ? outline.subject : undefined,
  };
}

function nextPage({ reading, rows, truncated }: Previous, outline: Outline): Scored<Start>[] {
  const skip = reading.skip + rows;
  const top =
    reading.top && !truncated ? { ...reading.top, count: skip + Number(outline.number ?? rows) } : reading.top;
  const hasMore = truncated || reading.top?.within.length === 0;
  const rest = withoutRepeats(outline, reading);
  const isAlone = outline.restrictions.length + rest.asked.length === 0 && !arranges(outline);
  return isAlone && hasMore ? scored({ reading: { ...reading, skip, top }, outline: rest }) : [];
}

/** The reading of one row of the last answer. */
function rowAt({ reading, keys, rows, truncated }: Previous, position: number): Reading | undefined {
  const key = keys[position < 0 ? (truncated ? -1 : rows - 1) : position - 1];
  const { identity = [], rowEntity } = layoutOf(reading) ?? {};
  if (!key || key.length === 0 || key.length !== identity.length || key.includes(null)) return undefined;
  const where = identity.map((field, index): Condition => ({ kind: "is", field, values: [key[index] as Value] }));
  const kept = { ...reading, top: undefined, having: [], order: [], skip: 0 };
  if (isGrouped(reading) || !rowEntity) return { ...kept, where: [...reading.where, ...where] };
  return { ...kept, subject: rowEntity, related: [], where };
}

/** Replaces the one number of the last question, for a correction such as "no, 12". */
function withNumber(reading: Reading, value: number | string): Reading | undefined {
  const edits = [
    ...reading.where.flatMap((condition, at): Reading[] => {
      const isSingle = condition.kind === "is" ? condition.values.length === 1 : condition.kind === "compare";
      if (!isSingle || !fieldsTested(condition).every(isNumeric)) return [];
      const changed = { ...condition, ...(condition.kind === "is" ? { values: [value] } : { value }) };
      return [{ ...reading, where: reading.where.with(at, changed) }];
    }),
    ...reading.having.map((each, at) => ({
      ...reading,
      having: reading.having.with(at, { ...each, value: Number(value) }),
    })),
    ...(reading.top && reading.top.count > 1 && Number(value) <= MAX_CORRECTED_TOP
      ? [{ ...reading, top: { ...reading.top, count: Number(value) } }]
      : []),
  ];
  return edits.length === 1 ? edits[0] : undefined;
}

/**
 * The table of the one row that a singular pronoun means. After "who drives van 7?", "she" is the driver, but in "when is
 * it due?" the pronoun is the van, which has that column.
 */
function oneMeant(reading: Reading, { reference, asked }: Outline): Entity | undefined {
  if (reference?.to === "person") return [...reading.show.map(entityOf), ...entitiesOf(reading)].find(isPeople);
  // After a figure for one company, "they" are that company.
  // After "what is on order 7?", "it" is the order.
  const record = reading.where
    .map(identified)
    .find(
      (each) =>
        each && each !== reading.subject && !isParty(each) && (each.labels.length === 0 || isPeople(reading.subject)),
    );
  if (record && reference?.to === "one") return record;
  const party = reading.where.map(identified).find((each) => each && isParty(each));
  if (
    party &&
    reference &&
    !reference.isPartitive &&
    reading.show.every(isMeasure) &&
    !asked.every((term) => isToOne(reading.subject, entityOf(term)))
  )
    return party;
  const isAsked = (entity: Entity | undefined): boolean =>
    asked.length > 0
      ? asked.every((term) => term.kind === "field" && term.field.entity === entity)
      : isPeople(reading.subject);
  return reference?.to === "one" && !isGrouped(reading)
    ? reading.where.map(identified).find((each) => each && each !== reading.subject && isAsked(each))
    : undefined;
}

/** Starts from the last answer's rows, for a follow-up such as "which of those" or "her loans". */
function narrowed(reading: Reading, outline: Outline, size: number): Scored<Start>[] {
  const { asked, each, ranking } = outline;
  const [group, ...otherGroups] = reading.groupBy;
  const [shown] = reading.show;
  const one = oneMeant(reading, outline);
  // Groups of a category that were not cut still stand for all the rows in them.
  const isLoose =
    group !== undefined && group.kind !== "things" && !isCut(reading) && !ranking && outline.groupTests.length === 0;
  const rows: Attribute =
    (isLoose ? undefined : group) ??
    (reading.distinct && shown?.kind === "field" ? shown : thingsTerm(reading.subject));
  const referent = one ? thingsTerm(one) : rows;
  const entity = entityOf(referent);
  if (
    each?.length === 0 &&
    (outline.countsThem || asked.some((term) => isMeasure(term) || (outline.wantsSum && entityOf(term) !== entity))) &&
    !isCut(reading)
  ) {
    const groups = reading.groupBy.length > 0 ? [...reading.groupBy] : [rows];
    return scored({ reading, outline: { ...outline, each: groups } });
  }
  // "The supplier for each of those" is shown beside each row.
  if (
    each?.length === 0 &&
    !isGrouped(reading) &&
    asked.length > 0 &&
    asked.every((term) => term.kind === "things" && isToOne(entity, term.entity))
  )
    return scored({ reading, outline: { ...outline, asked: [rows, ...asked] } });
  const asksOfRows = asked.every((term) =>
    rows.kind === "field" ? same(term, rows) : isAttribute(term) && isToOne(entity, entityOf(term)),
  );
  const isReRanked = outline.groupTests.length > 0 || (ranking !== undefined && typeof ranking.by === "object");
  const selects =
    conditionsOf(outline).length > 0 ||
    outline.restrictions.some(({ isDenied }) => isDenied) ||
    outline.countsThem ||
    outline.fn ||
    (each ?? []).length + outline.by.length > 0;
  // A column's value, like a parent row, stands for many rows, so the old and the new conditions may each hold for a
  // different one.
  const clashes = conditionsOf(outline).some(
    (said) =>
      (referent.kind === "field" || !isToOne(entity, entitiesTested(said)[0] as Entity)) &&
      reading.where.some((old) => slotOf(old) === slotOf(said)),
  );
  // The parent of one row is shown beside it, so that "it" still means that row afterwards.
  const isOneRow = size === 1 && !reading.show.some(isMeasure);
  const isElsewhere = (term: Term): boolean =>
    term.kind === "things" && !isOneRow ? term.entity !== entity : !isToOne(entity, entityOf(term));
  const countsGroups = rows === group && (outline.countsThem || asked.some(({ kind }) => kind === "count")) && !each;
  const isOtherRows = entity !== entityOf(rows) || asked.some(isElsewhere) || countsGroups;
  const isRegrouped = isCut(reading) && group !== undefined && outline.by.length > 0 && asked.length === 0;
  if (!clashes && !isOtherRows && (!isCut(reading) || (asksOfRows && !selects && !isReRanked)))
    return scored({ reading, outline: isOneRow ? { ...outline, wantsSum: false } : outline });
  const naming = reading.where.filter((condition) => identified(condition) === entity);
  const isPlain =
    !isCut(reading) &&
    !(clashes && referent.kind === "field") &&
    entitiesOf(reading).every(
      (other) =>
        isToOne(entity, other) ||
        !(reading.related.includes(other) || reading.where.flatMap(entitiesTested).includes(other)),
    );
  const where =
    one && naming.length > 0
      ? naming
      : isPlain && entity === reading.subject
        ? reading.where
        : [among(referent, reading)];
  if (otherGroups.length > 0 || isRegrouped || !where.every((condition) => condition !== undefined)) return [];
  const attributes = reading.show.filter(isAttribute);
  const show = attributes.length > 0 && entity === entityOf(rows) ? attributes : [referent];
  const subject = outline.subject ?? entity;
  const related = subject === entity ? [] : [entity];
  return scored({
    reading: readingOf(subject, { show, where, related, distinct: referent.kind === "field" }),
    outline,
  });
}

/** Drops the parts of a reading that the follow-up makes meaningless, such as the count of "how many" once "which" is asked. */
function reshaped(reading: Reading, outline: Outline): Reading {
  const { has, asked, ranking, reference } = outline;
  const regroups = outline.each !== undefined || (outline.by.length > 0 && !ranking);
  const keepsFigure = outline.countsThem || outline.fn || regroups || has.has("share") || has.has("again");
  const asksForRows =
    has.has("which") ||
    has.has("who") ||
    (has.has("request") && outline.restrictions.length === 0 && asked.length === 0) ||
    (Boolean(outline.asksToList) && reference !== undefined);
  const isFigure = reading.show.every(isMeasure) && reading.groupBy.length === 0;
  if (isFigure && (has.has("sort") || ranking || (asksForRows && !keepsFigure))) return { ...reading, show: [] };
  const isOfCategories = reading.groupBy.some(({ kind }) => kind !== "things") && !isCut(reading) && !arranges(outline);
  if (isOfCategories && asksForRows && !keepsFigure && asked.length === 0)
    return { ...reading, show: [], groupBy: [], order: [] };
  // After figures for each category, "the titles of those in one" lists rows.
  const asksForColumns = asked.length > 0 && asked.every((term) => term.kind === "field" && isLabel(term.field));
  if (isOfCategories && !keepsFigure && asksForColumns) return { ...reading, show: [], groupBy: [], order: [] };
  const asksForTotal = outline.countsThem || (reference !== undefined && (asked.some(isMeasure) || outline.wantsSum));
  if (isOfCategories && asksForTotal && !has.has("again"))
    return { ...reading, show: reading.show.filter(isMeasure), groupBy: [], order: [] };
  if (asked.some(isMeasure) && !isGrouped(reading)) return { ...reading, order: [], distinct: false };
  const isAmount =
    asked.every((term) => term.kind === "field" && isNumeric(term.field)) && reading.show.every(isMeasure);
  const dropsGroups = asked.length > 0 && !asked.some(isMeasure) && !isAmount && !isCut(reading) && !has.has("also");
  return dropsGroups && isGrouped(reading) ? { ...reading, groupBy: [], order: [] } : reading;
}
