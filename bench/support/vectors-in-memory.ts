import { createEmbedder } from "@weir/models";
import type { TextVectors } from "@weir/search";

/** The default embedding model's vectors, each made once and stored nowhere. */
export async function vectorsInMemory(): Promise<TextVectors> {
  const embedder = await createEmbedder({ logger: console })();
  if (!embedder) throw new Error("Weights are fitted with the embedding model, which could not be loaded.");
  const known = new Map<string, Float32Array>();
  const embed = async (texts: readonly string[]): Promise<Float32Array[]> => {
    for (const text of texts) if (!known.has(text)) known.set(text, (await embedder.embed([text]))[0] as Float32Array);
    return texts.map((text) => known.get(text) as Float32Array);
  };
  return { ofDocuments: embed, ofQueries: embed, forget: async () => {}, embedded: 0 };
}
