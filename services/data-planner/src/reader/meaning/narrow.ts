import { type Scored, scored } from "../guesses.ts";
import { isToOne } from "../join-tree.ts";
import { conditionsOf, type Outline } from "../outline/outline.ts";
import {
  type Attribute,
  among,
  type Condition,
  entitiesOf,
  entitiesTested,
  entityOf,
  identified,
  isAttribute,
  isCut,
  isGrouped,
  isMeasure,
  type Reading,
  readingOf,
  same,
  type Term,
  thingsTerm,
} from "../reading.ts";
import { type Entity, isParty, isPeople } from "../schema.ts";
import { slotOf } from "./replace-conditions.ts";
import type { Start } from "./step.ts";

/** Whether a follow-up picks from the last answer's rows, as opposed to changing its conditions. */
export function narrows(outline: Outline, reading: Reading): boolean {
  const { has, reference, asked, countsThem, each } = outline;
  const asksWhich = has.has("which") || has.has("who") || each !== undefined;
  const asksWhichAlso = asksWhich && has.has("also");
  const pointsBack =
    reference !== undefined ||
    asksWhichAlso ||
    each?.length === 0 ||
    (countsThem && isCut(reading)) ||
    (asksWhich && asked.some(({ kind }) => kind === "things"));
  // After Ada's loans, "her last one" and "how many does she have" are still about the loans.
  const isOfSameRows =
    reference?.to === "person" &&
    !isPeople(reading.subject) &&
    asked.length === 0 &&
    !has.has("who") &&
    !has.has("everything");
  // After the members in Oslo, "show those in Lima" asks for other rows, since none is in both.
  const slots = (conditions: readonly Condition[]): string[] =>
    conditions
      .filter((one) => (one.kind === "is" || one.kind === "during") && isToOne(reading.subject, one.field.entity))
      .map(slotOf);
  const asksForOthers =
    !reference?.isPartitive &&
    !asksWhichAlso &&
    slots(outline.restrictions.flatMap(({ where }) => where)).some((slot) => slots(reading.where).includes(slot));
  const isEdit =
    has.has("again") ||
    (has.has("only") && asked.length === 0 && !reference?.isPartitive && reference?.to !== "person");
  return pointsBack && !isOfSameRows && !isEdit && !asksForOthers;
}

/** Starts from the last answer's rows, of which there were `size`. The last reading is kept if the follow-up can be added to it. */
export function narrowed(reading: Reading, outline: Outline, size: number): Scored<Start>[] {
  // After the members with late loans, "those loans" are the late ones, and not all of theirs.
  const noun = outline.reference?.noun;
  if (
    noun &&
    noun !== reading.subject &&
    !isCut(reading) &&
    reading.where.flatMap(entitiesTested).includes(noun) &&
    !isToOne(reading.subject, noun)
  )
    return scored({ reading: readingOf(noun, { where: reading.where }), outline });
  const rows = rowsOf(reading, outline);
  const perRow = outline.each?.length === 0 ? forEachRow(reading, outline, rows) : undefined;
  if (perRow) return scored({ reading, outline: perRow });
  const one = oneMeant(reading, outline);
  const referent = one ? thingsTerm(one) : rows;
  // The parent of one row is shown beside it, so that "it" still means that row afterwards.
  const isOneRow = size === 1 && !reading.show.some(isMeasure);
  const isKept =
    entityOf(referent) === entityOf(rows) &&
    !clashes(reading, outline, referent) &&
    canAdd(reading, outline, rows, isOneRow);
  if (isKept) return scored({ reading, outline: isOneRow ? { ...outline, wantsSum: false } : outline });

  const entity = entityOf(referent);
  const naming = one ? reading.where.filter((each) => identified(each) === one) : [];
  const where = naming.length > 0 ? naming : conditionsFor(referent, reading, outline);
  const isRegrouped =
    isCut(reading) && reading.groupBy.length > 0 && outline.by.length > 0 && outline.asked.length === 0;
  if (!where || reading.groupBy.length > 1 || isRegrouped) return [];
  const attributes = entity === entityOf(rows) ? reading.show.filter(isAttribute) : [];
  const subject = outline.subject ?? entity;
  const start = readingOf(subject, {
    show: attributes.length > 0 ? attributes : [referent],
    where,
    related: subject === entity ? [] : [entity],
    distinct: referent.kind === "field",
  });
  return scored({ reading: start, outline });
}

/** What each row of the last answer stands for. */
function rowsOf(reading: Reading, { ranking, groupTests }: Outline): Attribute {
  const [[group], [shown]] = [reading.groupBy, reading.show];
  // Groups of a category that were not cut still stand for all the rows in them.
  if (group && (group.kind === "things" || isCut(reading) || ranking || groupTests.length > 0)) return group;
  if (reading.distinct && shown?.kind === "field") return shown;
  // A figure stands for the rows that went into it.
  return thingsTerm(shown && reading.show.every(isMeasure) && !group ? entityOf(shown) : reading.subject);
}

