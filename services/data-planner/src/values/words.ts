import { Recent } from "@weir/core";
import { splitWords, type Token, tokenize, type WordClass, wordClass } from "@weir/search";
import { singular, wordSet } from "../reader/link/word-forms.ts";

const FRAMING: readonly WordClass[] = [
  "article",
  "demonstrative",
  "person",
  "auxiliary",
  "modal",
  "preposition",
  "courtesy",
  "request",
];
/** Filler words of search requests, beyond the word classes in `FRAMING`. */
const SEARCHING = wordSet(`
  and which what where who it its any all some hi hello thanks wants looking seek seeking search searching interested
  available currently based`);

/** Whether a word frames a request and restricts nothing. Negations, comparisons, counts and "or" do restrict. */
function isFiller(word: string): boolean {
  return SEARCHING.has(word) || (word !== "than" && FRAMING.some((name) => name === wordClass(word)));
}

export interface Word {
  /** In lower case, and singular. */
  readonly text: string;
  readonly filler: boolean;
  /** Where it stands in the text. */
  readonly from: number;
  readonly to: number;
}

export function wordsIn(text: string, offset = 0): Word[] {
  return tokenize(text).flatMap((token) => {
    const { kind, word, value = "", start, end } = token;
    if (kind === "quote") return wordsIn(value, offset + start + 1);
    return isWord(token)
      ? [{ text: singular(word), filler: isFiller(word), from: offset + start, to: offset + end }]
      : [];
  });
}

/** Comparison signs count as words, so that no interpretation can ignore them. */
function isWord({ kind, text }: Token): boolean {
  return kind === "symbol" ? /[<>=]/.test(text) : kind !== "punctuation" && kind !== "possessive";
}

/** The size of the caches of tokenized text. The same phrases and catalog names are tokenized many times. */
const MAX_CACHED_TEXTS = 4096;
const MAX_CACHED_LENGTH = 200;

function cached<T>(compute: (text: string) => T): (text: string) => T {
  const known = new Recent<T>(MAX_CACHED_TEXTS);
  return (text) => (text.length > MAX_CACHED_LENGTH ? compute(text) : known.get(text, () => compute(text)));
}

/** Equal for two spellings of one value: "Data Scientists" and "data scientist". */
export const keyOf: (text: string) => string = cached(
  (text) =>
    wordsIn(text)
      .map((word) => word.text)
      .join(" ") || text,
);

const contentWordsOf = cached((text): readonly string[] =>
  splitWords(text)
    .filter((word) => !isFiller(word))
    .map(singular),
);

/** The words of names and descriptions, in the form that `wordsIn` gives. */
export function vocabulary(...texts: readonly (string | undefined)[]): string[] {
  return texts.flatMap((text) => contentWordsOf(text ?? ""));
}

export function includesAll(words: readonly string[], wanted: readonly string[]): boolean {
  return wanted.length > 0 && wanted.every((word) => words.includes(word));
}
