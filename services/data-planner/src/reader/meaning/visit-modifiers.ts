import { wordClass } from "@weir/search";
import type { Bound, By, Extreme, Filter, PlacedClause } from "../grammar/clause.ts";
import { entitiesIn } from "../grammar/clause.ts";
import { isToOne } from "../join-tree.ts";
import { singular } from "../link/word-forms.ts";
import {
  type Attribute,
  type Comparison,
  entitiesTested,
  entityOf,
  fieldsTested,
  fieldTerm,
  isMeasure,
  type Term,
} from "../reading.ts";
import {
  datesOf,
  type Entity,
  type Field,
  holdsYears,
  isAdditive,
  isDated,
  isLabel,
  isPeople,
  isQuantity,
  mayBeMissing,
} from "../schema.ts";
import type { Attachment, Outline } from "./outline.ts";
import { CONNECTIVES, type OutlineBuilder, testSameColumn } from "./outline-builder.ts";
import { PENALTY } from "./penalties.ts";

const OPPOSITE: Readonly<Partial<Record<Comparison, Comparison>>> = { "<": ">=", "<=": ">", ">": "<=", ">=": "<" };

function tieOf(builder: OutlineBuilder, { condition, isBare, start }: Filter & PlacedClause): Attachment["tie"] {
  const before = builder.clauses[builder.at - 1];
  const runsOn = before?.kind === "things" && before.end === start && builder.kind(-2) === "preposition";
  // "Whose name" is never the name of another table's row.
  if (!isBare && (runsOn || (builder.word(-1) === "whose" && fieldsTested(condition).some(isLabel)))) return "compound";
  // "That is" ties a condition to the noun before it.
  const isRelative = [-2, -3].some((at) => builder.word(at) === "that" && builder.word(at + 1) === "is");
  if (!isBare || !["during", "compare", "all"].includes(condition.kind)) return isRelative ? "owned" : "nearby";
  return fieldsTested(condition).some((field) => isDated(field) || holdsYears(field)) ? "time" : "amount";
}

/**
 * The table that a time with no column is about: the one named last, unless it only owns the rows that are asked for.
 * In "visits of gold members last month" it is the visits, but with "new members" it is the members.
 */
function timedEntity({ focus, outline, tokens }: OutlineBuilder): Entity | undefined {
  const [asked] = outline.show.map(entityOf);
  if (!asked || !focus || tokens.some(({ word }) => word === "new")) return focus;
  const isOwner = isToOne(asked, focus) && (isPeople(focus) || datesOf(focus).length === 0);
  return isOwner && datesOf(asked).length > 0 ? asked : focus;
}

/** Adds a condition to the current negation, to the condition before an "or", or else as a restriction of its own. */
export function visitFilter(builder: OutlineBuilder, clause: Filter & PlacedClause): void {
  const { outline } = builder;
  const { condition, isBare, notes = [] } = clause;
  const [entity] = entitiesTested(condition) as [Entity];
  const noun = builder.nounAhead();
  const isName = condition.kind === "is" && isLabel(condition.field);
  outline.notes.push(...notes);
  if (condition.kind === "contains" && !isBare) showTested(builder, condition.field);
  if (noun) builder.attach(noun, entity, "owned");
  else if (isName && builder.isOwner() && builder.kind(1) !== "possessive")
    for (const term of builder.unowned.splice(0)) builder.attach(entity, entityOf(term), "nearby");
  else if (!isName || !isBare) {
    const tie = tieOf(builder, clause);
    builder.attach(tie === "time" ? timedEntity(builder) : builder.focus, entity, tie);
  }
  // "Albums by X" are not albums that are called X.
  const isRelated =
    ["of", "preposition", "verb"].includes(builder.kind(-1)) && !/^(?:name|call)/.test(builder.word(-1));
  if (isName && isBare && isRelated && !noun && entity === builder.things) outline.cost += PENALTY.unlikely;
  // In "who bought it in May" and "how much did we charge in May", the date is not a person's own.
  const isOfDealings = outline.trade !== undefined || (outline.has.has("howMuch") && outline.things.length === 0);
  if (condition.kind === "during" && isBare && isOfDealings && isPeople(entity)) outline.cost += PENALTY.unlikely;
  const isSecondTime =
    condition.kind === "during" &&
    isBare &&
    outline.restrictions.some(({ where }) =>
      where.some((each) => each.kind === "during" && each.field !== condition.field),
    );
  // What follows "above the average" may say what it is the average of.
  const followsAverage =
    outline.restrictions.flatMap(({ where }) => where).at(-1)?.kind === "versusAverage" && builder.kind(-1) !== "and";
  if (isSecondTime || followsAverage) outline.cost += PENALTY.unlikely;
  if (builder.counting && !noun && !["filter", "field"].includes(builder.kind(1)))
    builder.show([{ kind: "count", entity }], entity);

  // "Members with lesson fees over 100" may test each fee or their sum.
  const isCompound = tieOf(builder, clause) === "compound";
  const mayBeSum = condition.kind === "compare" && isAdditive(condition.field) && isCompound;
  if (mayBeSum && !isToOne(outline.subject ?? entity, entity)) outline.cost += PENALTY.unlikely;
  // In "a van that is red", the value "van" stands for its row, so what follows is about that table.
  if (isBare && /^an?$/.test(builder.tokens[clause.start - 1]?.word ?? "") && /^(?:that|which)$/.test(builder.word(1)))
    builder.focus = entity;
  if (continuesDenial(builder, clause)) return;

  if (builder.denial && isBare && condition.kind === "is")
    builder.denial.orMissing = mayBeMissing(condition.field) && !outline.mentioned.includes(condition.field);
  const last = builder.denial ?? outline.restrictions.at(-1);
  const isAlternative =
    builder.clauses.slice(0, builder.at).findLast(({ kind }) => !CONNECTIVES.includes(kind))?.kind === "or";
  const other = isAlternative ? last?.where.pop() : undefined;
  if (other) last?.where.push({ kind: "any", of: [other, condition] });
  else (builder.denial ?? builder.restrict(false)).where.push(condition);
  if (builder.kind(1) === "rate")
    for (const each of outline.restrictions) each.isPredicate = each.where.includes(condition);
  const isOwn = builder.denial?.things.length === 0 && isToOne(builder.things ?? entity, entity);
  if (isOwn && builder.kind(1) !== "or" && (!noun || !builder.things)) builder.closeDenial();
}

