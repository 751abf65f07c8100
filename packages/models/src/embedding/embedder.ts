export interface EmbedOptions {
  readonly signal?: AbortSignal;
  /** Whose usage a paid call is. */
  readonly tenant?: string;
}

/** Turns texts into vectors of unit length. */
export interface Embedder {
  /** Names the model. Vectors of two ids cannot be compared. */
  readonly id: string;
  readonly dimensions: number;
  embed(texts: readonly string[], options?: EmbedOptions): Promise<Float32Array[]>;
}

/**
 * What is to be embedded. "catalog" is what describes agents and tables, and the words searched for. "data" is what
 * sources hold, which may be restricted, and so goes only to a server that is in every audience.
 */
export type Embedded = "catalog" | "data";

/**
 * Loads the embedding model on first use, for "data" unless said. Gives undefined where a local model cannot be had;
 * search then goes by words alone.
 */
export type LoadEmbedder = (what?: Embedded) => Promise<Embedder | undefined>;
