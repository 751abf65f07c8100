import { dot } from "@weir/search";
import { type AgentSequence, keysOf } from "./example-model.ts";
import { eachOnce, fitRidge } from "./ridge.ts";

const RIDGE = 0.25;

export interface EmbeddedSequence extends AgentSequence {
  readonly vector: Float32Array;
}

/** The score of an agent or a `pairKey` for a request's embedding: near 1 for certain, and 0 for the average. */
export type EmbeddingScores = (key: string) => number;

/** From a request's vector to its plan. While examples are few it knows what their words cannot, such as that a poster is an image. */
export function fitEmbeddingModel(
  sequences: readonly EmbeddedSequence[],
): (vector: Float32Array | undefined) => EmbeddingScores {
  const predict = fitRidge(
    sequences.map((sequence) => [sequence.vector, eachOnce(keysOf(sequence))]),
    dot,
    RIDGE,
  );
  return (vector) => (vector ? predict(vector) : () => 0);
}
