/** Finds where a finished reading departs from its message's wording. */

import { isAdditive, isMoney, isStock } from "../amounts.ts";
import { endDateOf, hasNulls, isTemporal } from "../dates.ts";
import type { Guess } from "../guesses.ts";
import { isToOne } from "../join-tree.ts";
import { arranges, conditionsOf, type Outline } from "../outline/outline.ts";
import {
  type Attribute,
  type Condition,
  entitiesOf,
  entityOf,
  fieldsTested,
  identified,
  isAttribute,
  isMeasure,
  present,
  type Reading,
  same,
  type Term,
  termsOf,
} from "../reading.ts";
import { distinctShare, type Entity, type Field, isDated, isLabel, isNumeric, isStatus, isText } from "../schema.ts";

/** The guesses for a word that is found in a child or a parent of its table, from the closest tie to the loosest. */
const ATTACHMENTS = {
  compound: ["compoundChild", "compoundParent"],
  of: ["ofChild", "ofParent"],
  near: ["nearChild", "nearParent"],
} as const;

/** The guesses that a reading makes beyond its words. Undefined if it cannot be what the message means. */
export function departuresOf(reading: Reading, outline: Outline, previous: Reading | undefined): Guess[] | undefined {
  const used = fieldsUsed(reading);
  const isImpossible =
    !outline.mentioned.every((field) => used.includes(field)) ||
    (outline.has.has("sort") && reading.order.length === 0) ||
    (outline.has.has("now") && includesPast(reading, used)) ||
    isContradictory(reading) ||
    isCircular(reading, outline) ||
    countsNamedRow(reading, outline) ||
    !answersQuestion(reading, outline) ||
    (previous !== undefined &&
      (relinks(reading, previous) ||
        failsToAdd(reading, outline, previous) ||
        changesNothing(reading, outline, previous)));
  if (isImpossible) return undefined;

  const known = [reading.subject, ...outline.tables, ...(previous ? entitiesOf(previous) : [])];
  // Each pair of tables counts once, by its closest tie.
  const strays = outline.attachments
    .map(({ said = reading.subject, ...rest }) => ({ said, ...rest }))
    .filter(({ said, read }) => said !== read);
  const attachments = Object.entries(ATTACHMENTS)
    .flatMap(([tie, guesses]) =>
      strays
        .filter((each) => each.tie === tie)
        .map((each) => ({ ...each, guess: guesses[Number(isToOne(each.said, each.read))] as Guess })),
    )
    .filter((each, at, all) => at === all.findIndex(({ said, read }) => said === each.said && read === each.read))
    .map(({ guess }) => guess);
  // Nobody asks for a value that they have just given.
  const isGiven = (term: Term): boolean =>
    term.kind === "field" &&
    [...conditionsOf(outline), ...(previous?.where.filter(identified) ?? [])].some(
      (each) => each.kind === "is" && each.values.length === 1 && each.field === term.field,
    );
  return [
    ...entitiesOf(reading).flatMap((entity) => (known.includes(entity) ? [] : (["unnamedTable"] as const))),
    ...attachments,
    ...outline.mentioned.map(() => "slight" as const),
    ...(outline.asked.some(isGiven) ||
    testsParts(reading, outline) ||
    groupsByOtherDate(reading) ||
    (!previous && isLooselyJoined(reading, outline))
      ? (["secondChoice"] as const)
      : []),
    ...(reading.related.length > 2 || sumsOtherThanStock(reading) ? (["unlikely"] as const) : []),
  ];
}

