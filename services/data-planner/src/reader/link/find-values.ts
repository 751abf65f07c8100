import { type Token, wordClass } from "@weir/search";
import { keyOf } from "../../values/words.ts";
import type { Value } from "../reading.ts";
import { type Field, isDated, isLabel, isPeople, isText } from "../schema.ts";
import { covers, type Mention } from "./mention.ts";
import { isMisspelling } from "./word-forms.ts";

/** The stored values of a column that a phrase matches. */
export interface Held {
  readonly field: Field;
  readonly values: readonly Value[];
  /** A note for the asker on how the phrase was interpreted, if it is not the value itself. */
  readonly note?: string;
}

/** Asks a source for the values of a column that the catalog has only a sample of. */
export interface ValueFinder {
  /** The stored values that equal these phrases, ignoring case and plurals, keyed by `keyOf(phrase)`. */
  spelled(field: Field, phrases: readonly string[]): Promise<ReadonlyMap<string, readonly string[]>>;
  /** The values that have every word of the phrase. */
  containing(field: Field, phrase: string): Promise<readonly string[]>;
}

export interface ValueSearch {
  readonly question: string;
  readonly tokens: readonly Token[];
  readonly names: readonly Mention<unknown>[];
  /** The likeliest first. */
  readonly fields: readonly Field[];
  /** Whether a token already has a meaning. A phrase made only of such tokens is not looked up. */
  isExplained(index: number): boolean;
  readonly finder: ValueFinder;
}

interface Phrase extends Mention<string> {
  /** True if the phrase is quoted or capitalized. */
  readonly isName: boolean;
  readonly isNew: boolean;
  /** True if the phrase ends in punctuation, which matches only a value that has it too. */
  readonly endsInMark?: boolean;
}

const MAX_VALUE_TOKENS = 10;
const MAX_PHRASES = 200;
const MAX_COLUMNS_ASKED = 60;
const MAX_PARTIAL_PHRASES = 3;
const MAX_PARTIAL_VALUES = 20;
/** A column with longer values holds prose, which nobody quotes whole. */
const MAX_MEAN_LENGTH = 120;

const SEXES: Readonly<Record<string, string[]>> = { f: ["female", "woman", "girl"], m: ["male", "man", "boy"] };
const COUNTRIES = new Intl.DisplayNames("en", { type: "region" });

/** The words for a code of a sex or a country. These codings are common enough to need no entry in the catalog. */
function wordsForCode({ column: { name } }: Field, code: string): string[] {
  if (/sex|gender/i.test(name) && /^[fm]$/i.test(code)) return SEXES[code.toLowerCase()] ?? [];
  return /country/i.test(name) && /^[A-Z]{2}$/.test(code) ? [COUNTRIES.of(code) ?? code] : [];
}

/** Finds the spans of the question that match stored values: exactly if possible, and otherwise misspelt or in part. */
export async function findValues(search: ValueSearch): Promise<Mention<Held>[]> {
  const phrases = phrasesOf(search);
  const fields = search.fields.filter((field) => (isText(field) && !isDated(field)) || spellingsOf(field).size > 0);
  const texts = [...new Set(phrases.filter(({ isNew }) => isNew).map(({ value }) => value))].slice(0, MAX_PHRASES);
  const asked = texts.length > 0 ? fields.filter(isSampled).slice(0, MAX_COLUMNS_ASKED) : [];
  const answers = await Promise.all(asked.map((field) => search.finder.spelled(field, texts)));
  const whole = phrases.flatMap((phrase) => {
    const key = keyOf(phrase.value);
    return fields.flatMap((field) => {
      const found = [...(spellingsOf(field).get(key) ?? []), ...(answers[asked.indexOf(field)]?.get(key) ?? [])];
      return found.length > 0 ? spelledBy(phrase, field, found) : [];
    });
  });
  const isLoose = (index: number): boolean =>
    !search.isExplained(index) &&
    !search.names.some((name) => covers(name, index) && !/^\p{Lu}/u.test(search.tokens[index]?.text ?? "")) &&
    !whole.some((each) => covers(each, index));
  const isNamePart = (index: number): boolean => isLoose(index) && /^\p{Lu}/u.test(search.tokens[index]?.text ?? "");
  const isRunOf = (belongs: typeof isLoose, { start, end }: Phrase): boolean =>
    search.tokens.slice(start, end).every((_, at) => belongs(start + at)) && !belongs(start - 1) && !belongs(end);
  const loose = phrases.filter((phrase) => isRunOf(isLoose, phrase) || isRunOf(isNamePart, phrase));
  const misspelt = phrases
    .filter(({ isName, start, end }) => isName && (isLoose(start) || isLoose(end - 1)))
    .flatMap((phrase) => fields.flatMap((field) => misspellings(phrase, field)));
  const named = fields.filter(
    (field) => isText(field) && !field.column.sensitive && (isLabel(field) || field.column.profile?.complete),
  );
  const partial = loose
    .filter(({ value }) => /\p{L}{3}/u.test(value))
    .slice(0, MAX_PARTIAL_PHRASES)
    .flatMap((phrase) => named.map((field) => partlyHeld(phrase, field, search.finder)));
  return [...whole, ...misspelt, ...(await Promise.all(partial)).flat()];
}

