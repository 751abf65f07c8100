import type { PlacedClause } from "../grammar/clause.ts";
import { isParticiple, singular } from "../link/word-forms.ts";
import { entityOf, fieldTerm, isMeasure, type Measure, type Term } from "../reading.ts";
import { type Entity, type Field, isAdditive, isDated, isKey, isQuantity, isReference } from "../schema.ts";
import { CONNECTIVES, OPENERS, type OutlineBuilder } from "./outline-builder.ts";
import { PENALTY } from "./penalties.ts";

/**
 * Handles a table's name. Depending on its position, the table is negated, counted, the owner of the columns before it,
 * asked for, or only related.
 */
export function visitThings(builder: OutlineBuilder, entity: Entity): void {
  const { outline } = builder;
  const isModifier = builder.isNextTouching() && ["field", "figure"].includes(builder.kind(1));
  const owns = builder.kind(1) === "possessive" || (isModifier && !(builder.counting && isParticiple(builder.word(1))));
  const isDemonstrated = builder.kind(-1) === "pronoun" && /^th(?:ese|ose|at|is)$/.test(builder.word(-1));
  if (builder.kind(1) === "things" && builder.isNextTouching() && !isParticiple(builder.word(1)))
    outline.cost += PENALTY.unlikely;
  // In "order them by fee", the first word is no noun.
  if (builder.at === 0 && builder.kind(1) === "pronoun" && builder.word(1) !== "that") outline.cost += PENALTY.unlikely;
  const isDefinite = builder.tokens[(builder.clauses[builder.at]?.start ?? 0) - 1]?.word === "the";
  const isOnlyNoun = builder.clauses.every(
    ({ kind }, at) => at === builder.at || CONNECTIVES.includes(kind) || OPENERS.includes(kind),
  );
  const isBare = builder.clauses.every(({ kind }) => kind === "things" || kind === "stop");
  outline.isDefinite ||= (isDefinite || isBare) && !builder.tokens.some(({ word }) => word === "all");
  // "Who is the author?" and "which author?" refer to one that is already known.
  const isOne = isDefinite && singular(builder.lastWord()) === builder.lastWord();
  if (isOnlyNoun && (isOne || (builder.kind(-1) === "which" && builder.kind(1) === "stop"))) outline.refersTo = "rows";
  // "Staff of a branch with staff who..." speaks of two sets of one table.
  if (
    !builder.isAsking &&
    !owns &&
    entity === outline.subject &&
    builder.things !== entity &&
    builder.nextContent()?.kind === "filter"
  )
    outline.cost += PENALTY.unlikely;
  // "The phones of members and coaches" asks for a column of two tables.
  const isSecondOwner = builder.word(-1) === "and" && builder.kind(-2) === "things" && builder.kind(-3) === "of";
  if (isSecondOwner && builder.isListing && outline.show.some(({ kind }) => kind === "field"))
    outline.cost += PENALTY.unlikely;
  // "How many members and coaches" asks for two counts.
  if (builder.kind(-1) === "and" && builder.kind(-2) === "things" && outline.show.at(-1)?.kind === "count")
    outline.cost += PENALTY.unlikely;
  // The rows of a table that only links others are not the things that "different" counts.
  if (builder.counting && builder.kind(-1) === "distinct" && entity.key.length > 1) outline.cost += PENALTY.unlikely;
  outline.things.push(entity);
  if (builder.denial) builder.denial.things.push(entity);
  else if (builder.counting && !owns) builder.show([{ kind: "count", entity }], entity);
  else if (builder.kind(1) === "count" && builder.word(1).startsWith("count") && builder.isNextTouching())
    builder.show([{ kind: "count", entity }], entity);
  else if (builder.isOwner()) own(builder, entity);
  else if (owns && builder.isAsking) outline.subject ??= builder.kind(1) === "possessive" ? entity : undefined;
  else if (builder.isAsking && !owns && !(isDemonstrated && outline.show.length > 0))
    builder.show([{ kind: "things", entity }], entity);
  else builder.relate(entity);
  builder.focus = entity;
  if (!owns && !builder.denial) builder.things = entity;
}

function own(builder: OutlineBuilder, entity: Entity): void {
  for (const term of builder.unowned) builder.attach(entity, entityOf(term), isMeasure(term) ? "nearby" : "owned");
  builder.unowned = [];
  builder.outline.subject ??= entity;
  if (builder.outline.subject !== entity) builder.relate(entity);
}

/**
 * Handles a column's name. The column is counted, asked for, or else only mentioned, in which case the reading must use
 * it in another way.
 */
