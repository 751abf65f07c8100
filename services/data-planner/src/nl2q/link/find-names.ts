import type { CatalogTable } from "@weir/core";
import { type Field, fieldsOf } from "../query/query-tree.ts";
import type { Token } from "./tokenize.ts";
import { abbreviates, areSynonyms, FUNCTION_WORDS, partsOf, root, singular, wordSet } from "./word-forms.ts";

/** Tokens `start` to `end`, exclusive, may stand for `value`. The cost is 0 for certainty; at 1 it is a guess. */
export interface Mention<T> {
  readonly start: number;
  readonly end: number;
  readonly value: T;
  readonly cost: number;
}

const MAX_NAME_TOKENS = 6;
const MAX_COST = 1.8;

/** Parts of names that people leave out. */
const SLIGHT_PARTS = wordSet(`
  code name number num no count amount total value detail other date ref tbl data info list dim fact address profile
  million billion thousand usd eur kg km cm percent`);

/** Words that names cut down to their first letter, as they do their table's name: `fname`. */
const INITIALED = wordSet("first last middle");

const COUNTING = wordSet("number count");

interface Name {
  readonly parts: readonly string[];
  /** Words that may be said with it, or left out of it: those of a column's table. */
  readonly context: readonly string[];
}

/** Every stretch of the question that may name one of these tables or their columns. */
export function findNames(
  tokens: readonly Token[],
  tables: readonly CatalogTable[],
): { tables: Mention<CatalogTable>[]; fields: Mention<Field>[] } {
  const words = tokens.map(({ kind, text }) => (kind === "word" || kind === "number" ? singular(text) : ""));
  const known = new Set(words.filter((word) => word.length > 1 && !FUNCTION_WORDS.has(word)));
  const parts = (name: string): string[] => partsOf(name).flatMap((part) => unglue(part, known));
  const tableParts = (table: CatalogTable): string[] => parts(table.path?.at(-1) ?? table.name);
  const named = tables.flatMap((table) => mentionsOf(words, { parts: tableParts(table), context: [] }, table));
  const fields = tables.flatMap((table) => {
    const context = tableParts(table);
    return fieldsOf(table).flatMap((field) => mentionsOf(words, { parts: parts(field.column.name), context }, field));
  });
  // Whoever says "room" means a room, more likely than the column by which a booking refers to one.
  const standsForTable = ({ start, end, value }: Mention<Field>): boolean =>
    named.some(
      (other) => other.start === start && other.end === end && other.value !== value.table && other.cost < 0.3,
    );
  return {
    tables: named,
    fields: fields.map((each) => (standsForTable(each) ? { ...each, cost: each.cost + 0.5 } : each)),
  };
}

/** Parts a name that was written as one word, such as `pettype` or `lname`, by the words of the question. */
function unglue(part: string, known: ReadonlySet<string>): string[] {
  if (known.has(part)) return [part];
  const opens = (piece: string): boolean => [...known].some((word) => word.startsWith(piece));
  for (let at = 1; at <= part.length - 2; at++) {
    const [head, tail] = [part.slice(0, at), part.slice(at)];
    if (known.has(tail) && (tail === "name" || opens(head))) return [head, tail];
    if (known.has(head) && at >= 3 && (SLIGHT_PARTS.has(tail) || tail === "id")) return [head, tail];
  }
  return [part];
}

function mentionsOf<T>(words: readonly string[], name: Name, value: T): Mention<T>[] {
  const mentions: Mention<T>[] = [];
  for (let start = 0; start < words.length; start++) {
    for (let end = start + 1; end <= Math.min(words.length, start + MAX_NAME_TOKENS); end++) {
      const cost = costOf(words.slice(start, end), name);
      if (cost === undefined) break;
      if (cost <= MAX_COST) mentions.push({ start, end, value, cost });
    }
  }
  return mentions;
}

/** How far these words are from the name. Undefined where more words could not help. */
function costOf(words: readonly string[], { parts, context }: Name): number | undefined {
  if (words.includes("")) return undefined;
  if (words.length > 1 && words.join("") === parts.join("")) return 0;
  const left = [...parts];
  let cost = 0;
  let telling = false;
  let dangling = false;
  for (const [index, word] of words.entries()) {
    const distances = left.map((part) =>
      distance(word, part, words.length > 1 && index === 0 && (INITIALED.has(word) || context.includes(word))),
    );
    const least = Math.min(...distances);
    const inContext = context.some((part) => distance(word, part, false) < 0.5);
    dangling = false;
    if (Number.isFinite(least)) {
      left.splice(distances.indexOf(least), 1);
      cost += least;
      telling ||= !inContext && !FUNCTION_WORDS.has(word);
    } else if (index > 0 && (word === "of" || word === "the")) {
      dangling = true;
      cost += 0.05;
    } else if (parts.join("").startsWith(words.join("")) || (index === 0 && parts.some((part) => part === word[0]))) {
      return Number.POSITIVE_INFINITY;
    } else return undefined;
  }
  // "Number of cards" counts them, and is not their `card_number`.
  const counts =
    COUNTING.has(words[0] ?? "") && !parts.some((part) => words.slice(1).includes(part) && !isImplied(part, context));
  if (dangling || (!telling && left.length > 0) || words.every((word) => FUNCTION_WORDS.has(word)))
    return Number.POSITIVE_INFINITY;
  const head = parts.findLast((part) => !SLIGHT_PARTS.has(part));
  const headless = head !== undefined && left.includes(head) && !isImplied(head, context);
  return left.reduce((sum, part) => sum + omission(part, context), cost + (counts ? 0.9 : 0) + (headless ? 0.7 : 0));
}

function distance(word: string, part: string, mayBeInitial: boolean): number {
  if (word === part) return 0;
  if (FUNCTION_WORDS.has(word)) return Number.POSITIVE_INFINITY;
  if (areSynonyms(word, part) || abbreviates(part, word)) return 0.25;
  if (root(word) === root(part)) return 0.3;
  return mayBeInitial && part === word[0] ? 0.2 : Number.POSITIVE_INFINITY;
}

function isImplied(part: string, context: readonly string[]): boolean {
  return context.some((word) => word === part || abbreviates(part, word));
}

function omission(part: string, context: readonly string[]): number {
  if (isImplied(part, context)) return 0.05;
  if (FUNCTION_WORDS.has(part)) return context.length > 0 ? 0.05 : 0.6;
  if (context.some((word) => word.startsWith(part)) || context.map((word) => word[0]).join("") === part) return 0.3;
  return SLIGHT_PARTS.has(part) ? 0.3 : 0.5;
}
