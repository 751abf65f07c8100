import { dot } from "@weir/search";
import { keysOf, type Route } from "./experience.ts";
import { eachOnce, fitRidge } from "./ridge.ts";

const RIDGE = 0.25;

export interface EmbeddedRoute extends Route {
  readonly vector: Float32Array;
}

/** How much a request's meaning speaks for an agent, or for a `pairKey`: near 1 for certain, 0 for no more than usual. */
export type Resemblance = (key: string) => number;

/** From a request's vector to its plan. While examples are few it knows what their words cannot, such as that a poster is an image. */
export function fitResemblance(routes: readonly EmbeddedRoute[]): (vector: Float32Array | undefined) => Resemblance {
  const predict = fitRidge(
    routes.map((route) => [route.vector, eachOnce(keysOf(route))]),
    dot,
    RIDGE,
  );
  return (vector) => (vector ? predict(vector) : () => 0);
}
