import { entitiesIn } from "../grammar/clause.ts";
import { isToOne, joinTrees } from "../join-tree.ts";
import { layoutOf } from "../layout.ts";
import {
  type Condition,
  entitiesOf,
  entitiesTested,
  entityOf,
  fieldsTested,
  isMeasure,
  type Reading,
  readingOf,
  type Scored,
  same,
  type Term,
  termsOf,
} from "../reading.ts";
import { type Entity, type Field, isLabel, isMoney, moneyFieldOf } from "../schema.ts";
import { chooseColumns, withoutSumOfOne } from "./choose-columns.ts";
import { continuityOf, mayAddFigure, needsPrevious } from "./continuity.ts";
import { type Previous, startsFrom } from "./follow-up.ts";
import { group, groupByCurrency, groupByListed, groupByShown } from "./group.ts";
import { type Attachment, conditionsOf, type Outline } from "./outline.ts";
import { PENALTY } from "./penalties.ts";
import { rank } from "./rank.ts";
import { identified, restrict } from "./restrict.ts";
import { extend, type Start, type Step, scored } from "./step.ts";

const STEPS: readonly Step[] = [
  chooseColumns,
  restrict,
  group,
  rank,
  groupByShown,
  groupByListed,
  withoutSumOfOne,
  groupByCurrency,
];

export interface Interpretation {
  readonly reading: Reading;
  readonly isFollowUp: boolean;
  /**
   * The part of the cost that any reading with as many conditions and joins would have. It counts for ranking, but not
   * towards the limit on guesswork.
   */
  readonly allowance: number;
}

/** The readings that a message may mean, by itself or as an edit of the last one. */
export function interpret(outline: Outline, previous: Previous | undefined): Scored<Interpretation>[] {
  if (previous ? mayAddFigure(outline, previous.reading) : needsPrevious(outline)) return [];
  const continuity = previous ? continuityOf(outline, previous.reading) : "fresh";
  const fresh = continuity === "follows" ? [] : completed(freshStart(outline), undefined);
  const edit = continuity === "either" && outline.isDefinite ? ({ ...outline, refersTo: "rows" } as const) : outline;
  const edits = previous && continuity !== "fresh" ? completed(startsFrom(previous, edit), previous.reading) : [];
  return [...fresh, ...edits];
}

function completed(starts: readonly Scored<Start>[], previous: Reading | undefined): Scored<Interpretation>[] {
  return extend(starts, ({ reading: start, outline }) => {
    const drafts = STEPS.reduce((sofar, step) => extend(sofar, (reading) => step(reading, outline)), scored(start));
    return extend(extend(drafts, connect), (reading) => withWordingCost(reading, outline, previous));
  });
}

const namesNoColumn = ({ tie }: Attachment): boolean => tie === "time" || tie === "amount";

function freshStart(outline: Outline): Scored<Start>[] {
  const { show, has, restrictions, ranks, trade } = outline;
  const conditions = restrictions.flatMap(({ where }) => where);
  const named = [
    ...(outline.subject ? [outline.subject] : []),
    ...show.map(entityOf),
    ...ranks.flatMap(({ clause }) => (clause.kind === "extreme" && clause.leads ? entitiesIn(clause) : [])),
    ...outline.each.flat().flatMap((each) => (each.kind === "things" ? [each.entity] : [])),
    ...(has.has("rate") ? [] : outline.things),
    ...ranks.flatMap(({ clause }) => (clause.kind === "extreme" ? entitiesIn(clause) : [])),
    ...conditions.flatMap(entitiesTested),
    ...outline.things,
    ...(trade ? [trade.quantity.entity] : []),
    ...(outline.countsThem ? outline.by.flatMap(({ terms }) => terms.map(entityOf)) : []),
    ...ranks.flatMap(({ clause }) => entitiesIn(clause)),
  ];
  // "How much has Ada paid" is about the table that holds money.
  const asksForMoney = has.has("howMuch") && show.length === 0;
  const subject = named.find(({ fields }) => asksForMoney && fields.some(isMoney)) ?? named[0];
  // "The total of open bills" adds up the one amount that a bill has.
  const isOfMoney =
    outline.fn === "sum" &&
    outline.things.some(
      (each) =>
        each === subject && (has.has("addsUp") || (has.has("of") && moneyFieldOf(each)?.words.includes("amount"))),
    );
  const needsContext =
    outline.position !== undefined || outline.number !== undefined || (outline.fn && !isOfMoney) || has.has("more");
  const isUnexplained =
    outline.refersTo &&
    !(outline.namesReferent && !(outline.refersTo === "rows" && has.has("which"))) &&
    !(outline.mayStandAlone && conditions.length + ranks.length + outline.restrictions.length > 0);
  // "Last May" or "over 500" alone has no subject.
  const isOfNothing =
    show.length + outline.things.length === 0 &&
    !trade &&
    conditions.length > 0 &&
    outline.attachments.filter(namesNoColumn).length === conditions.length &&
    !has.has("who");
  // "Those of Ada" asks for other rows than Ada's own, so it needs an earlier answer.
  const isOfOthers = outline.asksForThem && show.length === 0;
  return !subject || isOfOthers || needsContext || isUnexplained || isOfNothing
    ? []
    : scored({ reading: readingOf(subject), outline });
}

