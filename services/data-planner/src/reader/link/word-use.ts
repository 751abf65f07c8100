/** What a word's neighbours say about how it is used. */
import { splitWords, type Token, wordClass } from "@weir/search";
import { isParticiple, isPlural } from "./word-forms.ts";

export type Form = "singular" | "plural" | "verb";

/** Whether a token is in capitals amid lower case, like "US" or the grade "A". It is then a name, whatever it spells. */
export function isInitialism(tokens: readonly Token[], at: number): boolean {
  const text = tokens[at]?.text ?? "";
  if (text.length > 2 || !/^(?!I$|OK$)\p{Lu}+$/u.test(text)) return false;
  const sentence = tokens.slice(
    tokens.findLastIndex((token, index) => index < at && /^[.?!]$/.test(token.text)) + 1,
    at,
  );
  return sentence.some((token) => /\p{Ll}/u.test(token.text));
}

/** Whether a word stands where a verb does: after a subject such as "we", or as the "open" of "how many did Ada open?". */
export function followsSubject(tokens: readonly Token[], at: number): boolean {
  const before = tokens[at - 1]?.word ?? "";
  if (wordClass(tokens[at]?.word ?? "")) return false;
  if (/^(?:we|they|he|she|i|you|who|it)$/.test(before)) return true;
  const auxiliary = tokens.findLastIndex(({ word }, index) => index < at && /^(?:do|does|did|would)$/.test(word));
  const isNounPlace = /^(?:article|preposition|quantifier|person)$/.test(wordClass(before) ?? "") || before === "'s";
  if (auxiliary < 0 || auxiliary === at - 1 || isNounPlace || isPlural(tokens[at]?.word ?? "")) return false;
  const rest = tokens.slice(auxiliary);
  const hasVerb = rest.slice(1, at - auxiliary - 1).some(({ word }) => /^(?:we|they|he|she|i|you)$/.test(word));
  return !hasVerb && !rest.some(({ word }) => word === "have");
}

/** The form of the words from `start` to `end`. `isExact` says that they are spelled as the name that they stand for. */
export function formOf(tokens: readonly Token[], start: number, end: number, isExact: boolean): Form {
  const [first = "", last = ""] = [tokens[start]?.word, tokens[end - 1]?.word];
  const isOneVerb = end === start + 1 || /^(?:in|out|up|on|off|down|back)$/.test(tokens[start + 1]?.word ?? "");
  const isVerb =
    isParticiple(first) ||
    (!isExact && first.endsWith("ing")) ||
    followsSubject(tokens, start) ||
    takesObject(tokens, start, end);
  if (isOneVerb && isVerb) return "verb";
  return [first, last].flatMap(splitWords).some(isPlural) || /^[A-Z]{2}s$/.test(tokens[end - 1]?.text ?? "")
    ? "plural"
    : "singular";
}

/** Whether a bare word is a verb by what surrounds it, as in "which parts cost the most" or "has cost us". */
function takesObject(tokens: readonly Token[], start: number, end: number): boolean {
  const [before = "", word = ""] = [tokens[start - 1]?.word, tokens[start]?.word];
  const hasObject = /^(?:us|the (?:most|least))\b/.test(`${tokens[end]?.word} ${tokens[end + 1]?.word}`);
  return hasObject && start > 1 && !wordClass(word) && !isPlural(word) && /^(?:have|had|\w+s)$/.test(before);
}
