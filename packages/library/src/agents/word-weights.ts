import { isStopWord, splitWords, stem, wordClass } from "@weir/search";

/** The stems of a text, each with its weight. The squares add up to 1. */
export type WordWeights = ReadonlyMap<string, number>;

/** Beside stop words, these only frame a question. */
const FRAMING: ReadonlySet<string> = new Set("may might must shall long often get tell".split(" "));

const stemsOf = (text: string): string[] => splitWords(text).map(stem);

const isTopic = (word: string): boolean => wordClass(word) === "negation" || !(isStopWord(word) || FRAMING.has(word));

/** The stems that say what a text is about, each once. */
export const topicsOf = (text: string): string[] => [...new Set(splitWords(text).filter(isTopic).map(stem))];

/** TF-IDF: weighs the words of any text by how few of these documents hold them. */
export function weigherOver(documents: readonly string[]): (text: string) => WordWeights {
  const holders = new Map<string, number>();
  for (const document of documents) {
    for (const term of new Set(stemsOf(document))) holders.set(term, (holders.get(term) ?? 0) + 1);
  }
  return (text) => {
    const counts = new Map<string, number>();
    for (const term of stemsOf(text)) counts.set(term, (counts.get(term) ?? 0) + 1);
    const weights = [...counts].map(([term, count]) => {
      const rarity = Math.log((documents.length + 1) / (holders.get(term) ?? 1));
      return [term, (1 + Math.log(count)) * rarity] as const;
    });
    const length = Math.sqrt(weights.reduce((total, [, weight]) => total + weight ** 2, 0)) || 1;
    return new Map(weights.map(([term, weight]) => [term, weight / length]));
  };
}

/** The cosine similarity, from 0 to 1. Pass the shorter text first. */
export function similarity(a: WordWeights, b: WordWeights): number {
  let total = 0;
  for (const [term, weight] of a) total += weight * (b.get(term) ?? 0);
  return total;
}
