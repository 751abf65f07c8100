import { isTemporal } from "../dates.ts";
import type { Test } from "../grammar/phrase.ts";
import { isToOne } from "../join-tree.ts";
import { entitiesTested, fieldsTested, fieldTerm, identified } from "../reading.ts";
import { type Entity, isLabel, mayBeMissing } from "../schema.ts";
import { type Cursor, isOneOf } from "./cursor.ts";
import { type Chunk, testSameColumn } from "./noun-phrases.ts";
import type { Attachment, Restriction } from "./outline.ts";

/** Adds a test that is not part of a noun phrase. */
export function addLoneTest(cursor: Cursor, test: Test): boolean {
  const { condition } = test;
  // "Which book titles contain X" asks for the column that it tests.
  const lead = cursor.earlier.filter(({ kind, end }) => kind !== "noun" || end !== cursor.chunk(0)?.start);
  const isAsked = lead.length > 0 && lead.every((chunk) => isOneOf(chunk, "request", "which", "auxiliary"));
  if (isAsked && condition.kind === "contains") cursor.outline.asked = [fieldTerm(condition.field)];
  const owned = fieldsTested(condition).some(isLabel) ? "compound" : "of";
  return addTest(cursor, test, cursor.table, cursor.word(-1) === "whose" ? owned : "near");
}

/** Adds a test, which the wording ties to the table `near`. */
export function addTest(cursor: Cursor, test: Test, near: Entity | undefined, tie: Attachment["tie"]): boolean {
  const { outline, negation } = cursor;
  const { condition, form, notes = [] } = test;
  const namesRow = identified(condition) !== undefined && form !== "named";
  outline.notes.push(...notes);
  if (!testsDate(test) && !namesRow) cursor.attach(near, tableOf(test), tie);
  if (namesOtherRow(cursor, test)) outline.guesses.push("unlikely");
  // What follows "above the average" may say what it is the average of.
  const last = outline.restrictions.flatMap(({ where }) => where).at(-1);
  if (last?.kind === "versus" && !isOneOf(cursor.chunk(-1), "and")) return false;
  if (negation) return addNegated(cursor, test, negation);
  cursor.restrict(false).where.push(condition);
  return true;
}

const tableOf = ({ condition }: Test): Entity => entitiesTested(condition)[0] as Entity;

const testsDate = ({ condition }: Test): boolean =>
  condition.kind !== "present" && fieldsTested(condition).some(isTemporal);

/** "Albums by X" and "staff who report to X" are not rows that are called X. */
function namesOtherRow({ earlier, tokens }: Cursor, test: Test): boolean {
  const lead = earlier.at(-1);
  const relates =
    isOneOf(lead, "preposition", "by", "verb", "stative") &&
    !/^(?:name|call|title|about|as)/.test(tokens[lead?.start ?? -1]?.word ?? "");
  const listsTable = (chunk: Chunk): boolean =>
    chunk.kind === "noun" &&
    chunk.head?.kind === "table" &&
    chunk.head.entity === tableOf(test) &&
    chunk.head.form === "plural" &&
    !chunk.isImplicit &&
    chunk.functions.length === 0;
  return test.form === "noun" && relates && fieldsTested(test.condition).some(isLabel) && earlier.some(listsTable);
}

/** Adds a test to a negation, which ends with it unless it is about related rows or a list goes on. */
function addNegated(cursor: Cursor, test: Test, negation: Restriction): boolean {
  const { condition, form } = test;
  const [last] = negation.where;
  // "Except red and blue" negates both.
  if (last?.kind === "is" && condition.kind === "is" && last.field === condition.field)
    negation.where[0] = { ...last, values: [...last.values, ...condition.values] };
  else negation.where.push(condition);
  negation.orMissing =
    "field" in condition &&
    condition.kind !== "present" &&
    (form !== "named" || testsDate(test)) &&
    mayBeMissing(condition.field);
  const isOfRow = negation.things.length === 0 && isToOne(negation.of ?? tableOf(test), tableOf(test));
  const isListed = isOneOf(cursor.chunk(1), "and") && testSameColumn(cursor.chunk(0), cursor.chunk(2));
  return !isOfRow || isListed || cursor.closeNegation();
}
