import { createHash } from "node:crypto";
import type { Embedder, LoadEmbedder } from "@weir/models";
import type { VectorIndex, Vectors } from "@weir/store";
import { LRUCache } from "lru-cache";

/** Texts are read, embedded and stored this many at a time, so an interrupted run keeps most of its work. */
const BATCH_SIZE = 256;
const MAX_REMEMBERED_QUERIES = 4096;

export interface EmbedProgress {
  onProgress?(done: number, total: number): void;
}

/** The vectors of one tenant's texts. Both lookups give undefined where there is no embedding model. */
export interface TextVectors {
  /** Stored by model and text, so that no text is embedded twice, and a change of model replaces them all. */
  ofDocuments(texts: readonly string[], options?: EmbedProgress): Promise<Float32Array[] | undefined>;
  /** Recent ones are remembered, in memory only. */
  ofQueries(texts: readonly string[]): Promise<Float32Array[] | undefined>;
  /** Drops stored vectors. One that is asked for again is embedded again. */
  forget(texts: readonly string[]): Promise<void>;
  /** How many texts `ofDocuments` has had to embed. */
  readonly embedded: number;
}

export interface TextVectorsOptions {
  readonly embedder: LoadEmbedder;
  readonly vectors: Vectors;
  /** `SERVICE.WHAT`. The model's id is added, since an index holds the vectors of one model. */
  readonly name: string;
  readonly tenant: string;
}

/** For the texts of a catalog. Do not give it what sources hold, since the model may be a server's. */
export function createTextVectors(options: TextVectorsOptions): TextVectors {
  return new StoredTextVectors(options);
}

class StoredTextVectors implements TextVectors {
  embedded = 0;
  readonly #options: TextVectorsOptions;
  readonly #queries = new LRUCache<string, Float32Array>({ max: MAX_REMEMBERED_QUERIES });
  #index: VectorIndex | undefined;

  constructor(options: TextVectorsOptions) {
    this.#options = options;
  }

  async ofDocuments(texts: readonly string[], options: EmbedProgress = {}): Promise<Float32Array[] | undefined> {
    const model = await this.#options.embedder("catalog");
    if (model === undefined) return undefined;
    const index = await this.#open(model);
    const distinct = [...new Set(texts)];
    const found = new Map<string, Float32Array>();
    for (let start = 0; start < distinct.length; start += BATCH_SIZE) {
      const batch = new Map(distinct.slice(start, start + BATCH_SIZE).map((text) => [this.#idOf(text), text]));
      for (const { id, vector } of await index.get([...batch.keys()])) {
        found.set(batch.get(id) as string, vector);
        batch.delete(id);
      }
      if (batch.size === 0) continue;
      const fields = { tenant: this.#options.tenant };
      const fresh = await model.embed([...batch.values()], fields);
      const points = [...batch.keys()].map((id, i) => ({ id, vector: fresh[i] as Float32Array, fields }));
      await index.upsert(points);
      for (const { id, vector } of points) found.set(batch.get(id) as string, vector);
      this.embedded += points.length;
      options.onProgress?.(found.size, distinct.length);
    }
    return texts.map((text) => found.get(text) as Float32Array);
  }

  async ofQueries(texts: readonly string[]): Promise<Float32Array[] | undefined> {
    const model = await this.#options.embedder("catalog");
    if (model === undefined) return undefined;
    const found = new Map(texts.map((text) => [text, this.#queries.get(text)]));
    const missing = [...found.keys()].filter((text) => !found.get(text));
    const fresh = missing.length > 0 ? await model.embed(missing, { tenant: this.#options.tenant }) : [];
    for (const [at, text] of missing.entries()) found.set(text, fresh[at]);
    for (const [text, vector] of found) this.#queries.set(text, vector);
    return texts.map((text) => found.get(text) as Float32Array);
  }

  async forget(texts: readonly string[]): Promise<void> {
    const model = texts.length > 0 ? await this.#options.embedder("catalog") : undefined;
    if (model !== undefined)
      await (await this.#open(model)).delete([...new Set(texts)].map((text) => this.#idOf(text)));
  }

  async #open({ id, dimensions }: Embedder): Promise<VectorIndex> {
    const { vectors, name } = this.#options;
    this.#index ??= await vectors.index({ name: `${name}-${digest(id, 8)}`, dimensions, replaces: `${name}-` });
    return this.#index;
  }

  #idOf(text: string): string {
    return `${this.#options.tenant}/${digest(text, 32)}`;
  }
}

function digest(text: string, length: number): string {
  return createHash("sha256").update(text).digest("hex").slice(0, length);
}
