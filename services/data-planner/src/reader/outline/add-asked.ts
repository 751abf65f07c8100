import { isAdditive, isAmount, isMoney } from "../amounts.ts";
import { hasNulls, isTemporal } from "../dates.ts";
import type { Column } from "../grammar/phrase.ts";
import {
  aggregateOf,
  type Condition,
  compare,
  entityOf,
  fieldsTested,
  isExtreme,
  isMeasure,
  present,
  same,
  type Term,
} from "../reading.ts";
import { type Entity, type Field, flagValues, isLabel, isQuantity, isText } from "../schema.ts";
import { addTest } from "./add-test.ts";
import { type Cursor, isOneOf } from "./cursor.ts";
import type { NounPhrase } from "./noun-phrases.ts";
import type { Attachment } from "./outline.ts";
import type { Role } from "./roles.ts";

/** Adds a noun phrase to what the message asks for. */
export function addAsked(cursor: Cursor, noun: NounPhrase, said: readonly Term[]): boolean {
  const { outline, earlier } = cursor;
  const { head, functions } = noun;
  const [term] = said as [Term];
  const terms = sharedAggregates(cursor, noun, term) ?? said;
  const isColumn = head?.kind === "column";
  const isFlagAsVerb =
    isColumn && head.form === "verb" && term.kind === "field" && flagValues(term.field) && outline.asked.length === 0;
  const isLonePeriod = term.kind === "period" && !cursor.has("superlative", "bound", "which");
  if (isFlagAsVerb || isLonePeriod || startsSecondQuestion(cursor, noun, term)) return false;
  // "Who has the highest fee" does not ask for that fee.
  if (terms.some(isExtreme) && cursor.has("which", "who") && !outline.each && !outline.ranking)
    outline.guesses.push("unlikely");
  if (isColumn && outline.asked.some((each) => same(each, terms[0]))) outline.guesses.push("secondChoice");
  // In "Who has a loan? Give their phones", the second sentence says what to show of them.
  const stop = earlier.findLastIndex(({ kind }) => kind === "stop");
  if (term.kind === "field" && stop > 0 && isOneOf(cursor.chunks[stop + 1], "request"))
    outline.asked = outline.asked.filter(({ kind }) => kind !== "things");

  if (head?.kind === "table" && term.kind !== "things") outline.subject ??= head.entity;
  if (isColumn && noun.owners.length === 0) cursor.unowned.push(...terms);
  if (term.kind !== "things") cursor.question = undefined;
  outline.wantsSum ||= term.kind === "field" && functions.includes("count");
  outline.asksWhichValues ||= isColumn && head.form === "plural" && /^(?:what|which)$/.test(cursor.word(-1));
  outline.saysTotal = isColumn && cursor.tokens.slice(noun.start, noun.end).some(({ word }) => word === "total");

  outline.asksForEach = isColumn && head.form === "plural" && cursor.tokens[noun.end]?.word === "of";
  outline.isDistinct ||= noun.isDistinct && functions.length === 0;
  outline.asked.push(...terms);
  return true;
}

/** The noun phrase that "and" joins the current one to. */
function listedBefore(cursor: Cursor): NounPhrase | undefined {
  const before = cursor.chunk(-2);
  return isOneOf(cursor.chunk(-1), "and") && before?.kind === "noun" ? before : undefined;
}

/** In "the average price and weight", both are averages. */
function sharedAggregates(cursor: Cursor, { start, functions }: NounPhrase, term: Term): Term[] | undefined {
  const before = cursor.chunk(-1)?.end === start ? listedBefore(cursor) : undefined;
  if (!before || before.rank || functions.length > 0 || term.kind !== "field" || !isQuantity(term.field))
    return undefined;
  const shared = before.functions.flatMap((fn) => (fn === "count" ? [] : [aggregateOf(fn, term.field)]));
  return shared.length > 0 ? shared : undefined;
}

/** Whether a noun needs a query of its own: "how many vans and drivers", "the phones of members and coaches". */
function startsSecondQuestion(cursor: Cursor, { functions }: NounPhrase, term: Term): boolean {
  const { asked } = cursor.outline;
  const before = listedBefore(cursor);
  const isThings = term.kind === "things";
  const countsBoth = before?.functions.includes("count") && functions.length === 0 && (isThings || before.isDistinct);
  const ownsColumn =
    before &&
    isThings &&
    isOneOf(cursor.chunk(-3), "of") &&
    asked.some(({ kind }) => kind === "field") &&
    !/^(?:their|the|its)$/.test(cursor.word(-1));
  const hasTests = cursor.chunks.some(
    (chunk) => chunk.kind === "test" || (chunk.kind === "noun" && chunk.tests.length > 0),
  );
  const isApart = (other: Term): boolean =>
    isMeasure(other) && (entityOf(other) !== entityOf(term) || (hasTests && !cursor.has("pronoun")));
  const asksAgain = cursor.word() === "how" && asked.some(isApart);
  return Boolean(countsBoth || ownsColumn || asksAgain);
}

