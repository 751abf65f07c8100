import { sum } from "@weir/core";
import { dot, highest } from "@weir/search";
import { solve } from "./choice-model.ts";
import type { SparseVector } from "./softmax-regression.ts";

/** The regression is fitted on this many of the nearest examples. Its cost is cubic in that number. */
const NEIGHBOURS = 60;
const RIDGE = 0.25;
/** This many of the nearest examples vote, each with its similarity to `VOTE_POWER`. */
const VOTERS = 12;
const VOTE_POWER = 4;
/** Added to the total of the votes, so that a few distant examples do not count as agreement. */
const VOTE_DAMPING = 0.003;

/** A request as TF-IDF weights and as an embedding, both of unit length. */
export interface Point {
  readonly features: SparseVector;
  readonly vector: Float32Array | undefined;
}

/**
 * Predicts a point's keys from the nearest examples, by a kernel ridge regression on them and by their votes.
 * `dimensions` is the number of features.
 */
export function regressLocally<Example extends Point & { readonly keys: ReadonlySet<string> }>(
  point: Point,
  examples: readonly Example[],
  dimensions: number,
): { voters: Example[]; estimates: Map<string, number>; votes: Map<string, number> } {
  const dense = new Float64Array(dimensions);
  const similarities = (one: Point, others: readonly Point[]): Float64Array => {
    dense.fill(0);
    for (const { feature, value } of one.features) dense[feature] = value;
    return Float64Array.from(others, ({ features, vector }) => {
      let byWords = 0;
      for (const { feature, value } of features) byWords += value * (dense[feature] as number);
      return vector && one.vector ? (byWords + dot(vector, one.vector)) / 2 : byWords;
    });
  };
  const all = similarities(point, examples);
  const nearest = highest(all, NEIGHBOURS).flatMap((at) => ((all[at] as number) > 0 ? (examples[at] as Example) : []));
  const closeness = similarities(point, nearest);
  const kernel = nearest.map((one, i) => similarities(one, nearest).map((value, j) => value + (i === j ? RIDGE : 0)));
  const keys = nearest.map((example) => example.keys);
  const ballots = [...closeness.slice(0, VOTERS)].map((similarity) => similarity ** VOTE_POWER);
  const shares = ballots.map((ballot) => ballot / (sum(ballots) + VOTE_DAMPING));
  return {
    voters: nearest.slice(0, VOTERS),
    estimates: tally(keys, solve(kernel, closeness)),
    votes: tally(keys.slice(0, VOTERS), shares),
  };
}

/** For each key, the total weight of the groups that contain it. Each group weighs 1 by default. */
export function tally(groups: readonly Iterable<string>[], weights: ArrayLike<number> = []): Map<string, number> {
  const totals = new Map<string, number>();
  for (const [at, group] of groups.entries())
    for (const key of group) totals.set(key, (totals.get(key) ?? 0) + (weights[at] ?? 1));
  return totals;
}
