import { isAmount, perUnitOf } from "../amounts.ts";
import type { Table } from "../grammar/phrase.ts";
import { isToOne } from "../join-tree.ts";
import { entitiesTested, entityOf, identified, isAttribute, isMeasure, type Term } from "../reading.ts";
import type { Entity } from "../schema.ts";
import { addAsked, addColumn, claimColumns } from "./add-asked.ts";
import { addKey, addRanked } from "./add-ranking.ts";
import { addTest } from "./add-test.ts";
import type { Cursor } from "./cursor.ts";
import type { NounPhrase } from "./noun-phrases.ts";
import type { Role } from "./roles.ts";
import { termsOf } from "./terms-of.ts";

const isCriterion = (role: Role): role is "each" | "by" | "sort" => role === "each" || role === "by" || role === "sort";

const namesRow = ({ tests }: NounPhrase): boolean => tests.some(({ condition }) => identified(condition));

/** Adds a noun phrase: first the tables and tests in it, and then its head, according to its role. */
export function addNoun(cursor: Cursor, noun: NounPhrase, role: Role): boolean {
  const { outline, table: before } = cursor;
  const { head, rank } = noun;
  const endsNegation = role !== "related" && role !== "topic" && role !== "key" && before !== undefined;
  if ((endsNegation && !cursor.closeNegation()) || isUnknownCompound(cursor, noun)) return false;
  for (const owner of noun.owners) recordOwner(cursor, owner, noun, role);
  if (head?.kind === "table") recordTable(cursor, head, noun, role);
  if (!addAdjectives(cursor, noun, role)) return false;
  if (rank?.kind === "superlative" && rank.among) cursor.restrict(false).where.push(rank.among);
  if (head?.kind === "table" && takesModifiers(cursor, head, noun, role)) cursor.table = head.entity;

  if (role === "key") return addKey(cursor, noun, before);
  if (!head) return addHeadless(cursor, noun, role);
  const found = termsOf(noun);
  if (!found || (rank && !addRanked(cursor, noun, before))) return false;
  outline.guesses.push(...found.guesses);
  return isCriterion(role) ? addCriterion(cursor, noun, found.value, role) : addHead(cursor, noun, found.value, role);
}

/** Two plain nouns in a row are more likely one name that the catalog lacks. */
function isUnknownCompound(cursor: Cursor, noun: NounPhrase): boolean {
  const before = cursor.chunk(-1);
  const isNoun = ({ head, isImplicit }: NounPhrase): boolean =>
    !isImplicit &&
    (head?.kind === "table" || head?.kind === "column") &&
    head.form !== "verb" &&
    head.form !== "question";
  const isPlain = noun.tests.length + noun.functions.length === 0 && !noun.rank && !noun.isDistinct;
  return before?.kind === "noun" && before.end === noun.start && isNoun(before) && isNoun(noun) && isPlain;
}

/** Records the table before a noun: the "order" of "order total", or the "members'" of "members' loans". */
function recordOwner(
  cursor: Cursor,
  { entity, form, through }: Table,
  { head, start, end }: NounPhrase,
  role: Role,
): void {
  const { outline } = cursor;
  const isPossessive = cursor.tokens.slice(start, end).some(({ kind }) => kind === "possessive");
  const isCompound = !isPossessive && form !== "verb";
  const owned = head?.kind === "column" ? head.fields[0].entity : undefined;
  outline.tables.push(entity);
  if (through) outline.mentioned.push(through);
  if (owned) cursor.attach(entity, owned, isCompound ? "compound" : "of");
  if (head?.kind === "table" && isCompound)
    outline.guesses.push(isToOne(head.entity, entity) ? "secondChoice" : "unlikely");
  if (owned && role === "asked" && isPossessive) outline.subject ??= entity;
  else if (owned !== entity) cursor.relate(entity);
}

function recordTable(cursor: Cursor, { entity, form, through }: Table, noun: NounPhrase, role: Role): void {
  const { outline, negation, table: before } = cursor;
  if (!noun.isImplicit) outline.tables.push(entity);
  if (through) outline.mentioned.push(through);
  if (form === "verb") outline.guesses.push("tableAsVerb");
  if (role !== "related") return;
  // A value that stands for its table needs no relation of its own, since it is tested.
  if (noun.isImplicit && !namesRow(noun)) cursor.attach(before, entity, "near");
  else if (!negation || (!noun.isImplicit && before !== entity)) cursor.relate(entity);
}

/** Adds the tests that stand before a noun's head. */
function addAdjectives(cursor: Cursor, { head, owners, tests, isImplicit }: NounPhrase, role: Role): boolean {
  const table = head?.kind === "table" ? head.entity : undefined;
  const column = head?.kind === "column" && owners.length === 0 ? head.fields[0] : undefined;
  const [named] = tests.flatMap(({ form, condition }) => (form === "noun" ? entitiesTested(condition) : []));
  if (named && column) cursor.attach(named, column.entity, "of");
  const described = table ?? owners.at(-1)?.entity ?? column?.entity ?? cursor.table;
  if (!tests.every((test) => addTest(cursor, test, described, table ? "of" : "near"))) return false;
  // In "the share of red cars sold", the words before the noun say which whole is meant.
  const isWhole =
    cursor.has("share") &&
    role === "asked" &&
    !isImplicit &&
    cursor.chunks.slice(cursor.at + 1).some(({ kind }) => kind === "test");
  if (isWhole) for (const each of cursor.outline.restrictions) each.isPredicate = false;
  return true;
}

