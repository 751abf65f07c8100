import { lasting } from "../dates.ts";
import { type Scored, scored } from "../guesses.ts";
import { isToOne, joinTrees, pathBetween } from "../join-tree.ts";
import type { Outline, Restriction } from "../outline/outline.ts";
import {
  type Attribute,
  among,
  type Condition,
  entitiesTested,
  entityOf,
  fieldsTested,
  fieldTerm,
  identified,
  isMeasure,
  not,
  present,
  type Reading,
  readingOf,
  same,
  type Term,
  thingsTerm,
  unique,
} from "../reading.ts";
import { distinctShare, type Entity, isOwnKey, isPeople } from "../schema.ts";
import type { Step } from "./step.ts";

/** Adds the message's conditions and negations to a reading. */
export const restrict: Step = (reading, outline) => {
  if (outline.has.has("share") || outline.has.has("rate")) return shareOf(reading, outline);
  const checked = checks(reading, outline);
  if (!checked) return [];
  const kept = outline.restrictions.map((each) => ({
    ...ofMeasuredRows(each, outline),
    where: each.where.filter((one) => !checked.includes(one)),
  }));
  const restricted = withRestrictions(
    outline.has.has("now") ? withoutEnded(reading, outline) : reading,
    withAgents(kept, reading.subject),
    (["both", "and", "but"] as const).find((word) => outline.has.has(word)),
    categoryOf(reading, outline),
  );
  if (!restricted || checked.length === 0) return restricted ? scored(restricted) : [];
  const asked = checked.flatMap(fieldsTested).map(fieldTerm);
  const show = reading.show.map((term) => (term.kind === "things" ? { ...term, inFull: false } : term));
  return scored({ ...restricted, show: unique([...show, ...asked]) });
};

/** In "top suppliers by order value, ignoring cancelled orders", the orders are left out, and not their suppliers. */
function ofMeasuredRows(restriction: Restriction, { asked, by, ranking, trade }: Outline): Restriction {
  const keys = typeof ranking?.by === "object" ? [ranking.by] : [];
  const measured = [...asked.filter(isMeasure), ...by, ...keys, ...(trade ? [fieldTerm(trade.quantity)] : [])].map(
    entityOf,
  );
  const [entity] = restriction.where.flatMap(entitiesTested);
  return restriction.isExclusion && entity && measured.some((each) => isToOne(each, entity))
    ? { ...restriction, of: entity, things: [] }
    : restriction;
}

/** "Who works here at the moment" leaves out the people who have left, and "who is in flat 7 now" the leases that have ended. */
function withoutEnded(reading: Reading, { restrictions }: Outline): Reading {
  const { subject, where, related } = reading;
  const tested = [...where, ...restrictions.flatMap((each) => each.where)].flatMap(fieldsTested);
  const named = [
    ...related,
    ...restrictions.flatMap(({ things, isDenied }) => (isDenied ? [] : things)),
    ...tested.map(({ entity }) => entity),
  ];
  const [links = []] = joinTrees(subject, unique(named));
  const isPlain = restrictions.every(({ isDenied }) => !isDenied);
  const lasts = unique([...(isPeople(subject) ? [subject] : []), ...(isPlain ? links.map(({ child }) => child) : [])]);
  const current = lasts
    .flatMap((entity) => lasting(entity) ?? [])
    .filter((each) => !fieldsTested(each).some((field) => tested.includes(field)));
  return { ...reading, where: [...where, ...current] };
}

/**
 * The conditions that a question asks about, instead of filtering by. "Is loan 7 overdue?" shows that loan's status,
 * whatever it is. Undefined for a yes-or-no question that rows would not answer.
 */
function checks(reading: Reading, outline: Outline): Condition[] | undefined {
  const said = outline.restrictions.flatMap(({ where }) => where);
  const named = [...reading.where, ...said].flatMap((condition) => identified(condition) ?? []);
  const about = said.filter((condition) => !identified(condition) && fieldsTested(condition).length > 0);
  const isOfNamed = (condition: Condition): boolean =>
    entitiesTested(condition).every((entity) => named.includes(entity));
  if (!outline.isYesOrNo)
    return about.filter(
      (each) => isOfNamed(each) && reading.show.some((term) => same([term], fieldsTested(each).map(fieldTerm))),
    );
  if (outline.asked.some(({ kind }) => kind !== "things")) return [];
  if (!named.includes(reading.subject)) return undefined;
  const others = said.filter((condition) => identified(condition) !== reading.subject);
  const isSettled = others.every((each) => entitiesTested(each).every((entity) => isToOne(reading.subject, entity)));
  const isPlain =
    !outline.ranking &&
    outline.groupTests.length === 0 &&
    outline.restrictions.every(
      ({ isDenied, things }) => !isDenied && things.every((each) => isToOne(reading.subject, each)),
    );
  return isSettled && isPlain && others.length > 0 && others.every((each) => fieldsTested(each).length > 0)
    ? others
    : undefined;
}

