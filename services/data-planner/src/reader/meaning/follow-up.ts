import { isToOne } from "../join-tree.ts";
import { layoutOf } from "../layout.ts";
import {
  type Attribute,
  among,
  type Condition,
  entitiesOf,
  entitiesTested,
  entityOf,
  fieldsTested,
  fieldTerm,
  isAttribute,
  isGrouped,
  isMeasure,
  type Reading,
  readingOf,
  type Scored,
  same,
  type Term,
  type Value,
} from "../reading.ts";
import { type Entity, isNumeric, isPeople } from "../schema.ts";
import { mayMeanFigure, ranksGroups } from "./continuity.ts";
import { conditionsOf, type Outline } from "./outline.ts";
import { replaced, slotOf } from "./replace-conditions.ts";
import { identified } from "./restrict.ts";
import { extend, type Start, scored } from "./step.ts";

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
  if (outline.position !== undefined && outline.ranks.length + outline.by.length > 0) return [];
  if (outline.has.has("more")) return nextPage(previous, outline);
  // "She" cannot refer to a list of several people.
  const listsPeople = previous.rows > 1 && isPeople(layoutOf(reading)?.rowEntity ?? reading.subject);
  if (outline.refersTo === "person" && listsPeople) return [];
  const holder = holderOf(reading, outline);
  if (holder) return startsFrom({ ...previous, reading: holder }, outline);
  if (mayMeanFigure(outline, reading)) return [];
  const picked = outline.position === undefined ? { ...reading, skip: 0 } : rowAt(previous, outline.position);
  const corrected = picked && outline.number !== undefined ? withNumber(picked, outline.number) : picked;
  if (!corrected) return [];
  const unrestricted = outline.has.has("overall") ? { ...corrected, where: [], related: [] } : corrected;
  const rest = withoutRepeats(outline, reading);
  // After Ada's loans, "her last one" and "how many does she have" are still about the loans.
  const isOfRows =
    outline.refersTo === "person" &&
    !isPeople(reading.subject) &&
    rest.show.length === 0 &&
    !outline.has.has("who") &&
    !outline.has.has("everything");
  const narrows =
    !isOfRows &&
    (outline.refersTo !== undefined ||
      (outline.countsThem && isCut(reading)) ||
      (outline.has.has("also") && (outline.has.has("which") || outline.has.has("who")))) &&
    !outline.has.has("again") &&
    !asksForOthers(outline, reading);
  const edited = narrows ? narrowed(unrestricted, rest) : replaced(unrestricted, rest);
  return extend(edited, (start) => scored({ ...start, reading: reshaped(start.reading, start.outline) }));
}

/**
 * The reading for the row that holds the last answer's extreme: after the highest fee, "who is that?" or "which
 * lesson?".
 */
function holderOf(reading: Reading, { has, restrictions, ranks }: Outline): Reading | undefined {
  const [figure, ...others] = reading.show;
  const asksWhich = (has.has("which") || has.has("who")) && restrictions.length + ranks.length === 0;
  if (!asksWhich || figure?.kind !== "aggregate" || !figure.fn.startsWith("m")) return undefined;
  if (others.length + reading.groupBy.length > 0) return undefined;
  const subject = figure.field.entity;
  const order = [{ by: fieldTerm(figure.field), descending: figure.fn === "max" }];
  return { ...reading, subject, show: [{ kind: "things", entity: subject }], order, top: { count: 1, within: [] } };
}

/**
 * Whether a follow-up asks for other rows instead of narrowing. After the members in Oslo, "show those in Lima" does,
 * since no row is in both.
 */
function asksForOthers(outline: Outline, { subject, where }: Reading): boolean {
  const slots = (conditions: readonly Condition[]): string[] =>
    conditions
      .filter((each) => each.kind === "is" && each.values.length === 1 && isToOne(subject, each.field.entity))
      .map(slotOf);
  const isRequest = outline.asksForThem === true && !outline.has.has("which") && !outline.has.has("also");
  return isRequest && slots(conditionsOf(outline)).some((slot) => slots(where).includes(slot));
}

/**
 * Removes a repeated subject from a follow-up. In "and the red cars?" or "which of those cars", the cars are the last
 * answer's subject, and not a new request.
 */
function withoutRepeats(outline: Outline, reading: Reading): Outline {
  const isRepeat = (term: Term): boolean =>
    term.kind === "things" &&
    entitiesOf(reading).includes(term.entity) &&
    (!outline.refersTo || term.entity === reading.subject);
  const isSwap = outline.has.has("again") || (outline.opensAsEdit && !outline.refersTo);
  const show = ranksGroups(outline, reading) ? [] : outline.show.filter((term) => !isRepeat(term));
  const [other] = show;
  const counts = isSwap && other?.kind === "things" && reading.show.every(({ kind }) => kind === "count");
  return {
    ...outline,
    show: counts ? [{ kind: "count", entity: other.entity }] : show,
    subject: show.length > 0 ? outline.subject : undefined,
  };
}