function isSampled({ column: { type, profile, sensitive } }: Field): boolean {
  return type === "text" && !sensitive && !profile?.complete && (profile?.meanLength ?? 0) <= MAX_MEAN_LENGTH;
}

/**
 * The values that a phrase spells. Case is ignored, but an exact spelling wins, since "A-" and "A" are different
 * values.
 */
function spelledBy(
  { start, end, guesses, value: text, endsInMark, isNew }: Phrase,
  field: Field,
  found: readonly Value[],
): Mention<Held>[] {
  const exact = found.filter((value) => String(value).trim().toLowerCase() === text.toLowerCase());
  const values = [...new Set(exact.length > 0 ? exact : found)];
  if (exact.length === 0 && endsInMark) return [];
  // A word that already has a meaning matches a name only if it is typed exactly like it.
  if (!isNew && isLabel(field) && end === start + 1 && !values.includes(text)) return [];
  return [{ start, end, guesses: exact.length > 0 ? guesses : [...guesses, "inflected"], value: { field, values } }];
}

function misspellings({ start, end, value: text }: Phrase, field: Field): Mention<Held>[] {
  return (field.column.profile?.values ?? []).flatMap(({ value }) => {
    if (typeof value !== "string" || !isMisspelling(text, value)) return [];
    const note = `No row holds "${text}", so it was read as "${value}".`;
    return [{ start, end, guesses: ["misspelt"], value: { field, values: [value], note } }];
  });
}

/**
 * Finds partial matches: "Ada" is Ada Ng if no other name contains it, and "nurses" are all whose title has that word.
 */
async function partlyHeld(
  { start, end, value: text, isName }: Phrase,
  field: Field,
  finder: ValueFinder,
): Promise<Mention<Held>[]> {
  const found = await finder.containing(field, text);
  const isAtEnd = (key: string): boolean =>
    key.endsWith(keyOf(text)) || (isLabel(field) && key.startsWith(keyOf(text)));
  const values = isName ? found : found.filter((value) => isAtEnd(keyOf(value)));
  if (values.length === 0 || values.length > MAX_PARTIAL_VALUES || values.length < found.length) return [];
  const meanings = isLabel(field) && isPeople(field.entity) ? values.map((value) => [value]) : [values];
  const isOneName = isLabel(field) && values.length === 1 && (isName || keyOf(values[0] ?? "").startsWith(keyOf(text)));
  return meanings.map((some) => {
    const note = `"${text}" was read as ${some.map((value) => `"${value}"`).join(" or ")}.`;
    return { start, end, guesses: [isOneName ? "partialName" : "partialValue"], value: { field, values: some, note } };
  });
}

const spellings = new WeakMap<Field, ReadonlyMap<string, readonly Value[]>>();

/** The catalog's values of a column, by `keyOf` each text, meaning and synonym that stands for them. */
function spellingsOf(field: Field): ReadonlyMap<string, readonly Value[]> {
  const known = spellings.get(field);
  if (known) return known;
  const found = new Map<string, Value[]>();
  for (const { value, meaning, synonyms = [] } of field.column.profile?.values ?? []) {
    const own = typeof value === "string" && !isDated(field) ? value : [];
    for (const key of [own, meaning ?? [], synonyms, wordsForCode(field, String(value))].flat().map(keyOf))
      found.set(key, [...(found.get(key) ?? []), value]);
  }
  spellings.set(field, found);
  return found;
}

function phrasesOf({ question, tokens, isExplained }: ValueSearch): Phrase[] {
  const isMark = ({ kind }: Token): boolean => kind === "punctuation" || kind === "possessive";
  return tokens.flatMap((first, start): Phrase[] => {
    if (first.kind === "quote")
      return [{ start, end: start + 1, value: first.value?.trim() ?? "", guesses: [], isNew: true, isName: true }];
    if (isMark(first)) return [];
    return tokens.slice(start, start + MAX_VALUE_TOKENS).flatMap((last, offset, rest) => {
      const span = rest.slice(0, offset + 1);
      const value = question.slice(first.start, last.end);
      const isName = /^\p{Lu}/u.test(value) && value !== "I" && (start > 0 || !isExplained(0));
      const isGrammar =
        !/\w[-_]\w/.test(value) && span.every((token) => isMark(token) || wordClass(token.word) !== undefined);
      if (span.some(({ kind }) => kind === "quote") || (isGrammar && !isName) || last.word === "?") return [];
      const isNew = isName || span.some((_, index) => !isExplained(start + index));
      const guesses = isNew ? [] : (["commonWord"] as const);
      return [{ start, end: start + offset + 1, value, guesses, isNew, isName, endsInMark: isMark(last) }];
    });
  });
}