/** Completes an "each" that has no noun: "how many loans each?", "the supplier for each of those". */
function forEachRow(reading: Reading, outline: Outline, rows: Attribute): Outline | undefined {
  const { asked, countsThem, wantsSum } = outline;
  const entity = oneMeant(reading, outline) ?? entityOf(rows);
  const asksForFigure = countsThem || asked.some((term) => isMeasure(term) || (wantsSum && entityOf(term) !== entity));
  if (asksForFigure && !isCut(reading))
    return { ...outline, each: reading.groupBy.length > 0 ? [...reading.groupBy] : [rows] };
  const asksForParents =
    asked.length > 0 && asked.every((term) => term.kind === "things" && isToOne(entity, term.entity));
  return asksForParents && !isGrouped(reading) ? { ...outline, asked: [rows, ...asked] } : undefined;
}

/**
 * The table of the one row that a pronoun means. After "who drives van 7?", "she" is the driver, but in "when is it
 * due?" the pronoun is the van, which has that column.
 */
function oneMeant(reading: Reading, { reference, asked }: Outline): Entity | undefined {
  const { subject, show } = reading;
  if (reference?.to === "person") return [...show.map(entityOf), ...entitiesOf(reading)].find(isPeople);
  const named = reading.where.flatMap((each) => identified(each) ?? []);
  // After "what is on order 7?", "it" is the order.
  const record = named.find(
    (each) => each !== subject && !isParty(each) && (each.labels.length === 0 || isPeople(subject)),
  );
  const asksOfRecord =
    record &&
    asked.length > 0 &&
    asked.every((term) => isToOne(record, entityOf(term)) && !isToOne(subject, entityOf(term)));
  if (record && (reference?.to === "one" || asksOfRecord)) return record;
  // After the agent of one company, "their credit limit" is that company's, since no agent has one.
  const owner = named.find(
    (each) =>
      !isToOne(subject, each) &&
      asked.length > 0 &&
      asked.every((term) => term.kind === "field" && term.field.entity === each),
  );
  if (owner && reference && !reference.isPartitive) return owner;
  // After a figure for one company, "they" are that company.
  const party = named.find(isParty);
  const asksElsewhere = asked.some((term) => !isToOne(subject, entityOf(term)));
  if (party && reference && !reference.isPartitive && show.every(isMeasure) && asksElsewhere) return party;
  const hasAsked = (entity: Entity): boolean =>
    asked.length > 0 ? asked.every((term) => term.kind === "field" && term.field.entity === entity) : isPeople(subject);
  return reference?.to === "one" && !isGrouped(reading)
    ? named.find((each) => each !== subject && hasAsked(each))
    : undefined;
}

/** Whether an old and a new condition test the same column of rows that the referent has many of, so that each may hold for another. */
function clashes({ where }: Reading, outline: Outline, referent: Attribute): boolean {
  const isOfMany = (said: Condition): boolean =>
    referent.kind === "field" || !isToOne(entityOf(referent), entitiesTested(said)[0] as Entity);
  return conditionsOf(outline).some((said) => isOfMany(said) && where.some((old) => slotOf(old) === slotOf(said)));
}

/** Whether a follow-up can be added to the last reading without changing which rows that picks. */
function canAdd(reading: Reading, outline: Outline, rows: Attribute, isOneRow: boolean): boolean {
  const { asked, each, by, ranking, countsThem } = outline;
  const entity = entityOf(rows);
  const isElsewhere = (term: Term): boolean =>
    term.kind === "things" && !isOneRow ? term.entity !== entity : !isToOne(entity, entityOf(term));
  const countsGroups =
    rows === reading.groupBy[0] && !each && (countsThem || asked.some(({ kind }) => kind === "count"));
  if (asked.some(isElsewhere) || countsGroups) return false;
  // Conditions and figures would apply before a ranking, so only more columns can be added to one.
  const asksOfRows = asked.every((term) => (rows.kind === "field" ? same(term, rows) : isAttribute(term)));
  const selects = conditionsOf(outline).length > 0 || outline.restrictions.some(({ isDenied }) => isDenied);
  const sums = countsThem || outline.fn || (each ?? []).length + by.length > 0;
  const ranksAgain = outline.groupTests.length > 0 || typeof ranking?.by === "object";
  return !isCut(reading) || (asksOfRows && !selects && !sums && !ranksAgain);
}

/** The conditions that pick the last answer's rows: its own where they can stand in another reading, or else a subquery. */
function conditionsFor(referent: Attribute, reading: Reading, outline: Outline): readonly Condition[] | undefined {
  const entity = entityOf(referent);
  const used = [...reading.related, ...reading.where.flatMap(entitiesTested)];
  const isOwn = entity === reading.subject && !isCut(reading) && used.every((other) => isToOne(entity, other));
  if (isOwn && !(referent.kind === "field" && clashes(reading, outline, referent))) return reading.where;
  const nested = among(referent, reading);
  return nested && [nested];
}
