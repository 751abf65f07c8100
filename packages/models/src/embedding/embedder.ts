/** Turns texts into vectors of unit length. */
export interface Embedder {
  /** Names the model. Vectors of two ids cannot be compared. */
  readonly id: string;
  readonly dimensions: number;
  embed(texts: readonly string[], options?: { readonly signal?: AbortSignal }): Promise<Float32Array[]>;
}

/** Loads the embedding model on first use. Gives undefined where it cannot be had; search then goes by words alone. */
export type LoadEmbedder = () => Promise<Embedder | undefined>;
