const MAX_WORDS_SHOWN = 6;
const NEAR_COSINE = 0.15;

/** A reason that lists these words, or no reason if the list is empty. */
export function listWords(lead: string, words: readonly string[]): string[] {
  return words.length === 0 ? [] : [`${lead} ${words.slice(0, MAX_WORDS_SHOWN).join(", ")}`];
}

/** A past request is someone else's text, so a hit never quotes it. */
export function likePastRequest(cosine: number): string {
  return `served a request like this one (${cosine.toFixed(2)})`;
}

export function nearInMeaning(cosine: number): string {
  return `${cosine < NEAR_COSINE ? "is a distant guess" : "is near in meaning"} (${cosine.toFixed(2)})`;
}
