import { stemmer } from "stemmer";
import { isStopWord } from "./english/function-words.ts";

/** Between "order" and "ID", and between "HTTP" and "Server", but not inside "URLs". */
const CASE_CHANGE = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/gu;
const LATIN_ACCENT = /(?<=\p{Script=Latin})\p{M}+/gu;
/** Chinese and Japanese leave no spaces, so each of their characters counts as a word. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}])+|\p{N}+/gu;

export function foldAccents(text: string): string {
  return text.normalize("NFKD").replace(LATIN_ACCENT, "").normalize("NFC");
}

/**
 * The parts of a name or a text, for an index. To read a sentence, use `tokenize`.
 *
 * @example splitWords("caféOrderID_v2") // ["cafe", "order", "id", "v", "2"]
 */
export function splitWords(text: string): string[] {
  return foldAccents(text).replace(CASE_CHANGE, " ").toLowerCase().match(WORD) ?? [];
}

/** Porter's stem of a lower-case word: "cities" and "city" have the same. */
export function stem(word: string): string {
  return stemmer(word);
}

export function contentWords(text: string): string[] {
  return splitWords(text).filter((word) => !isStopWord(word));
}

/** What a text is indexed and searched by. */
export function terms(text: string): string[] {
  return contentWords(text).map(stem);
}

/** The cosine of two sets of terms. */
export function overlap(a: readonly string[], b: readonly string[]): number {
  const [left, right] = [new Set(a), new Set(b)];
  let shared = 0;
  for (const term of left) if (right.has(term)) shared++;
  return shared / Math.max(1, Math.sqrt(left.size * right.size));
}