/** Joins the tables of a reading, and of those within it, in each way that their keys allow. */
function connect(draft: Reading): Scored<Reading>[] {
  const inner = extend(connectAll(draft.where, connectCondition), (where) =>
    extend(connectAll(draft.show, connectTerm), (show) => scored({ ...draft, where, show })),
  );
  return extend(inner, (reading) => {
    const named = entitiesOf(reading);
    return joinTrees(reading.subject, named).flatMap((links) => {
      const between = [...new Set(links.flatMap(({ child, parent }) => [child, parent]))].filter(
        (each) => !named.includes(each),
      );
      const isParentOnly = (entity: Entity): boolean => !links.some(({ child }) => child === entity);
      const cost = between.reduce(
        (sum, each) => sum + (isParentOnly(each) ? PENALTY.siblings : PENALTY.unnamedTable / 2),
        0,
      );
      return layoutOf({ ...reading, links }) ? scored({ ...reading, links }, cost) : [];
    });
  });
}

function connectAll<T>(items: readonly T[], connectOne: (item: T) => Scored<T>[]): Scored<T[]>[] {
  return items.reduce(
    (sofar, item) => extend(sofar, (done) => extend(connectOne(item), (one) => scored([...done, one]))),
    scored<T[]>([]),
  );
}

function connectCondition(condition: Condition): Scored<Condition>[] {
  if (condition.kind === "not")
    return extend(connectCondition(condition.of[0]), (inner) => scored<Condition>({ ...condition, of: [inner] }));
  if (condition.kind !== "among" || condition.reading.links.length > 0) return scored(condition);
  return extend(connect(condition.reading), (reading) => scored({ ...condition, reading }));
}

function connectTerm(term: Term): Scored<Term>[] {
  return term.kind === "share"
    ? extend(connectAll(term.of, connectCondition), (of) => scored({ ...term, of }))
    : scored(term);
}

/**
 * Adds penalties for how far a reading departs from the wording: tables that were not named, columns in other tables,
 * and unused words.
 */
