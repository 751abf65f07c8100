import type { Vectors } from "../vectors.ts";

export interface QdrantOptions {
  readonly url: string;
  readonly apiKey?: string;
  /** Starts the name of every collection, so that deployments can share a server. `weir` unless said. */
  readonly prefix?: string;
}

/** Vectors in Qdrant. Its client is loaded only now. */
export async function openQdrantVectors(options: QdrantOptions): Promise<Vectors> {
  const { qdrantVectors } = await import("./qdrant-vectors.ts");
  return qdrantVectors(options);
}