/** Whether a filter continues a negation: "except red and blue" negates both. */
function continuesDenial(builder: OutlineBuilder, clause: Filter): boolean {
  const { condition } = clause;
  const last = builder.outline.restrictions.at(-1);
  const other = last?.where.at(-1);
  if (builder.kind(-1) !== "and" || !testSameColumn(builder.clauses[builder.at - 2], clause)) return false;
  if (other?.kind === "not" && condition.kind !== "not") builder.outline.cost += PENALTY.unlikely;
  if (!last?.isDenied) return false;
  if (other?.kind === "is" && condition.kind === "is")
    last.where.splice(-1, 1, { ...other, values: [...other.values, ...condition.values] });
  else builder.outline.cost += PENALTY.unlikely;
  return true;
}

/** Adds a tested column to the answer: "which book titles contain X" asks for the column that it tests. */
function showTested(builder: OutlineBuilder, field: Field): void {
  const { outline, clauses, at } = builder;
  const isCompound = builder.kind(-1) === "things" && clauses[at - 1]?.end === clauses[at]?.start;
  const before = clauses.slice(0, isCompound ? at - 1 : at);
  const isAsked =
    before.length > 0 && before.every(({ kind }) => ["request", "which", "auxiliary", "of"].includes(kind));
  if (!isAsked || builder.nounAhead() || wordClass(builder.word()) !== undefined) return;
  outline.show = [];
  builder.show([fieldTerm(field)], field.entity);
}

/** Attaches to "the most" or "more than 2" the noun that follows its adjectives, as in "the most late loans". */
export function withNoun(builder: OutlineBuilder, clause: Extreme | Bound): Extreme | Bound {
  if ((clause.kind === "extreme" ? clause.by : clause.measure) !== "noun") return clause;
  const entity = builder.kind(1) === "filter" ? builder.nounAhead() : undefined;
  const noun = builder.clauses.slice(builder.at).find(({ kind }) => kind === "things");
  const word = builder.tokens[(noun?.end ?? 0) - 1]?.word ?? "";
  if (!entity || (clause.kind === "extreme" && singular(word) === word)) builder.markUnplaced();
  const count = entity && ({ kind: "count", entity } as const);
  builder.isAsking = false;
  return clause.kind === "extreme" ? { ...clause, by: count } : { ...clause, measure: count };
}

