import { createEmbedder, type Embedder } from "@weir/models";
import { skipBecause } from "./skip.ts";

/** The default embedding model, or `undefined`, with a message, where it can be neither found nor downloaded. */
export function realEmbedder(): Promise<Embedder | undefined> {
  return createEmbedder({ logger: { info() {}, warn: skipBecause } })();
}
