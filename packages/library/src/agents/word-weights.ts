import { stemmer } from "stemmer";

/** The stems of a text, each with its weight. The squares add up to 1. */
export type WordWeights = ReadonlyMap<string, number>;

/** Scripts without spaces count each character as a word. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}\p{N}])+/gu;

const stemsOf = (text: string): string[] => (text.toLowerCase().match(WORD) ?? []).map((word) => stemmer(word));

/** English words that say nothing of what a text is about. */
const FUNCTION_WORDS = new Set(
  stemsOf(`a an the of in on at to for from by with about and or as if is are am be been was were do does did have has had
  can could may might must shall should will would there that this these those it its s i me my we us our you your they
  their what which who whom where when why how many much long often get please tell`),
);

/** The stems that say what a text is about, each once. */
export const topicsOf = (text: string): string[] =>
  [...new Set(stemsOf(text))].filter((stem) => !FUNCTION_WORDS.has(stem));

/** TF-IDF: weighs the words of any text by how few of these documents hold them. */
export function weigherOver(documents: readonly string[]): (text: string) => WordWeights {
  const holders = new Map<string, number>();
  for (const document of documents) {
    for (const stem of new Set(stemsOf(document))) holders.set(stem, (holders.get(stem) ?? 0) + 1);
  }
  return (text) => {
    const counts = new Map<string, number>();
    for (const stem of stemsOf(text)) counts.set(stem, (counts.get(stem) ?? 0) + 1);
    const weights = [...counts].map(([stem, count]) => {
      const rarity = Math.log((documents.length + 1) / (holders.get(stem) ?? 1));
      return [stem, (1 + Math.log(count)) * rarity] as const;
    });
    const length = Math.sqrt(weights.reduce((total, [, weight]) => total + weight ** 2, 0)) || 1;
    return new Map(weights.map(([stem, weight]) => [stem, weight / length]));
  };
}

/** The cosine, from 0 to 1. It takes as long as the first has words. */
export function likeness(a: WordWeights, b: WordWeights): number {
  let total = 0;
  for (const [stem, weight] of a) total += weight * (b.get(stem) ?? 0);
  return total;
}