/** Whether a reading shows what was asked for, and the kind of thing that the question word wants. It must use each group that was named too. */
function answersQuestion(reading: Reading, outline: Outline): boolean {
  const { has, each = [], by, asked } = outline;
  const terms = termsOf(reading);
  const isUsed = (group: Term): boolean =>
    group.kind === "things"
      ? entitiesOf(reading).includes(group.entity)
      : terms.some((term) => same(term, group) || (term.kind !== "period" && entityOf(term) === entityOf(group)));
  const shows = (field: Field): boolean =>
    terms.some((term) =>
      "field" in term
        ? term.field === field
        : term.kind === "share" || (term.kind === "things" && term.entity === field.entity),
    );
  return (
    asked.every((term) => term.kind !== "field" || shows(term.field)) &&
    !keepsFigures(reading, outline) &&
    (!has.has("who") || has.has("count") || has.has("share") || terms.some(mayBeSomeone)) &&
    (!has.has("when") || terms.some((term) => "field" in term && isTemporal(term.field))) &&
    (!has.has("howMuch") || terms.some((term) => isMeasure(term) || ("field" in term && isNumeric(term.field)))) &&
    [...each, ...by].every(isUsed)
  );
}

const mayBeSomeone = (term: Term): boolean =>
  term.kind === "things" || (term.kind === "field" && !isTemporal(term.field));

/** Whether a message asks for people or names, and the reading only picks one of the last answer's groups. */
function keepsFigures({ groupBy }: Reading, outline: Outline): boolean {
  const { has, asked, countsThem } = outline;
  const asksForNames =
    !countsThem && !arranges(outline) && asked.every(isAttribute) && (has.has("who") || asked.length > 0);
  const isPicked = (group: Attribute): boolean =>
    conditionsOf(outline).some((each) =>
      group.kind === "things" ? identified(each) === group.entity : fieldsTested(each).includes(group.field),
    );
  return (
    asksForNames &&
    !outline.wantsSum &&
    !has.has("again") &&
    groupBy.some(isPicked) &&
    !asked.some((term) => "field" in term && isNumeric(term.field))
  );
}

/** Whether "currently" is lost: the reading joins through rows that have a state or an end, and tests neither. */
function includesPast({ links, subject }: Reading, used: readonly Field[]): boolean {
  const lasting = links.flatMap(({ child }) => (child === subject ? [] : [child]));
  return lasting.some((entity) => {
    const states = entity.fields.filter(
      (field) => isStatus(field) || field === endDateOf(entity) || (isDated(field) && hasNulls(field)),
    );
    return states.length > 0 && !states.some((field) => used.includes(field));
  });
}

/**
 * "How many Hard Hats" asks for some quantity, and "how many members are from there", after Ada's town, for her
 * neighbours. Neither counts the rows of one name.
 */
function countsNamedRow({ show, groupBy, where }: Reading, outline: Outline): boolean {
  const said = conditionsOf(outline);
  const isOld = (entity: Entity): boolean =>
    where.some(
      (each) => !said.includes(each) && identified(each) === entity && each.kind === "is" && each.values.length === 1,
    );
  const isNamed = (entity: Entity): boolean =>
    outline.tables.includes(entity)
      ? isOld(entity)
      : said.some((each) => identified(each) === entity || isUnique(each, entity)) ||
        (isOld(entity) && !outline.reference);
  return groupBy.length === 0 && show.some((term) => term.kind === "count" && isNamed(term.entity));
}

const isUnique = (condition: Condition, entity: Entity): boolean =>
  condition.kind === "is" &&
  condition.field.entity === entity &&
  isText(condition.field) &&
  distinctShare(condition.field) === 1;

/** "Projects with over 600 hours" more likely tests their sum than each entry. */
const testsParts = ({ subject }: Reading, outline: Outline): boolean =>
  conditionsOf(outline).some(
    (each) =>
      each.kind === "compare" &&
      each.value !== 0 &&
      isAdditive(each.field) &&
      !outline.tables.includes(each.field.entity) &&
      !isToOne(subject, each.field.entity),
  );

/** In "fees in May, by paid date", the date more likely says what May is about. */
const groupsByOtherDate = ({ groupBy, where }: Reading): boolean =>
  groupBy.some(
    (group) =>
      group.kind === "field" &&
      isDated(group.field) &&
      where.some((each) => each.kind === "during" && each.field !== group.field),
  );

