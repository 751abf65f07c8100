import { inner, solve } from "./choice-model.ts";

/** Named amounts, such as 1 for each agent of a plan. One that is left out is 0. */
export type Outcome = Iterable<readonly [key: string, amount: number]>;

/**
 * Fits a kernel ridge regression that predicts each amount's deviation from its mean. Its cost is cubic in the number
 * of examples.
 */
export function fitRidge<Case>(
  examples: readonly (readonly [Case, Outcome])[],
  similarity: (a: Case, b: Case) => number,
  ridge: number,
): (given: Case) => (key: string) => number {
  const similaritiesTo = (given: Case): Float64Array =>
    Float64Array.from(examples, ([other]) => similarity(other, given));
  const kernel = examples.map(([one], i) => similaritiesTo(one).map((value, j) => value + (i === j ? ridge : 0)));
  const inverse = solve(
    kernel,
    kernel.map((row, i) => row.map((_, j) => Number(i === j))),
  );
  const outcomes = examples.map(([, outcome]) => [...outcome]);
  const combine = (weights: readonly number[]): ((key: string) => number) => {
    const sums = new Map<string, number>();
    for (const [i, weight] of weights.entries()) {
      for (const [key, amount] of outcomes[i] ?? []) sums.set(key, (sums.get(key) ?? 0) + weight * amount);
    }
    return (key) => sums.get(key) ?? 0;
  };
  return (given) => {
    const similarities = similaritiesTo(given);
    const weights = inverse.map((row) => inner(row, similarities));
    const mean = weights.reduce((sum, weight) => sum + weight, 0) / weights.length;
    return combine(weights.map((weight) => weight - mean));
  };
}

export const eachOnce = (keys: Iterable<string>): Outcome => [...new Set(keys)].map((key) => [key, 1]);
