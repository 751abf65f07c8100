import { createHash } from "node:crypto";
import type { Embedder, EmbedOptions } from "@weir/models";
import { LRUCache } from "lru-cache";
import { PassageWords } from "./passage-words.ts";
import { type PassageHit, searchPassages } from "./search-passages.ts";

/** Up to this many texts are all embedded. Of more, only the candidates are. */
const MAX_EMBEDDED_TEXTS = 200;
const MAX_REMEMBERED_VECTORS = 10_000;

/** Each model's recent vectors, by the digest of their text. */
const remembered = new WeakMap<Embedder, LRUCache<string, Float32Array>>();

export interface SearchTextsOptions extends EmbedOptions {
  readonly count: number;
  readonly embedder: Embedder | undefined;
}

/** `searchPassages`, over texts that have no stored index. */
export async function searchTexts(
  query: string,
  texts: readonly string[],
  { count, embedder, ...how }: SearchTextsOptions,
): Promise<PassageHit[]> {
  const words = await PassageWords.of(texts.map((text) => ({ text })));
  if (embedder === undefined || texts.length === 0) return searchPassages({ query, count, words });
  const embed = (some: readonly string[]): Promise<Float32Array[]> => vectorsOf(some, embedder, how);
  const isFew = texts.length <= Math.max(MAX_EMBEDDED_TEXTS, count);
  const semantic = {
    query: (await embed([query]))[0] as Float32Array,
    nearest: async (limit: number) => [...texts.keys()].slice(0, isFew ? undefined : limit),
    vectorsOf: (positions: readonly number[]) => embed(positions.map((position) => texts[position] as string)),
  };
  return searchPassages({ query, count, words, semantic });
}

async function vectorsOf(texts: readonly string[], embedder: Embedder, how: EmbedOptions): Promise<Float32Array[]> {
  const recent = remembered.get(embedder) ?? new LRUCache<string, Float32Array>({ max: MAX_REMEMBERED_VECTORS });
  remembered.set(embedder, recent);
  const keys = texts.map((text) => createHash("sha256").update(text).digest("base64"));
  const vectors = keys.map((key) => recent.get(key));
  const missing = texts.filter((_, at) => !vectors[at]);
  const fresh = (missing.length > 0 ? await embedder.embed(missing, how) : []).values();
  return keys.map((key, at) => {
    const vector = vectors[at] ?? (fresh.next().value as Float32Array);
    recent.set(key, vector);
    return vector;
  });
}