/** "Units in stock" does not ask how many were ordered of what is in stock. */
function sumsOtherThanStock({ show, where }: Reading): boolean {
  const stock = where.flatMap(fieldsTested).find(isStock);
  return show.some(
    (term) => stock && term.kind === "aggregate" && term.field.entity !== stock.entity && !isMoney(term.field),
  );
}

/** Whether no row can meet a reading's conditions, since one negates another or their periods lie apart. */
function isContradictory({ where }: Reading): boolean {
  const excludes = (a: Condition, b: Condition): boolean =>
    a.kind === "not"
      ? same(a.of[0], b) || (b.kind === "during" && same(a.of[0], present(b.field)))
      : a.kind === "during" && b.kind === "during" && a.field === b.field && Boolean(a.to && b.from && a.to <= b.from);
  return where.some((a) => where.some((b) => excludes(a, b)));
}

/** "Who works with Ada" does not ask for Ada. */
function isCircular({ subject, show }: Reading, outline: Outline): boolean {
  const { has, asked } = outline;
  const isRelated =
    (has.has("verb") || has.has("stative")) && (has.has("who") || has.has("which")) && asked.length === 0;
  return (
    isRelated &&
    show.every(({ kind }) => kind === "things") &&
    conditionsOf(outline).some((each) => identified(each) === subject) &&
    show.every((term) => "entity" in term && term.entity === subject)
  );
}

/** A follow-up keeps the keys that the last answer joined by. */
const relinks = ({ links }: Reading, previous: Reading): boolean =>
  previous.links.some(
    (old) => !links.includes(old) && links.some(({ child, parent }) => child === old.child && parent === old.parent),
  );

const changesNothing = (reading: Reading, { has, countsThem }: Outline, previous: Reading): boolean =>
  same(reading, previous) &&
  !countsThem &&
  !(["number", "test", "howMuch", "which", "who"] as const).some((kind) => has.has(kind));

/** Whether a message with "also" fails to just add columns, since it would drop some or asks for more rows. */
function failsToAdd(reading: Reading, outline: Outline, previous: Reading): boolean {
  const { has, asked } = outline;
  if (!has.has("also") || has.has("which") || has.has("who")) return false;
  const isKept = (old: Term): boolean =>
    (old.kind === "things" && old.inFull) || reading.show.some((term) => same(term, old));
  const addsValues =
    conditionsOf(outline).length > 0 &&
    reading.where.length === previous.where.length &&
    reading.where.some(({ kind }) => kind === "any");
  return !addsValues && (asked.length === 0 || conditionsOf(outline).length > 0 || !previous.show.every(isKept));
}

/**
 * Whether the subject is never named, and joins the other tables only many-to-many. For example, "towns with more than
 * 2 coaches" is unlikely to mean the members' towns.
 */
function isLooselyJoined(reading: Reading, { tables, asked }: Outline): boolean {
  const { subject, links } = reading;
  const others = entitiesOf(reading).filter((each) => each !== subject);
  const isUnnamed = !tables.includes(subject) && asked.some((term) => "field" in term && !isLabel(term.field));
  const isManyToMany = (other: Entity): boolean => !isToOne(subject, other, links) && !isToOne(other, subject, links);
  return isUnnamed && others.length > 0 && others.every(isManyToMany);
}

function fieldsUsed(reading: Reading): Field[] {
  const inner = (condition: Condition): Field[] =>
    condition.kind === "among"
      ? fieldsUsed(condition.reading)
      : "of" in condition
        ? condition.of.flatMap(inner)
        : [...fieldsTested(condition)];
  return [
    ...termsOf(reading).flatMap((term) =>
      "field" in term
        ? [term.field, ...(term.field.derived?.from ?? [])]
        : term.kind === "share"
          ? term.of.flatMap(inner)
          : [],
    ),
    ...reading.where.flatMap(inner),
    ...reading.links.flatMap(({ on }) => on.map(({ child }) => child)),
  ];
}