function withWordingCost(reading: Reading, outline: Outline, previous: Reading | undefined): Scored<Interpretation>[] {
  const known = [reading.subject, ...outline.things, ...(previous ? entitiesOf(previous) : [])];
  const unnamed = entitiesOf(reading).filter((entity) => !known.includes(entity)).length * PENALTY.unnamedTable;
  // A time or an amount with nothing before it is about the rows that a figure adds up.
  const measured = termsOf(reading).filter(isMeasure).map(entityOf);
  // In "the members whom Uma taught in May", the time is that of the rows that join the two.
  const joins = (entity: Entity): boolean => reading.links.filter(({ child }) => child === entity).length > 1;
  // "Which month" is a month of the rows that are added up.
  const periods = outline.show.flatMap((term): Attachment[] =>
    term.kind === "period" ? [{ said: undefined, read: term.field.entity, tie: "time" }] : [],
  );
  const attachments = [...outline.attachments, ...periods]
    .map((each) => ({
      ...each,
      said: each.said ?? (namesNoColumn(each) ? measured[0] : undefined) ?? reading.subject,
    }))
    .filter(({ said, read }) => said !== read)
    .map(
      ({ said, read, tie }) =>
        ({ tie, read, reach: isToOne(said, read) || (tie === "time" && joins(read)) ? "one" : "many" }) as const,
    );
  const costOf = (some: typeof attachments): number =>
    some.reduce((sum, { tie, reach }) => sum + PENALTY.attachment[tie][reach], 0);
  // Only the first clause that leads to a table of many rows is a guess, and "the most hours" expects many.
  const addsUp = outline.ranks.some(({ clause }) => clause.kind === "extreme" && clause.addsUp);
  const isExpected = ({ tie, read, reach }: (typeof attachments)[number], at: number): boolean =>
    reach === "one"
      ? tie === "nearby" || tie === "time"
      : tie === "nearby" &&
        ((addsUp && measured.includes(read)) || attachments.slice(0, at).some((other) => other.read === read));
  const allowance =
    (conditionsOf(outline).length + outline.mentioned.length) * PENALTY.slight +
    unnamed +
    costOf(attachments.filter(isExpected));
  const used = fieldsUsed(reading);
  const mentioned = outline.mentioned.reduce(
    (sum, field) => sum + (used.includes(field) ? PENALTY.slight : PENALTY.misplaced),
    0,
  );
  // A follow-up pays nothing for the joins that it keeps, but changing one is a new guess.
  const relinks = previous?.links.some(
    (old) =>
      !reading.links.includes(old) &&
      reading.links.some(({ child, parent }) => child === old.child && parent === old.parent),
  );
  // "Who works with Ada" does not ask for Ada.
  const isCircular =
    outline.has.has("verb") &&
    (outline.has.has("who") || outline.has.has("which")) &&
    outline.show.length === 0 &&
    conditionsOf(outline).some((each) => identified(each) === reading.subject);
  const changesNothing =
    previous !== undefined && same(reading, previous) && !outline.has.has("number") && !outline.has.has("filter");
  const isUnsorted = outline.has.has("sort") && reading.order.length === 0;
  // Nobody asks for a value that they have just given.
  const isGiven = (term: Term): boolean =>
    term.kind === "field" &&
    reading.where.some((each) => each.kind === "is" && each.values.length === 1 && each.field === term.field);
  const given = outline.show.some(isGiven) ? PENALTY.secondChoice : 0;
  const cost =
    unnamed +
    costOf(attachments) +
    mentioned +
    given +
    (!previous && isLooselyJoined(reading, outline) ? PENALTY.secondChoice : 0) +
    (reading.related.length > 2 ||
    relinks ||
    isCircular ||
    isUnsorted ||
    changesNothing ||
    failsToAdd(reading, outline, previous)
      ? PENALTY.unlikely
      : 0);
  return scored({ reading, isFollowUp: previous !== undefined, allowance }, cost);
}

/**
 * Whether the subject is never named, and joins the other tables only many-to-many. For example, "towns with more than
 * 2 coaches" is unlikely to mean the members' towns.
 */
function isLooselyJoined(reading: Reading, { things, show }: Outline): boolean {
  const { subject, links } = reading;
  const others = entitiesOf(reading).filter((each) => each !== subject);
  const isUnnamed = !things.includes(subject) && show.some((term) => "field" in term && !isLabel(term.field));
  const isManyToMany = (other: Entity): boolean => !isToOne(subject, other, links) && !isToOne(other, subject, links);
  return isUnnamed && others.length > 0 && others.every(isManyToMany);
}

/**
 * Whether a message with "also" fails to just add columns, since it would drop some or asks for more rows. Such a
 * reading is rejected.
 */
function failsToAdd(reading: Reading, outline: Outline, previous: Reading | undefined): boolean {
  const { has, show } = outline;
  if (!previous || !has.has("also") || has.has("which") || has.has("who")) return false;
  const isKept = (old: Term): boolean =>
    !(old.kind === "things" && old.inFull) && reading.show.some((term) => same(term, old));
  return show.length === 0 || conditionsOf(outline).length > 0 || !previous.show.every(isKept);
}

function fieldsUsed(reading: Reading): Field[] {
  const inner = (condition: Condition): Field[] =>
    condition.kind === "among"
      ? fieldsUsed(condition.reading)
      : "of" in condition
        ? condition.of.flatMap(inner)
        : [...fieldsTested(condition)];
  return [
    ...termsOf(reading).flatMap((term) => ("field" in term ? [term.field] : [])),
    ...reading.where.flatMap(inner),
    ...reading.links.flatMap(({ on }) => on.map(({ child }) => child)),
  ];
}