/**
 * Moves into a negation the conditions that are reached through it. In "books that Ada has not borrowed", Ada is
 * reached through the negated loans.
 */
function withAgents(restrictions: readonly Restriction[], subject: Entity): readonly Restriction[] {
  const denied = restrictions.find(({ isDenied, things }) => isDenied && things.length > 0);
  const isBeyond = (entity: Entity): boolean =>
    joinTrees(subject, [entity]).some((links) =>
      pathBetween(subject, entity, links).some(({ from }) => denied?.things.includes(from)),
    );
  const agents = restrictions.filter(
    ({ isDenied, where }) => !isDenied && where.flatMap(entitiesTested).some(isBeyond),
  );
  if (!denied || agents.length === 0) return restrictions;
  const widened = { ...denied, where: [...denied.where, ...agents.flatMap(({ where }) => where)] };
  const rest = restrictions.filter((each) => each !== denied && !agents.includes(each));
  return [...rest.map((each) => ({ ...each, things: each.things.filter((thing) => !isBeyond(thing)) })), widened];
}

/** The word that joins the tests of a message, if it has one. */
type Joint = "both" | "and" | "but" | undefined;

function withRestrictions(
  reading: Reading,
  restrictions: readonly Restriction[],
  joint: Joint,
  category?: Attribute,
): Reading | undefined {
  const affirmed = restrictions.filter(({ isDenied }) => !isDenied);
  const related = [...new Set([...reading.related, ...affirmed.flatMap(({ things }) => things)])];
  // In "members with a van but not a bike", the negation is about the members, and not about the row with the van.
  const isContrast = ({ where }: Restriction): boolean =>
    where.flatMap(fieldsTested).some(
      (field) =>
        !isToOne(reading.subject, field.entity) &&
        affirmed
          .flatMap((each) => each.where)
          .flatMap(fieldsTested)
          .includes(field),
    );
  const named = affirmed.flatMap((each) => each.where).flatMap((each) => identified(each) ?? []);
  const denials = restrictions
    .filter(({ isDenied }) => isDenied)
    .map((each) => denial(isContrast(each) ? { ...each, of: undefined } : each, reading, named, category));
  const where = reconciled(
    reading,
    affirmed.flatMap((each) => each.where),
    joint,
  );
  if (!where || !denials.every((each) => each !== undefined)) return undefined;
  const listsValues = [...where, ...denials].some(
    (each) =>
      JSON.stringify(each).includes('"among"') &&
      same(fieldsTested(each).map(fieldTerm), reading.show) &&
      fieldsTested(each).every((field) => !isOwnKey(field)),
  );
  return {
    ...reading,
    distinct: reading.distinct || listsValues,
    related: related.filter((each) => each !== reading.subject),
    where: [...reading.where, ...where, ...denials],
  };
}

/**
 * The column whose values a negation is about, if it is not about rows: the genre in "which genres have no long books".
 */
function categoryOf({ show, distinct }: Reading, outline: Outline): Attribute | undefined {
  const [only, ...others] = show;
  const isTopic = outline.asked.length > 0 ? outline.subject === undefined : distinct;
  return isTopic && only?.kind === "field" && others.length === 0 && distinctShare(only.field) < 1 ? only : undefined;
}

/**
 * Builds a negation. "Not in Spain" negates a test of the row itself, and "with no late loans" says that no related row
 * passes.
 */
function denial(
  { of, things, where, orMissing }: Restriction,
  reading: Reading,
  named: readonly Entity[],
  category?: Attribute,
): Condition | undefined {
  const anchor = of ?? reading.subject;
  const ofCategory =
    category && !of && among(category, readingOf(anchor, { related: things.filter((each) => each !== anchor), where }));
  if (ofCategory) return not(ofCategory);
  const tested = where.flatMap(entitiesTested);
  const [only] = where;
  if (only && !things.some((each) => each === of) && [...things, ...tested].every((entity) => isToOne(anchor, entity)))
    return where.length === 1
      ? { kind: "not", of: [only], ...(orMissing && { orMissing }) }
      : not({ kind: "all", of: where });
  // In "who signed up for the gala but did not come", it is not the gala that lacks something.
  if (things.includes(anchor) || (anchor !== reading.subject && named.includes(anchor))) return undefined;
  const having = among(thingsTerm(anchor), readingOf(anchor, { related: things, where }));
  return having && not(having);
}

/**
 * Resolves conditions that one row cannot meet together, such as "in Spain and France". On the row's own column that
 * means either, and on related rows it means one of each. Undefined for any other conflict.
 */
