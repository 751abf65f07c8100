import { isAdditive, moneyMeantBy, worthOf } from "../amounts.ts";
import { type Scored, scored } from "../guesses.ts";
import { isToOne } from "../join-tree.ts";
import { arranges, conditionsOf, type Outline } from "../outline/outline.ts";
import {
  aggregateOf,
  entitiesTested,
  entityOf,
  fieldTerm,
  identified,
  type Reading,
  thingsTerm,
  unique,
} from "../reading.ts";
import { childrenOf, type Entity, isLabel, isParty, isStaff, isText, parentsOf } from "../schema.ts";

/** Chooses what to show when nothing is asked for: the people that "who" means, the last answer's columns, or the rows. */
export function impliedThings(reading: Reading, outline: Outline): Scored<Reading>[] {
  const { has, ranking, groupTests } = outline;
  const { subject, show } = reading;
  const rows = {
    ...reading,
    show: [{ kind: "things", entity: subject, inFull: !ranking && groupTests.length === 0 }],
  } as const;
  if (has.has("everything")) return scored(rows);
  if (outline.lacksObject) return impliedObjects(reading, outline);
  const people = has.has("who") ? whoIsMeant(reading, outline) : [];
  if (people.length > 0)
    return [...people.flatMap((entity) => withPeople(reading, entity, outline)), ...namedInColumns(reading, outline)];
  const hasNames = [subject, ...show.map(entityOf)].some(isParty) || (subject.labels.length > 0 && show.length === 0);
  if (has.has("who") && !hasNames) return [];
  if (show.length > 0) return scored({ ...reading, distinct: reading.distinct || Boolean(outline.isDistinct) });
  return asksAboutRow(outline, subject) ? [] : scored(rows);
}

/** "What happened to loan 7?" names a row, and does not ask for it. */
function asksAboutRow(outline: Outline, subject: Entity): boolean {
  const { has } = outline;
  const hasVerb = has.has("request") && (has.has("verb") || has.has("stative"));
  const saysMore = outline.subject || outline.reference || arranges(outline) || has.has("share") || has.has("rate");
  return hasVerb && !saysMore && conditionsOf(outline).some((each) => identified(each) === subject);
}

/** "Who" may also ask for a column such as `speaker_name`, of a table that the message tests. */
function namedInColumns(reading: Reading, outline: Outline): Scored<Reading>[] {
  const tested = conditionsOf(outline).flatMap(entitiesTested);
  const fields = [...new Set([reading.subject, ...tested])].flatMap((entity) => entity.fields);
  return fields
    .filter(
      (field) =>
        isText(field) && !isLabel(field) && field.words.length > 1 && /[eo]r name$/.test(field.words.join(" ")),
    )
    .flatMap((field) => scored({ ...reading, subject: field.entity, show: [fieldTerm(field)] }, "impliedColumn"));
}

function withPeople(reading: Reading, people: Entity, { each }: Outline): Scored<Reading>[] {
  const { subject, related, top, where } = reading;
  const show = [thingsTerm(people)];
  const hasOne = isToOne(subject, people);
  if (each?.length === 0) return hasOne ? scored({ ...reading, show: [thingsTerm(subject), ...show] }) : [];
  const isOneRow = top?.count === 1 || where.some((one) => identified(one) === subject);
  return scored(
    isOneRow && hasOne
      ? { ...reading, show }
      : { ...reading, show, subject: people, related: unique([subject, ...related]) },
  );
}

/** What a verb with no object asks for: money in "what did we invoice Ada", and things in "what did Ada borrow". */
function impliedObjects(reading: Reading, { tables }: Outline): Scored<Reading>[] {
  const isAboutMoney = (each: Entity): boolean =>
    moneyMeantBy(each) !== undefined || !parentsOf(each).some(isTitled) || /invoice|bill/.test(each.words.join());
  const [worth] = tables
    .filter((each) => each.labels.length === 0 && isAboutMoney(each))
    .flatMap(worthOf)
    .filter(isAdditive);
  if (worth) return scored({ ...reading, subject: worth.entity, show: [aggregateOf("sum", worth)] }, "impliedColumn");
  return objectsOf(reading).flatMap((entity) => {
    const related = unique([reading.subject, ...reading.related]).filter((each) => each !== entity);
    return scored({ ...reading, subject: entity, show: [thingsTerm(entity)], related }, "slight");
  });
}

const isTitled = ({ labels }: Entity): boolean => labels[0]?.words.at(-1) === "title";

/** The named things that "what does Ada teach" may ask for: those that refer to her, or that her records refer to. */
function objectsOf({ subject, related }: Reading): Entity[] {
  const records = isParty(subject) ? childrenOf(subject) : [subject];
  const isObject = (each: Entity): boolean => each.labels.length > 0 && !isParty(each) && each !== subject;
  const named = related.filter((each) => records.includes(each));
  const all =
    [records.filter(isObject), (named.length > 0 ? named : records).flatMap(parentsOf).filter(isObject)].find(
      (found) => found.length > 0,
    ) ?? [];
  const titled = all.filter(isTitled);
  return [...new Set(titled.length > 0 ? titled : all)];
}

/** The tables that "who" may ask for, if that is not the subject itself. Each of the nearest gives a reading. */
export function whoIsMeant({ subject, show, related }: Reading, outline: Outline): Entity[] {
  const named = conditionsOf(outline).flatMap((each) => identified(each) ?? []);
  const isRelated = (["verb", "stative", "preposition"] as const).some((kind) => outline.has.has(kind));
  // After the teacher of a course, "who is on it?" asks for others.
  const shown = show.map(entityOf).filter((each) => each !== subject);
  const given = isRelated ? [...named, ...(outline.reference?.to === "one" ? shown : [])] : [];
  const namesRows = !isRelated && subject.labels.length > 0 && outline.ranking?.leads === true;
  if (namesRows || [subject, ...shown].some((each) => isParty(each) && !given.includes(each))) return [];
  const parents = [[subject], related, named].map((some) => some.flatMap(parentsOf));
  const children = [subject, ...parents.flat()].flatMap(childrenOf);
  const further = [...parents.flat().flatMap(parentsOf), ...children, ...children.flatMap(parentsOf)];
  const fits = (each: Entity): boolean =>
    isParty(each) && ![subject, ...named, ...given].includes(each) && (!outline.side || sideOf(each) === outline.side);
  return (
    [...parents, further, further.flatMap(parentsOf)]
      .map((ring) => [...new Set(ring.filter(fits))])
      .find((ring) => ring.length > 0) ?? []
  );
}

function sideOf(entity: Entity): Outline["side"] {
  if (/supplier|vendor/.test(entity.words.join())) return "supplier";
  return isStaff(entity) ? undefined : "buyer";
}