/** Whether the words that follow a table's name are about that table, and not still about the one before. */
function takesModifiers({ negation, table }: Cursor, { form }: Table, { isImplicit }: NounPhrase, role: Role): boolean {
  const isAside = role === "key" || role === "by" || role === "sort" || (role === "related" && isImplicit && table);
  return !negation && form !== "verb" && !isAside;
}

/** Adds what follows "each", "by" or "sorted by". */
function addCriterion(cursor: Cursor, noun: NounPhrase, terms: readonly Term[], role: "each" | "by" | "sort"): boolean {
  const { outline } = cursor;
  const [term] = terms as [Term];
  // "The average fee per lesson" has no groups, whatever word stands for the lessons.
  if (role === "each" && noun.isImplicit) {
    outline.each = undefined;
    return outline.asked.every((each) => each.kind === "aggregate" && each.fn === "avg");
  }
  if (term.kind !== "things" && noun.owners.length === 0) cursor.attach(cursor.table, entityOf(term), "near");
  if (role === "sort") outline.sort = { ...outline.sort, by: [...(outline.sort?.by ?? []), ...terms] };
  if (role === "by") outline.by.push(...terms);
  if (role !== "each") return true;
  if (term.kind === "things")
    claimColumns(cursor, term.entity, "of", (each) => each.kind === "field" && !isAmount(each.field));
  outline.each = [...(outline.each ?? []), ...terms.filter(isAttribute)];
  // "Per hour" after a rate says its unit, and makes no groups.
  const isUnit = term.kind === "field" && cursor.word() === perUnitOf(term.field);
  return terms.every(isAttribute) && !isUnit;
}

function addHead(cursor: Cursor, noun: NounPhrase, terms: readonly Term[], role: Role): boolean {
  const { head, functions } = noun;
  const isUnasked = head?.kind === "column" && (role === "related" || head.form === "verb" || head.form === "question");
  if (isUnasked && functions.length === 0) return addColumn(cursor, head, noun, terms, role);
  if (head?.kind === "table" && terms[0]?.kind === "things") {
    if (head.form === "verb") return addTableAsVerb(cursor, head.entity, role);
    if (role === "related") return !noun.isDistinct;
    recordSubject(cursor, head.entity, noun, role);
    if (role !== "asked" || noun.isImplicit) return true;
  }
  return role !== "related" && addAsked(cursor, noun, terms);
}

function recordSubject(cursor: Cursor, entity: Entity, noun: NounPhrase, role: Role): void {
  const { outline } = cursor;
  if (role === "owner") claimColumns(cursor, entity, "of");
  if (role === "owner" && outline.subject && outline.subject !== entity) cursor.relate(entity);
  // "The fees of Ada" is about the rows that have fees, and not about Ada's own.
  if (!(role === "owner" && noun.isImplicit && namesRow(noun))) outline.subject ??= entity;
}

/** A table's name as a verb relates the rows to that table. After "who", a verb such as "drives" asks for the driver. */
function addTableAsVerb(cursor: Cursor, entity: Entity, role: Role): boolean {
  const { outline, question } = cursor;
  if (question?.word.startsWith("who") && entity.labels.length > 0 && outline.asked.length === 0) {
    outline.asked.push({ kind: "things", entity });
    outline.subject = entity;
  } else if (role !== "related") cursor.relate(entity);
  return true;
}

/** Adds "how many", "on average" or "different", with no noun. */
function addHeadless(cursor: Cursor, { functions, isDistinct, tests: [test] }: NounPhrase, role: Role): boolean {
  const { outline } = cursor;
  const counts = functions.includes("count");
  const [fn, ...others] = functions.filter((each) => each !== "count");
  const asksWhich = cursor.has("who", "which");
  // "The average fee over 5" is not the average of something, among fees over 5.
  const lostItsNoun = fn !== undefined && test?.form === "named" && test.condition.kind !== "during";
  const isSecondQuestion = counts && cursor.word() === "how" && outline.asked.some(isMeasure);
  const isRanking = asksWhich && (fn === "min" || fn === "max");
  const fits = counts ? fn === undefined || fn === "sum" : !isCriterion(role);
  if (others.length > 0 || lostItsNoun || isSecondQuestion || isRanking || !fits) return false;
  // In "who has the most, and how many?", the ranking already shows the count.
  const isShown =
    (outline.ranking !== undefined || outline.groupTests.length > 0) && (outline.asked.length > 0 || asksWhich);
  if (role === "by" || role === "sort") outline.sort = { by: [], descending: outline.sort?.descending };
  else if (counts) outline.countsThem = !isShown;
  else if (fn) outline.fn = fn;
  outline.isDistinct ||= isDistinct;
  return true;
}
