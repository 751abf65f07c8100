import { isStopWord, splitWords } from "@weir/search";
import { findMentions, type Mention } from "./mentions.ts";

/** How English marks a request as leaning on the one before it. */
const OPENER = /^\s*(?:(?:and|but|now|also|only|just|same|again|instead|then|what about|how about|make it)\b[\s,]*)+/i;
const BACK_REFERENCE = /\b(?:ones|instead|the same|those|again)\b/i;
const FILLER: ReadonlySet<string> = new Set("now only same again instead make use thing one time".split(" "));

export function isFollowUp(request: string): boolean {
  return OPENER.test(request) || BACK_REFERENCE.test(request);
}

/**
 * One request that says what two said in turn. A change that holds nothing but values replaces those of their kind,
 * and any other is added.
 *
 * @example amendRequest("Greet Ada in French", "now in German"); // "Greet Ada in German"
 */
export function amendRequest(previous: string, change: string): string {
  // A leading word keeps a name from being taken for the capital that starts a sentence.
  const said = `so ${change.replace(OPENER, "")}`;
  const isFiller = (word: string): boolean => FILLER.has(word) || isStopWord(word);
  const fresh = findMentions(said, isFiller);
  const old = findMentions(previous, () => true);
  const swaps = fresh.map((mention) => ({ mention, target: counterpart(mention, old) }));
  const targets = new Set(swaps.map(({ target }) => target));
  const isRepeat = fresh.length === 0 && splitWords(said).every(isFiller);
  if (isRepeat) return previous;
  if (
    fresh.length === 0 ||
    targets.has(undefined) ||
    targets.size < swaps.length ||
    /\b(?:not|no|also|too)\b/i.test(change)
  ) {
    return `${previous.trim().replace(/[.?!]$/, "")}, ${change.trim()}`;
  }
  const pieces = old.map((target, i) => {
    const { mention } = swaps.find((swap) => swap.target === target) ?? {};
    const text = mention ? said.slice(mention.start, mention.end) : previous.slice(target.start, target.end);
    return text + previous.slice(target.end, old[i + 1]?.start);
  });
  return previous.slice(0, old[0]?.start) + pieces.join("");
}

/** The earlier value of the same kind: the one after the same word, or else the only one. */
function counterpart(mention: Mention, old: readonly Mention[]): Mention | undefined {
  const alike = old.filter(({ kind }) => kind === mention.kind);
  const introduced = alike.filter(({ before }) => before[0] === mention.before[0]);
  return [introduced, alike].find((found) => found.length === 1)?.[0];
}