function nextPage({ reading, rows, truncated }: Previous, outline: Outline): Scored<Start>[] {
  const isAlone = outline.restrictions.length + outline.ranks.length + outline.by.length + outline.each.length === 0;
  const skip = reading.skip + rows;
  const size = Number(outline.number ?? rows);
  const top = reading.top && !truncated ? { ...reading.top, count: skip + size } : reading.top;
  const hasMore = truncated || reading.top?.within.length === 0;
  const rest = withoutRepeats(outline, reading);
  return isAlone && hasMore && rest.show.length === 0
    ? scored({ reading: { ...reading, skip, top }, outline: rest })
    : [];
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
function oneMeant(reading: Reading, { refersTo, show, saysIt }: Outline): Entity | undefined {
  if (refersTo === "person") return entitiesOf(reading).find(isPeople);
  const isAsked = (entity: Entity | undefined): boolean =>
    show.length > 0
      ? show.every((term) => term.kind === "field" && term.field.entity === entity)
      : isPeople(reading.subject);
  return saysIt && !isGrouped(reading)
    ? reading.where.map(identified).find((each) => each && each !== reading.subject && isAsked(each))
    : undefined;
}

/** Starts from the last answer's rows, for a follow-up such as "which of those" or "her loans". */
function narrowed(reading: Reading, outline: Outline): Scored<Start>[] {
  const [group, ...otherGroups] = reading.groupBy;
  const [shown] = reading.show;
  const one = oneMeant(reading, outline);
  const rows: Attribute =
    group ?? (reading.distinct && shown?.kind === "field" ? shown : { kind: "things", entity: reading.subject });
  const referent: Attribute = one ? { kind: "things", entity: one } : rows;
  const entity = entityOf(referent);
  const asksOfRows = outline.show.every((term) =>
    group?.kind === "field" ? same(term, group) : isAttribute(term) && isToOne(entity, entityOf(term)),
  );
  const selects =
    outline.restrictions.length > 0 ||
    outline.countsThem ||
    outline.fn ||
    outline.each.flat().length + outline.by.length > 0;
  const isReRanked = outline.ranks.some(({ clause }) => clause.kind === "bound" || clause.by !== undefined);
  // A column's value, like a parent row, stands for many rows, so the old and the new conditions may each hold for a
  // different one.
  const clashes = conditionsOf(outline).some(
    (each) =>
      (referent.kind === "field" || !isToOne(entity, entitiesTested(each)[0] as Entity)) &&
      reading.where.some((old) => slotOf(old) === slotOf(each)),
  );
  const isOtherRows =
    entity !== entityOf(rows) ||
    outline.show.some((term) => (term.kind === "things" ? term.entity !== entity : !isToOne(entity, entityOf(term))));
  const staysWhole = !clashes && !isOtherRows && (!isCut(reading) || (asksOfRows && !selects && !isReRanked));
  if (outline.each.some((each) => each.length === 0) && outline.show.some(isMeasure) && !isCut(reading))
    return scored({
      reading,
      outline: {
        ...outline,
        each: [
          reading.groupBy.length > 0 ? reading.groupBy : [reading.distinct && shown?.kind === "field" ? shown : rows],
        ],
      },
    });
  if (staysWhole) return scored({ reading, outline });
  const naming = reading.where.filter((condition) => identified(condition) === entity);
  const isPlain =
    !isCut(reading) &&
    !(clashes && referent.kind === "field") &&
    entitiesOf(reading).every(
      (each) =>
        isToOne(entity, each) ||
        !(reading.related.includes(each) || reading.where.flatMap(entitiesTested).includes(each)),
    );
  const where =
    one && naming.length > 0
      ? naming
      : isPlain && entity === reading.subject
        ? reading.where
        : [among(referent, reading)];
  if (otherGroups.length > 0 || !where.every((each) => each !== undefined)) return [];
  const attributes = reading.show.filter(isAttribute);
  const show = attributes.length > 0 && entity === entityOf(rows) ? attributes : [referent];
  const subject = outline.subject ?? entity;
  const related = subject === entity ? [] : [entity];
  return scored({
    reading: readingOf(subject, { show, where, related, distinct: referent.kind === "field" }),
    outline,
  });
}

/**
 * Drops the parts of a reading that a new choice of columns makes meaningless, such as the count of "how many" once
 * "which" is asked.
 */
function reshaped(reading: Reading, outline: Outline): Reading {
  const { has, show, ranks } = outline;
  const isFigure = reading.show.every(isMeasure) && reading.groupBy.length === 0;
  const asksForRows =
    has.has("which") ||
    has.has("who") ||
    has.has("sort") ||
    ranks.length > 0 ||
    (has.has("request") && outline.refersTo !== undefined);
  const keepsFigure = outline.countsThem || outline.fn || outline.each.length + outline.by.length > 0;
  if (isFigure && asksForRows && !(keepsFigure && !has.has("sort") && ranks.length === 0))
    return { ...reading, show: [] };
  if (show.some(isMeasure) && !isGrouped(reading)) return { ...reading, order: [], distinct: false };
  const dropsGroups =
    show.length > 0 && !show.some(isMeasure) && !reading.top && reading.having.length === 0 && !has.has("also");
  return dropsGroups && isGrouped(reading) ? { ...reading, groupBy: [], order: [] } : reading;
}
