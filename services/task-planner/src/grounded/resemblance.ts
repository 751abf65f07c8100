import { dot } from "@weir/search";
import { inner, solve } from "./choice-model.ts";
import { keysOf, type Route } from "./experience.ts";

const RIDGE = 0.25;

export interface EmbeddedRoute extends Route {
  readonly vector: Float32Array;
}

/** How much a request's meaning speaks for an agent, or for a `pairKey`: near 1 for certain, 0 for no more than usual. */
export type Resemblance = (key: string) => number;

/**
 * Kernel ridge regression from a request's vector to its plan. While examples are few it knows what their words
 * cannot, such as that a poster is an image. It costs the cube of their number.
 */
export function fitResemblance(routes: readonly EmbeddedRoute[]): (vector: Float32Array | undefined) => Resemblance {
  const cosinesTo = (vector: Float32Array): Float64Array =>
    new Float64Array(routes.map((route) => dot(route.vector, vector)));
  const kernel = routes.map(({ vector }, i) => cosinesTo(vector).map((cosine, j) => cosine + (i === j ? RIDGE : 0)));
  const inverse = solve(
    kernel,
    kernel.map((row, i) => row.map((_, j) => Number(i === j))),
  );
  const keys = routes.map(keysOf);
  return (vector) => {
    const cosines = vector && cosinesTo(vector);
    const weights = cosines ? inverse.map((row) => inner(row, cosines)) : [];
    const mean = weights.reduce((sum, weight) => sum + weight, 0) / weights.length;
    const scores = new Map<string, number>();
    for (const [i, weight] of weights.entries()) {
      for (const key of keys[i] ?? []) scores.set(key, (scores.get(key) ?? 0) + weight - mean);
    }
    return (key) => scores.get(key) ?? 0;
  };
}