export function visitField(builder: OutlineBuilder, fields: readonly [Field, ...Field[]], clause: PlacedClause): void {
  const { outline } = builder;
  const [field] = fields;
  const before = builder.clauses[builder.at - (builder.kind(-1) === "possessive" ? 2 : 1)];
  const isOwned = before?.kind === "things" && (before.end === clause.start || builder.kind(-1) === "possessive");
  const isWanted = (outline.has.has("when") && isDated(field)) || (outline.has.has("howMuch") && isQuantity(field));
  if (isOwned && !isWanted)
    builder.attach(before.entity, field.entity, builder.kind(-1) === "possessive" ? "owned" : "compound");
  // After "sorted by", a further column is a further key.
  if (
    (builder.kind(-1) === "and" || builder.kind(-2) === "and") &&
    (builder.kind(-2) === "by" || outline.by.some(({ sorts }) => sorts))
  )
    outline.cost += PENALTY.unlikely;
  if (builder.runsIntoNoun()) outline.cost += PENALTY.unlikely;
  // "And closed?" does not ask for the dates of closing.
  const isVerb = isDated(field) && clause.end === clause.start + 1 && isParticiple(builder.word());
  if (isVerb && builder.isAsking && !isWanted) outline.cost += PENALTY.unlikely;
  const isPlural = singular(builder.lastWord()) !== builder.lastWord();
  if (isPlural && builder.at === 1 && /^(?:what|which)$/.test(builder.word(-1))) outline.asksWhichValues = true;
  if (builder.counting) count(builder, field);
  else if (isWanted && outline.show.every(({ kind }) => kind === "things")) outline.show = [amount(builder, field)];
  else if (builder.isAsking || builder.word().startsWith("how")) {
    builder.show(fields.length > 1 ? fields.map(fieldTerm) : (namesOf(builder, field) ?? [amount(builder, field)]));
    if (!isOwned) builder.unowned.push(fieldTerm(field));
  } else outline.mentioned.push(field);
  builder.focus = builder.things ?? field.entity;
}

/**
 * The name columns of the row that a foreign key refers to. "The owner" asks for a name, not for the number in
 * `owner_id`.
 */
function namesOf(builder: OutlineBuilder, field: Field): Term[] | undefined {
  const link = field.entity.links.find(({ on }) => on[0]?.child === field);
  if (!link || field.words.at(-1) !== "id" || /^id/.test(builder.lastWord())) return undefined;
  if (link.parent === link.child || link.parent.labels.length === 0) builder.outline.cost += PENALTY.unlikely;
  builder.outline.mentioned.push(field);
  return [{ kind: "things", entity: link.parent }];
}

/** The term for a column: its sum in "the total of invoices" and "how much stock", and otherwise the column itself. */
function amount(builder: OutlineBuilder, field: Field): Term {
  const isTotal = builder.lastWord() === "total" || builder.kind(-1) === "howMuch";
  const isAlone = builder.outline.show.length === 0 && builder.kind(1) !== "and";
  return isTotal && isAlone && isAdditive(field) ? { kind: "aggregate", fn: "sum", field } : fieldTerm(field);
}

function count(builder: OutlineBuilder, field: Field): void {
  const adds = isQuantity(field) && builder.kind(-1) !== "distinct";
  if (builder.kind(-1) !== "distinct")
    builder.outline.cost += adds || isKey(field) ? PENALTY.slight : PENALTY.secondChoice;
  // "How many cities and states" counts both, and "how many clubs" counts no `club_id` of another table.
  const isCountedToo = builder.kind(1) === "and" && builder.kind(2) === "field" && builder.kind(-1) === "distinct";
  if (isCountedToo || (isReference(field) && field.words.at(-1) === "id" && !builder.lastWord().startsWith("id")))
    builder.outline.cost += PENALTY.unlikely;
  // "How many prices" does not add them up.
  if (adds && singular(field.column.name) === field.column.name && !isAdditive(field))
    builder.outline.cost += PENALTY.unlikely;
  builder.show([{ kind: "aggregate", fn: adds ? "sum" : "distinct", field }]);
  builder.unowned.push(fieldTerm(field));
}

export function visitFigure(builder: OutlineBuilder, measures: readonly Measure[]): void {
  const isExtreme = measures.some((measure) => measure.kind === "aggregate" && measure.fn.startsWith("m"));
  const isWanted = builder.isAsking || builder.outline.has.has("howMuch");
  if (!isWanted) builder.outline.cost += isExtreme ? PENALTY.unlikely : PENALTY.secondChoice;
  if (builder.runsIntoNoun()) builder.outline.cost += PENALTY.unlikely;
  if (builder.outline.has.has("howMuch"))
    builder.outline.show = builder.outline.show.filter(({ kind }) => kind !== "things");
  builder.show(measures);
  builder.unowned.push(...measures);
  builder.focus = entityOf(measures[0] as Measure);
}
