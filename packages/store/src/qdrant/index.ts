import type { Vectors } from "../vectors.ts";
import type { QdrantOptions } from "./qdrant-vectors.ts";

/** Vectors in Qdrant. Its client is loaded only now. */
export async function openQdrantVectors(options: QdrantOptions): Promise<Vectors> {
  const { qdrantVectors } = await import("./qdrant-vectors.ts");
  return qdrantVectors(options);
}
