import type { Sketched } from "@weir/store";
import type { DocumentVectors, Profiles } from "./profiles.ts";
import { addTo, highest, nearest, scoresOf } from "./vector-math.ts";

/** A single past request adds to the score once its cosine with the query exceeds this. */
export const NEAR_USE_COSINE = 0.5;
/**
 * Its weight grows from `least` by up to `more` with the number of past requests, whose mean then hides it. Half of
 * that growth is reached at `halfAt`.
 */
const NEAR_USE_WEIGHT = { least: 0.25, more: 1.1, halfAt: 50 };
/** Past requests are compared one by one only for this many of the best documents. */
const NEAR_USE_CANDIDATES = 16;
/** The share of the gap to the best matched part that is added to a weakly matched part's scores. */
const PART_LIFT = 0.5;

interface Candidate {
  /** Its position among the profiles and the word scores. */
  readonly at: number;
  readonly meaning: DocumentVectors | undefined;
}

/** The whole of a query, or one thing that it asks. */
export interface Part {
  readonly vector: Float32Array | undefined;
  readonly querySketch: Sketched | undefined;
  readonly wordScores: Float64Array;
}

/**
 * The positions of the documents that pass the filter and are among the `size` best for some part, by approximate
 * score.
 */
export function shortlist(
  passes: readonly boolean[],
  parts: readonly Part[],
  profiles: Profiles,
  size: number,
): number[] {
  const barred = scoresOf(passes, (passed) => (passed ? 0 : Number.NEGATIVE_INFINITY));
  const best = parts.flatMap(({ querySketch, wordScores }) => {
    const scores = querySketch ? profiles.roughScores(querySketch) : new Float64Array(passes.length);
    return highest(addTo(addTo(scores, wordScores), barred), size);
  });
  return [...new Set(best)].sort((a, b) => a - b);
}

export function scorePart(candidates: readonly Candidate[], part: Part, profiles: Profiles): Float64Array {
  const { vector, querySketch, wordScores } = part;
  const scores = scoresOf(
    candidates,
    ({ at }) => (wordScores[at] as number) + (querySketch ? profiles.score(querySketch, at) : 0),
  );
  if (vector === undefined) return scores;
  for (const i of highest(scores, NEAR_USE_CANDIDATES)) {
    const uses = candidates[i]?.meaning?.uses ?? [];
    const { least, more, halfAt } = NEAR_USE_WEIGHT;
    const weight = least + (more * uses.length) / (uses.length + halfAt);
    scores[i] = (scores[i] as number) + weight * Math.max(0, nearest(vector, uses).cosine - NEAR_USE_COSINE);
  }
  return scores;
}

/** The mean of a document's score for the whole query, which comes first, and for its best part. */
export function fuseParts(parts: readonly Float64Array[]): Float64Array {
  const [whole = new Float64Array()] = parts;
  const tops = parts.map((scores) => scores.reduce((a, b) => Math.max(a, b), 0));
  const lifts = tops.map((top) => PART_LIFT * (Math.max(...tops) - top));
  return whole.map((score, at) => {
    let best = score;
    for (let i = 0; i < parts.length; i++) {
      const part = (parts[i] as Float64Array)[at] as number;
      // A document that does not match a part at all gets none of that part's lift.
      if (part > 0) best = Math.max(best, part + (lifts[i] as number));
    }
    return (score + best) / 2;
  });
}
