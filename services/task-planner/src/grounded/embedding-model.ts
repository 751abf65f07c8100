import { dot } from "@weir/search";
import { type AgentSequence, keysOf } from "./example-model.ts";
import { eachOnce, fitRidge } from "./ridge.ts";

const RIDGE = 0.25;

export interface EmbeddedSequence extends AgentSequence {
  readonly vector: Float32Array;
}

/** The score of an agent or a `pairKey` for a request's embedding: near 1 for certain, and 0 for the average. */
export type EmbeddingScores = (key: string) => number;

/**
 * Fits a regression from a request's embedding to its plan's agents. With few examples it generalizes where keywords
 * cannot, such as from "poster" to "image".
 */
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