/** Records what a ranking or a group test applies to. A negated test, such as "not more than", is inverted. */
export function visitRank(builder: OutlineBuilder, clause: Extreme | Bound): void {
  const { outline } = builder;
  const noun = clause.kind === "extreme" && (clause.leads || builder.isAsking) ? builder.nounAhead() : undefined;
  // "What is the highest fee?" asks for a figure, and not for what has it.
  const isFigure =
    clause.kind === "extreme" &&
    clause.by &&
    !clause.leads &&
    !clause.count &&
    !noun &&
    builder.isAsking &&
    builder.kind(-1) !== "verb";
  if (isFigure && !outline.has.has("which") && !outline.has.has("who")) outline.cost += PENALTY.unlikely;
  const [read] = entitiesIn(clause);
  const field =
    clause.kind === "extreme" && typeof clause.by === "object" && clause.by.kind === "field" && clause.by.field;
  const isByTime = field && clause.leads && (isDated(field) || holdsYears(field));
  // In "when did Ada last have a loan", the noun comes after the verb.
  const later = isByTime ? builder.clauses.slice(builder.at).find((each) => each.kind === "things")?.entity : undefined;
  if (field)
    builder.attach(noun ?? builder.things ?? later, field.entity, isByTime ? "compound" : noun ? "owned" : "nearby");
  const isDenied = builder.denial !== undefined && builder.denial.things.length + builder.denial.where.length === 0;
  const opposite = clause.kind === "bound" ? OPPOSITE[clause.op] : undefined;
  if (isDenied && opposite) outline.restrictions.pop();
  else if (builder.denial) builder.markUnplaced();
  builder.denial = undefined;
  const flipped = isDenied && opposite ? { ...clause, op: opposite } : clause;
  outline.ranks.push({ clause: withCountBefore(outline, flipped), of: noun ?? builder.things });
  if (clause.kind === "extreme" && clause.among) builder.restrict(false).where.push(clause.among);
  if (!noun && outline.show.length > 0) builder.isListing = false;
  builder.focus = read ?? builder.focus;
}

/** Merges an earlier count into a ranking: "the top 5 members with the most loans" is one ranking. */
function withCountBefore({ ranks }: Outline, clause: Extreme | Bound): Extreme | Bound {
  const lead = ranks.at(-1)?.clause;
  if (clause.kind !== "extreme" || !clause.by || clause.count || lead?.kind !== "extreme" || lead.by) return clause;
  ranks.pop();
  return { ...clause, count: lead.count };
}

export function visitEach(builder: OutlineBuilder, attributes: readonly Attribute[]): void {
  const [first] = attributes;
  builder.closeDenial();
  if (first?.kind !== "period" && builder.runsIntoNoun()) builder.outline.cost += PENALTY.unlikely;
  builder.outline.each.push(attributes);
  // "The fee per hour" divides by the hours, and has no group for each number of them.
  if (builder.word() === "per" && first?.kind === "field" && isAdditive(first.field))
    builder.outline.cost += PENALTY.unlikely;
  // "The number of different towns" counts them.
  if (builder.kind(-1) === "count" && builder.word() === "of") builder.outline.cost += PENALTY.unlikely;
  const namesNoGroup =
    builder.outline.things.length + builder.outline.each.length <= 2 && builder.outline.show.length <= 1;
  if (!first && (namesNoGroup || builder.tokens.some(({ word }) => word === "them")))
    builder.outline.refersTo ??= "rows";
  if (first?.kind === "things") {
    const columns = builder.unowned.filter(({ kind }) => kind === "field");
    // "Budget per employee" asks to divide a shared amount, which a grouping would not do.
    const isShared = (term: Term): boolean =>
      term.kind === "field" && isQuantity(term.field) && !isToOne(term.field.entity, first.entity);
    if (builder.word() === "per" && builder.outline.show.some(isShared)) builder.outline.cost += PENALTY.unlikely;
    for (const term of columns) builder.attach(first.entity, entityOf(term), "owned");
    builder.unowned = builder.unowned.filter((term) => !columns.includes(term));
    builder.outline.things.push(first.entity);
    builder.things = first.entity;
    builder.focus ??= first.entity;
  } else if (first) builder.attach(builder.focus, entityOf(first), "nearby");
  if (builder.outline.show.length === 0) builder.ask();
}

export function visitBy(builder: OutlineBuilder, clause: By): void {
  builder.closeDenial();
  // To rank by a number puts the highest first.
  const [key] = clause.terms;
  const ranks = builder.tokens.some(({ word }, at) => word === "ranked" || (word === "rank" && at === 0));
  const isNumber =
    key && (isMeasure(key) || (key.kind === "field" && isQuantity(key.field) && !key.field.words.includes("rank")));
  builder.outline.by.push(ranks && isNumber ? { ...clause, descending: clause.descending ?? true } : clause);
  // A message that opens with "sort them by" names no rows.
  if (builder.at === 0 && clause.sorts && /^(?:sort|order)$/.test(builder.word())) builder.outline.refersTo ??= "rows";
  // After "written", "by" names who did it.
  if (builder.kind(-1) === "verb" && !clause.sorts && clause.terms[0]?.kind === "things")
    builder.outline.cost += PENALTY.secondChoice;
  if (builder.runsIntoNoun()) builder.outline.cost += PENALTY.unlikely;
  for (const term of clause.terms) {
    if (term.kind === "things") builder.outline.things.push(term.entity);
    else if (term.kind === "field" || term.kind === "period") builder.attach(builder.focus, entityOf(term), "nearby");
    if (isMeasure(term) || (term.kind === "field" && isQuantity(term.field))) builder.focus = entityOf(term);
  }
}
