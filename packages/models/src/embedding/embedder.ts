export interface EmbedOptions {
  readonly signal?: AbortSignal;
  /** The tenant to charge for a paid call. */
  readonly tenant?: string;
}

/** Turns texts into vectors of unit length. */
export interface Embedder {
  /** Identifies the model. Vectors from different ids cannot be compared. */
  readonly id: string;
  readonly dimensions: number;
  embed(texts: readonly string[], options?: EmbedOptions): Promise<Float32Array[]>;
}

/**
 * The kind of text to embed. "catalog" is descriptions of agents and tables, and search queries. "data" is the content
 * of sources, which may be restricted, so it is sent only to a server whose `audience` is `["*"]`.
 */
export type Embedded = "catalog" | "data";

/**
 * Loads the embedding model on first use, for "data" by default. Returns undefined if a local model is unavailable;
 * search then uses keywords only.
 */
export type LoadEmbedder = (what?: Embedded) => Promise<Embedder | undefined>;
