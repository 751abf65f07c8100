import type { PassageWords } from "./passage-words.ts";
import { addTo, dot, highest, normalize } from "./vector-math.ts";

/** How many candidates come from BM25, and how many from the vector index. */
const CANDIDATES = 100;
/** The query's vector is moved towards this many of the best passages (Rocchio's relevance feedback). */
const FEEDBACK_PASSAGES = 3;

export interface RankingWeights {
  /** The weight of BM25 against the embedding model, from 0 to 1. */
  readonly words: number;
  /** The weight of the best passages' mean vector, where the query's own has 1. */
  readonly feedback: number;
  /** Scales a document's further passages, so that one document does not fill the results. */
  readonly repeat: number;
}

/** `bench/document-ranking.ts` cross-validates these. */
const DEFAULT_WEIGHTS: RankingWeights = { words: 0.4, feedback: 1, repeat: 0.85 };

/** The vectors of a query and of the passages, which are known by their positions. */
export interface SemanticSearch {
  readonly query: Float32Array;
  /** Allowed passages whose vectors are near the query's. */
  nearest(limit: number): Promise<readonly number[]>;
  vectorsOf(positions: readonly number[]): Promise<readonly Float32Array[]>;
}

export interface PassageSearch {
  readonly query: string;
  readonly count: number;
  readonly words: PassageWords;
  /** Absent where there is no embedding model. */
  readonly semantic?: SemanticSearch;
  /** 1 for each passage that may be found. The others have no part in the ranking. */
  readonly allowed?: Uint8Array;
  readonly weights?: RankingWeights;
  documentOf?(position: number): string;
}

export interface PassageHit {
  readonly position: number;
  /** From 0 to 1. The best hit's says how well it matches, and the others' are in proportion. */
  readonly score: number;
  readonly sharesWords: boolean;
  readonly cosine?: number;
}

/** The best passages for a query, by its words and by its meaning. */
export async function searchPassages(search: PassageSearch): Promise<PassageHit[]> {
  const { query, count, words, semantic, allowed, documentOf, weights = DEFAULT_WEIGHTS } = search;
  const { scores, fullMatch } = words.score(query, allowed);
  const limit = Math.max(CANDIDATES, count);
  const byWords = highest(scores, limit).filter((position) => (scores[position] as number) > 0);
  const positions = [...new Set([...byWords, ...((await semantic?.nearest(limit)) ?? [])])];
  // Scaled by the best score alone, a match of one rare word would count as a full match.
  const wordScores = ofBest(
    positions.map((position) => scores[position] as number),
    fullMatch,
  );
  const vectors = await semantic?.vectorsOf(positions);
  const cosines = semantic && vectors?.map((vector) => dot(vector, semantic.query));
  const ranks = Float64Array.from(
    semantic && vectors ? blend(wordScores, vectors, semantic.query, weights) : wordScores,
  );
  if (documentOf) discountRepeats(ranks, positions.map(documentOf), weights.repeat);

  const order = highest(ranks, count);
  const [best = 0] = order;
  const coverage = wordScores[best] ?? 0;
  const quality = cosines ? (coverage + Math.max(0, cosines[best] ?? 0)) / 2 : coverage;
  return order.map((at) => ({
    position: positions[at] as number,
    score: (quality * (ranks[at] as number)) / (ranks[best] || 1),
    sharesWords: (wordScores[at] as number) > 0,
    cosine: cosines?.[at],
  }));
}

function blend(
  byWords: readonly number[],
  vectors: readonly Float32Array[],
  query: Float32Array,
  weights: RankingWeights,
): number[] {
  const scoresFor = (wanted: Float32Array): number[] =>
    ofBest(vectors.map((vector) => Math.max(0, dot(vector, wanted)))).map(
      (byMeaning, at) => weights.words * (byWords[at] as number) + (1 - weights.words) * byMeaning,
    );
  const first = scoresFor(query);
  // With few passages, the top three are too often irrelevant to give useful feedback.
  if (vectors.length < CANDIDATES) return first;
  const moved = query.slice();
  for (const at of highest(Float64Array.from(first), FEEDBACK_PASSAGES))
    addTo(moved, vectors[at] as Float32Array, weights.feedback / FEEDBACK_PASSAGES);
  return scoresFor(normalize(moved));
}

function discountRepeats(ranks: Float64Array, documents: readonly string[], factor: number): void {
  const seen = new Set<string | undefined>();
  for (const at of highest(ranks, ranks.length)) {
    if (seen.has(documents[at])) (ranks[at] as number) *= factor;
    seen.add(documents[at]);
  }
}

/** Each score as a share of the best, or of `least` if that is more. */
function ofBest(scores: readonly number[], least = 0): number[] {
  const best = scores.reduce((most, score) => Math.max(most, score), least) || 1;
  return scores.map((score) => score / best);
}
