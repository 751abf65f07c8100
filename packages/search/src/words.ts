import { stemmer } from "stemmer";

const STOP_WORDS: ReadonlySet<string> = new Set(
  `a about all also am an and any are as at be been being both but by can could d did do does each for from had has have
  he her his how i if in into is it its just ll m many me more most much my no not of on or our please re s she should so
  some such t than that the their them then there these they this those to us ve was we were what when where which who
  whom whose why will with would you your`.split(/\s+/),
);

/** Between "order" and "ID", and between "HTTP" and "Server", but not inside "URLs". */
const CASE_CHANGE = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/gu;
const LATIN_ACCENT = /(?<=\p{Script=Latin})\p{M}+/gu;
/** Chinese and Japanese leave no spaces, so each of their characters counts as a word. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}])+|\p{N}+/gu;

/** @example splitWords("caféOrderID_v2") // ["cafe", "order", "id", "v", "2"] */
export function splitWords(text: string): string[] {
  const plain = text.normalize("NFKD").replace(LATIN_ACCENT, "").normalize("NFC");
  return plain.replace(CASE_CHANGE, " ").toLowerCase().match(WORD) ?? [];
}

/** Whether a lower-case English word says nothing about a topic. */
export function isStopWord(word: string): boolean {
  return STOP_WORDS.has(word);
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
