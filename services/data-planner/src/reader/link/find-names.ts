import { isStopWord, type Token, wordClass } from "@weir/search";
import { type Entity, type Field, isDated, isKey, isPeople, isQuantity, isReference, isText } from "../schema.ts";
import { unitNamed } from "../units.ts";
import type { Mention } from "./mention.ts";
import { abbreviates, areSynonyms, partsOf, root, singular, wordSet } from "./word-forms.ts";

const MAX_NAME_TOKENS = 6;
const MAX_COST = 1.5;
const DESCRIBED_COST = 0.35;
const NO_MATCH = Number.POSITIVE_INFINITY;

/** Parts of names that people leave out. */
const OPTIONAL_PARTS = wordSet(`
  code name number num no count amount total value detail other date ref tbl data info list dim fact address profile
  million billion thousand usd eur kg km cm percent minute litre liter request`);

const ANYONE = ["people", "everyone", "everybody", "anyone"];

/** Words that column names often shorten to their first letter, as in `fname`. */
const INITIALED = wordSet("first last middle");

/** Matches the point where a description stops saying what a thing is, and begins to qualify it. */
const QUALIFIER = /[,;.(:]|\b(?:before|after|without|excluding|including|per|when|that|which|if|for|by|not)\b/i;

interface Name {
  readonly parts: readonly string[];
  /** Words that the question may add to the name or leave out: those of the column's table. */
  readonly context: readonly string[];
  /** True if no other name ends in the same noun, so that the words before that noun may be left out. */
  readonly isUnrivalled?: boolean;
}

/** Words that change what a column measures, so that its last word alone must not match it. */
const CHANGES_MEANING = wordSet("min max minimum maximum avg average previous old last net per");

/** A name with digits in it, such as `line_2`, is one token, and is matched with its parts run together. */
function wordsOf(tokens: readonly Token[]): string[] {
  return tokens.map(({ kind, word, text }) => {
    if (kind === "code") return partsOf(text).join("");
    return kind === "word" || kind === "number" || kind === "ordinal" ? singular(word) : "";
  });
}

/** Every stretch of the question that may name one of these tables or their columns. */
export function findNames(
  tokens: readonly Token[],
  scope: readonly Entity[],
): { entities: Mention<Entity>[]; fields: Mention<Field>[] } {
  const words = wordsOf(tokens);
  const known = new Set(words.filter((word) => word.length > 1 && !isStopWord(word)));
  const parted = (parts: readonly string[]): string[] => parts.flatMap((part) => splitCompound(part, known));
  const entities = scope.flatMap((entity) => [
    ...mentionsOf(
      words,
      { parts: parted(entity.words), context: [], isUnrivalled: isUnrivalled(entity, scope) },
      entity,
    ),
    ...findPhrases(tokens, entity.table.synonyms, entity),
    ...findPhrases(tokens, verbsOf(entity), entity, 0.15),
    ...findPhrases(tokens, isPeople(entity) ? ANYONE : [], entity, 0.15),
  ]);
  const columns = scope.flatMap((entity) =>
    entity.fields.map((field) => ({
      field,
      parts: parted(field.words),
      context: [...parted(entity.words), ...(isDated(field) ? ["date"] : isReference(field) ? ["id"] : [])],
      isUnrivalled: mayBeShortened(field, scope),
    })),
  );
  const elided = columns.flatMap((name) => elidedMentionsOf(words, tokens, name, name.field));
  const fields = columns.flatMap(({ field, ...name }) => [
    ...mentionsOf(words, name, field),
    ...findPhrases(tokens, field.column.synonyms, field),
    ...findPhrases(tokens, namesIn(field.column.description, name.context), field, DESCRIBED_COST),
    ...findPhrases(tokens, shortNames(field), field, 0.1),
  ]);
  // Whether a column's mention also names a table. "Room" more likely means the table than a booking's reference to it.
  const standsForTable = ({ start, end, value, cost }: Mention<Field>): boolean =>
    entities.some(
      (other) =>
        other.start === start &&
        other.end === end &&
        (other.value === value.entity ? other.cost < 0.1 && cost >= 0.25 : other.cost < 0.3),
    );
  const surcharge = (each: Mention<Field>): number =>
    standsForTable(each) ? (isReference(each.value) ? 0.8 : 0.5) : isReference(each.value) ? 0.1 : 0;
  const isElided = ({ start, end }: Mention<Field>): boolean =>
    elided.some((other) => other.start === start && other.end === end);
  const priced = fields.map((each) => ({ ...each, cost: each.cost + surcharge(each) + (isElided(each) ? 0.15 : 0) }));
  return { entities, fields: [...priced, ...elided] };
}

/** What the people of a table have done to be in it: applicants have "applied", and subscribers "subscribed". */
function verbsOf(entity: Entity): string[] {
  const noun = entity.words.at(-1) ?? "";
  const verb = noun.replace(/icant$/, "ied").replace(/(?:ant|er|or|ee)$/, "ed");
  return isPeople(entity) && verb !== noun ? [verb] : [];
}

/** Whether a column's last word may stand for it: "weight" for `gross_weight`, and "language" for `spoken_language`. */
function mayBeShortened(field: Field, scope: readonly Entity[]): boolean {
  if (isQuantity(field)) return !field.words.includes("target") && isUnrivalled(field, field.entity.fields);
  const isCategory = isText(field) && !isKey(field) && !isDated(field) && headOf(field.words) === field.words.at(-1);
  return (
    isCategory &&
    isUnrivalled(
      field,
      scope.flatMap(({ fields }) => fields),
    )
  );
}

/** The shorter names of a number: "rate" for `rate_per_word`, "pages" for `page_count`, "km" for `distance_km`. */
function shortNames(field: Field): string[] {
  const { words } = field;
  if (!isQuantity(field)) return [];
  if (words.includes("per")) return [words.slice(0, words.indexOf("per")).join(" ")];
  if (/^(?:quantity|qty)$/.test(words.join(" "))) return ["unit"];
  if (words.at(-1) === "count") return [words.slice(0, -1).join(" ")];
  return words[0] === "num" ? [words.slice(1).join(" ")] : words.slice(-1).filter((last) => unitNamed(last));
}

function isUnrivalled(named: Entity | Field, all: readonly (Entity | Field)[]): boolean {
  const head = headOf(named.words);
  const isShared = all.some((other) => other !== named && head !== undefined && other.words.includes(head));
  return !isShared && !named.words.some((word) => CHANGES_MEANING.has(word));
}

const headOf = (parts: readonly string[]): string | undefined =>
  parts.findLast((part) => !OPTIONAL_PARTS.has(part) && !isStopWord(part));

/** Finds names in a list that share a word: "first and last name", "billing city and country". */
function elidedMentionsOf<T>(words: readonly string[], tokens: readonly Token[], name: Name, value: T): Mention<T>[] {
  return words.flatMap((word, start) => {
    const and = [1, 3, 4].find(
      (offset) => tokens[start + offset]?.word === "and" && (offset === 1 || !words[start + 1]),
    );
    const completed = [
      ...(and && !isStopWord(words[start + and + 1] ?? "") ? [[word, words[start + and + 2] ?? ""]] : []),
      ...(words[start - 1] === "and" ? [[words[start - 3] ?? "", word]] : []),
    ];
    const isName = (both: string[]): boolean =>
      name.parts.slice(-2).join() === both.join() && (costOf(both, name) ?? NO_MATCH) <= 0.1;
    return completed.some(isName) ? [{ start, end: start + 1, value, cost: 0.05 }] : [];
  });
}

/** Finds these phrases in the question word for word, in the singular or the plural. */
export function findPhrases<T>(
  tokens: readonly Token[],
  phrases: readonly string[] | undefined,
  value: T,
  cost = 0,
): Mention<T>[] {
  return (phrases ?? []).map(partsOf).flatMap((parts) =>
    tokens.flatMap((_, start) => {
      const end = start + parts.length;
      const isSaid = parts.length > 0 && wordsOf(tokens.slice(start, end)).join() === parts.join();
      return isSaid ? [{ start, end, value, cost }] : [];
    }),
  );
}

/** The names that a description gives: "units on hand, as counted" gives "units on hand", "hand" and "units". */
function namesIn(description: string | undefined, context: readonly string[]): string[] {
  const parts = partsOf(description?.split(QUALIFIER)[0] ?? "");
  if (parts.length > MAX_NAME_TOKENS) return [];
  const preposition = parts.findIndex((part) => wordClass(part) === "preposition");
  return [...parts.map((_, start) => parts.slice(start)), parts.slice(0, Math.max(preposition, 0))]
    .filter(([first]) => first !== undefined && !isStopWord(first))
    .filter((name) => !name.every((part) => context.includes(part)))
    .map((name) => name.join(" "));
}

/** Splits a name that was written as one word, such as `pettype` or `lname`, by the words of the question. */
function splitCompound(part: string, known: ReadonlySet<string>): string[] {
  if (known.has(part)) return [part];
  const opens = (piece: string): boolean => [...known].some((word) => word.startsWith(piece));
  for (let at = 1; at <= part.length - 2; at++) {
    const [head, tail] = [part.slice(0, at), part.slice(at)];
    if (known.has(tail) && (tail === "name" || tail === "id" || opens(head))) return [head, tail];
    if (known.has(head) && at >= 3 && (OPTIONAL_PARTS.has(tail) || tail === "id")) return [head, tail];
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

/** The cost of matching these words to a name. Undefined if adding more words could not make them match. */
function costOf(words: readonly string[], { parts, context, isUnrivalled }: Name): number | undefined {
  if (words.includes("")) return undefined;
  if (words.length + parts.length > 2 && words.join("") === parts.join("")) return 0;
  if (words.length === 2 && root(words[0] as string) + words[1] === parts[0]) return 0.2;
  const left = [...parts];
  let [cost, isDistinctive, dangles] = [0, false, false];
  for (const [index, word] of words.entries()) {
    const mayBeInitial = words.length > 1 && index === 0 && (INITIALED.has(word) || context.includes(word));
    const meansId = word === "number" && index > 0;
    const distances = left.map((part) => (meansId && part === "id" ? 0.25 : distance(word, part, mayBeInitial)));
    const least = Math.min(...distances);
    dangles = least === NO_MATCH;
    if (!dangles) {
      left.splice(distances.indexOf(least), 1);
      cost += least;
      isDistinctive ||=
        !isStopWord(word) && (word === "date" || word === "id" || !context.some((part) => distance(word, part) < 0.5));
    } else if (index > 0 && (word === "of" || word === "the" || word === "in")) cost += 0.05;
    else {
      const mayGoOn = parts.join("").startsWith(words.map(root).join("")) || parts.includes(word[0] ?? "");
      return mayGoOn ? NO_MATCH : undefined;
    }
  }
  if (dangles || (!isDistinctive && left.length > 0) || words.every(isStopWord)) return NO_MATCH;
  // "Number of cards" counts them, and is not their `card_number`.
  const namesMore = parts.some((part) => words.slice(1).includes(part) && !isImplied(part, context));
  const counts = (words[0] === "number" || words[0] === "count") && !namesMore;
  const head = headOf(parts);
  const isHeadless = head !== undefined && left.includes(head) && !isImplied(head, context);
  const most = isUnrivalled && head !== undefined && words.includes(head) ? 0.2 : 1;
  const isUnit = (part: string): boolean => part === parts.at(-1) && part !== "day" && unitNamed(part) !== undefined;
  const omitted = left.reduce((sum, part) => sum + Math.min(isUnit(part) ? 0.1 : most, omission(part, context)), 0);
  return cost + omitted + (counts ? 0.9 : 0) + (isHeadless ? 0.5 : 0);
}

function distance(word: string, part: string, mayBeInitial = false): number {
  if (word === part) return 0;
  // A bare verb is a command, so it must not match a column named by its "-ing" form.
  if (isStopWord(word) || part === `${word}ing`) return NO_MATCH;
  if (areSynonyms(word, part) || abbreviates(part, word) || root(word) === root(part)) return 0.25;
  return mayBeInitial && part === word[0] ? 0.1 : NO_MATCH;
}

function isImplied(part: string, context: readonly string[]): boolean {
  return context.some((word) => word === part || abbreviates(part, word));
}

function omission(part: string, context: readonly string[]): number {
  if (isImplied(part, context)) return 0.05;
  if (isStopWord(part) && part.length > 1) return context.length > 0 ? 0.05 : 0.6;
  if (context.some((word) => word.startsWith(part)) || context.map((word) => word[0]).join("") === part) return 0.2;
  return OPTIONAL_PARTS.has(part) ? 0.25 : 0.5;
}
