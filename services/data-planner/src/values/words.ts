import { splitWords } from "@weir/search";
import { singular, wordSet } from "../reader/link/word-forms.ts";

/** Words that frame a request and restrict nothing. Negations, comparisons, counts and "or" are not among them. */
const FILLER = wordSet(`
  a an the of in on at to for from by with and as is are am be been was were do does did have has had there that this
  these those which what where who i m me my we us our you it its s d ll would could can please hi hello thanks want
  wants like need look looking seek seeking search searching find show list give get tell see any all some interested
  available currently based`);

export interface Word {
  /** In lower case, and singular. */
  readonly text: string;
  readonly filler: boolean;
  /** Where it stands in the text. */
  readonly from: number;
  readonly to: number;
}

export function wordsIn(text: string): Word[] {
  // Signs of comparison count as words, so that no reading can pass over them.
  return [...text.matchAll(/[\p{L}\p{M}\p{N}]+[+#]*|[<>=]+/gu)].map(({ 0: word, index }) => {
    const plain = word
      .normalize("NFKD")
      .replace(/(?<=\p{Script=Latin})\p{M}+/gu, "")
      .toLowerCase();
    return { text: singular(plain), filler: FILLER.has(plain), from: index, to: index + word.length };
  });
}

/** Equal for two spellings of one value: "Data Scientists" and "data scientist". */
export function keyOf(text: string): string {
  return (
    wordsIn(text)
      .map((word) => word.text)
      .join(" ") || text
  );
}

/** The words of names and descriptions, in the form that `wordsIn` gives. */
export function vocabulary(...texts: readonly (string | undefined)[]): string[] {
  return texts
    .flatMap((text) => splitWords(text ?? ""))
    .filter((word) => !FILLER.has(word))
    .map(singular);
}

export function includesAll(words: readonly string[], wanted: readonly string[]): boolean {
  return wanted.length > 0 && wanted.every((word) => words.includes(word));
}