function reconciled(reading: Reading, conditions: readonly Condition[], joint: Joint): Condition[] | undefined {
  const fieldOf = (condition: Condition): unknown =>
    ["is", "during", "compare"].includes(condition.kind) ? fieldsTested(condition)[0] : condition;
  const clashing = unique(conditions).filter((each, _, all) =>
    all.some((other) => other !== each && fieldOf(other) === fieldOf(each)),
  );
  const [first] = clashing;
  if (first && joint === undefined) return undefined;
  const saysBoth = joint === "both";
  if (!first) return saysBoth && conditions.length > 1 ? undefined : unique(conditions);
  const rest = conditions.filter((each) => !clashing.includes(each));
  if (!clashing.every((each) => fieldOf(each) === fieldOf(first))) return undefined;
  const [entity] = entitiesTested(first) as [Entity];
  if (isToOne(reading.subject, entity)) {
    const values = clashing.flatMap((each) => (each.kind === "is" ? each.values : []));
    const isList = first.kind === "is" && clashing.every(({ kind }) => kind === "is") && !saysBoth;
    if (isList) return [...rest, { ...first, values }];
    if (!saysBoth && clashing.every((each) => each.kind === "during" && each.from && each.to))
      return [...rest, { kind: "any", of: clashing }];
    const [shown, ...others] = reading.show;
    if (!saysBoth || shown?.kind !== "field" || others.length > 0) return undefined;
    const each = clashing.map((one) => among(shown, readingOf(entityOf(shown), { where: [one, ...rest] })));
    return each.every((one) => one !== undefined) ? each : undefined;
  }
  const each = clashing.map((one) => among(thingsTerm(reading.subject), readingOf(reading.subject, { where: [one] })));
  const isApart = rest.flatMap(entitiesTested).every((other) => isToOne(reading.subject, other));
  return isApart && each.every((one) => one !== undefined) ? [...rest, ...each] : undefined;
}

/**
 * Builds a percentage: the rows that meet the predicate, among those that meet the other conditions. A time is seldom
 * the predicate.
 */
function shareOf(reading: Reading, { restrictions, has, asked, tables, reference }: Outline): Scored<Reading>[] {
  const { subject } = reading;
  const isTime = ({ where }: Restriction): boolean => where.length === 1 && where[0]?.kind === "during";
  const late = restrictions.filter(({ isPredicate }) => isPredicate);
  const counted = has.has("rate")
    ? late.slice(0, 1)
    : late.some((each) => !isTime(each))
      ? late.filter((each) => !isTime(each))
      : late;
  // "What share is that?" asks for the last answer's rows among those before its last test, or among "all loans".
  const said = restrictions.flatMap(({ where }) => where);
  const namesWhole =
    reference?.isPartitive === false && said.every((each) => reading.where.some((old) => same(old, each)));
  const isOfLast =
    (restrictions.length === 0 || namesWhole) &&
    reading.where.length > said.length &&
    !reading.top &&
    reading.groupBy.length === 0;
  const kept = isOfLast && tables.length + said.length === 0 ? reading.where.slice(0, -1) : said;
  const whole = isOfLast
    ? readingOf(subject, { where: kept })
    : withRestrictions(
        reading,
        restrictions.filter((each) => !counted.includes(each)),
        "and",
      );
  const part = isOfLast
    ? readingOf(subject, { where: reading.where.filter((old) => !kept.some((each) => same(old, each))) })
    : withRestrictions(readingOf(subject), counted, "and");
  const [figure, ...others] = (asked.length > 0 || isOfLast ? reading.show : []).filter(
    ({ kind }) => kind !== "things" && kind !== "count",
  );
  const amount = figure?.kind === "aggregate" && figure.fn === "sum" ? figure.field : undefined;
  if (!whole || !part || (counted.length === 0 && !isOfLast) || others.length > 0 || (figure && !amount)) return [];
  const isOwn =
    part.related.length === 0 && part.where.flatMap(entitiesTested).every((entity) => isToOne(subject, entity));
  const of = isOwn ? part.where : [among(thingsTerm(subject), part)];
  if (of.length === 0 || !of.every((each) => each !== undefined) || (amount && amount.entity !== subject)) return [];
  // With no verb, "the share of red cars in Spain" does not say which condition defines the whole.
  const isUnclear = counted.length > 1 && !has.has("auxiliary") && !has.has("verb");
  // A row that is not finished yet is neither late nor on time.
  const finished = part.where.flatMap((each) => (each.kind === "daysAfter" ? [present(each.field)] : []));
  const share: Term = { kind: "share", entity: subject, of, amount };
  return scored({ ...whole, where: [...whole.where, ...finished], show: [share] }, isUnclear && "unlikely");
}