/**
 * Adds a column that is a verb, or that is not in a place for asking. It answers the open question word ("what does it
 * weigh"), is tested for having a value ("with a phone"), or must be used by the rest of the question.
 */
export function addColumn(
  cursor: Cursor,
  { fields: [field], form }: Column,
  noun: NounPhrase,
  terms: readonly Term[],
  role: Role,
): boolean {
  const { outline, question, negation } = cursor;
  const isVerb = form === "verb" || form === "question";
  const answersQuestion =
    question &&
    !negation &&
    (isVerb || question.word !== "what" || (cursor.word(-1) === "in" && isMoney(field))) &&
    answers(question.word, field);
  const isFigure = isVerb && (outline.fn || (outline.countsThem && isAdditive(field)));
  if (form === "question" || answersQuestion || isFigure) {
    if (question) outline.asked = outline.asked.filter((term, at) => at < question.after || term.kind !== "things");
    outline.wantsSum ||= outline.countsThem || question?.word === "how" || form === "verb";
    outline.countsThem &&= !isAdditive(field);
    cursor.attach(cursor.table, field.entity, "near");
    cursor.question = undefined;
    outline.asked.push(...terms);
    return true;
  }
  const condition = hasValue(field);
  const isTested = negation
    ? isVerb || negation.where.length + negation.things.length === 0
    : /^(?:a|an|any|have|has|had|with|got|get|been)$/.test(cursor.word(-1)) && !isTestedElsewhere(cursor, field);
  // "Total fares, not counting tips" leaves no rows out.
  const isPart =
    negation &&
    isMoney(field) &&
    (negation.isExclusion || outline.asked.some((term) => "field" in term && isMoney(term.field)));
  if (isPart) return false;
  if (condition && isTested) {
    outline.guesses.push(negation ? "slight" : "presence");
    return addTest(cursor, { kind: "test", condition, form: "named" }, cursor.table, "near");
  }
  if (role === "asked" && !negation) {
    outline.guesses.push("secondChoice");
    return addAsked(cursor, noun, terms);
  }
  outline.mentioned.push(field);
  return true;
}

/** Whether a column is the kind of thing that a question word asks for. */
function answers(word: string, field: Field): boolean {
  if (word === "when" || word === "on") return isTemporal(field);
  if (word === "how") return isQuantity(field);
  return !isTemporal(field) && (word === "what" || isText(field));
}

/** The test that a row has something in a column. Undefined if every row has. */
function hasValue(field: Field): Condition | undefined {
  if (isAmount(field) && field.column.profile?.min === 0) return compare(field, ">", 0);
  return hasNulls(field) ? present(field) : undefined;
}

function isTestedElsewhere({ chunks }: Cursor, field: Field): boolean {
  const tests = chunks.flatMap((chunk) => (chunk.kind === "test" ? [chunk] : chunk.kind === "noun" ? chunk.tests : []));
  return tests.some(({ condition }) => fieldsTested(condition).includes(field));
}

/** Ties the asked columns that have no table yet to this one. */
export function claimColumns(
  cursor: Cursor,
  entity: Entity | undefined,
  tie: Attachment["tie"],
  claims: (term: Term) => boolean = () => true,
): void {
  for (const term of cursor.unowned.filter(claims)) {
    if (tie === "of" && entity && isOthersName(cursor, term, entity)) cursor.outline.guesses.push("unlikely");
    cursor.attach(entity, entityOf(term), isMeasure(term) ? "near" : tie);
  }
  cursor.unowned = cursor.unowned.filter((term) => !claims(term));
}

/** "The name of" a table that has names does not mean those of another table, which the message never mentions. */
function isOthersName({ tokens }: Cursor, term: Term, owner: Entity): boolean {
  if (term.kind !== "field" || !isLabel(term.field) || term.field.words.length === 0) return false;
  const { entity } = term.field;
  const own = [...entity.words, ...term.field.words.slice(0, -1)];
  const isMentioned = tokens.some(({ word }) => own.some((each) => word.startsWith(each.slice(0, -1))));
  return entity !== owner && owner.labels.length > 0 && !isMentioned;
}
