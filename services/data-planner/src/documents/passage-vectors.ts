import { createHash } from "node:crypto";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { ServiceDependencies } from "@weir/agent";
import type { DocumentPassage } from "@weir/connectors";
import type { Embedder } from "@weir/models";
import { contentOf } from "@weir/search";
import { type Collection, pagesOf, type VectorIndex } from "@weir/store";

/** Passages are embedded and stored this many at a time, so an interrupted sync keeps nearly all of its work. */
const BATCH_SIZE = 64;
const LOOKUP_SIZE = 1024;
const FILES_PER_PAGE = 2000;

const digest = (text: string): string => createHash("sha256").update(text).digest("base64url").slice(0, 22);
const shortKey = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 12);
const ids = new WeakMap<DocumentPassage, string>();

/** A passage keeps its id, and so its vector, while other parts of its file change. */
export function idOf(passage: DocumentPassage): string {
  const id = ids.get(passage) ?? digest(`${passage.file}\0${contentOf(passage)}`);
  ids.set(passage, id);
  return id;
}

export interface EmbedOptions {
  readonly signal: AbortSignal;
  onProgress?(done: number, total: number): void;
}

/**
 * The stored vectors of one source's passages, for one embedding model. A vector index cannot list its points, so each
 * file's passage ids are stored separately. The ids are written first: after a crash an id may lack its vector, but
 * every vector has a stored id.
 */
export class PassageVectors {
  readonly model: Embedder;
  readonly #index: VectorIndex;
  readonly #listed: Collection<string[]>;
  readonly #prefix: string;

  static async open(
    { store, vectors }: Pick<ServiceDependencies, "store" | "vectors">,
    model: Embedder,
    owner: { readonly tenant: string; readonly source: string },
  ): Promise<PassageVectors> {
    const { tenant, source } = owner;
    const [sourceKey, modelKey] = [shortKey(JSON.stringify([tenant, source])), shortKey(model.id)];
    const replaces = `data-planner.passages-${sourceKey}-`;
    const index = await vectors.index({ name: replaces + modelKey, dimensions: model.dimensions, replaces });
    // If the embedding model has changed, delete the id lists of the old model's vectors.
    const listed = store.collection<string[]>("data-planner.passages");
    const [ofSource, prefix] = [`${tenant}/${sourceKey}/`, `${tenant}/${sourceKey}/${modelKey}/`];
    const [first] = await listed.list({ prefix: ofSource, limit: 1 });
    if (first && !first.id.startsWith(prefix)) await listed.deletePrefix(ofSource);
    return new PassageVectors(
      { ...model, embed: (texts, how) => model.embed(texts, { ...how, tenant }) },
      index,
      listed,
      prefix,
    );
  }

  private constructor(model: Embedder, index: VectorIndex, listed: Collection<string[]>, prefix: string) {
    this.model = model;
    this.#index = index;
    this.#listed = listed;
    this.#prefix = prefix;
  }

  /** Deletes the vectors of passages that are gone, and gives the passages that are new. */
  async reconcile(passages: readonly DocumentPassage[]): Promise<DocumentPassage[]> {
    await this.#index.refresh();
    const before = await this.#readListed();
    const known = new Set([...before.values()].flat());
    const now = new Map<string, string[]>();
    for (const [at, passage] of passages.entries()) {
      const key = this.#prefix + digest(passage.file);
      now
        .set(key, now.get(key) ?? [])
        .get(key)
        ?.push(idOf(passage));
      if (at % LOOKUP_SIZE === 0) await nextTurn();
    }
    const kept = new Set(passages.map(idOf));
    await this.#index.delete([...known].filter((id) => !kept.has(id)));
    await this.#listed.delete([...before.keys()].filter((key) => !now.has(key)));
    const changed = [...now].filter(([key, own]) => before.get(key)?.join() !== own.join());
    await this.#listed.putMany(changed.map(([id, value]) => ({ id, value })));
    return passages.filter((passage) => !known.has(idOf(passage)));
  }

  /** Embeds the passages that have no vector yet, and returns how many there were. */
  async embedMissing(passages: readonly DocumentPassage[], { signal, onProgress }: EmbedOptions): Promise<number> {
    const missing = new Map(passages.map((passage) => [idOf(passage), passage]));
    const wanted = [...missing.keys()];
    for (let at = 0; at < wanted.length; at += LOOKUP_SIZE)
      for (const { id } of await this.#index.get(wanted.slice(at, at + LOOKUP_SIZE))) missing.delete(id);
    const queue = [...missing.values()];
    for (let at = 0; at < queue.length; at += BATCH_SIZE) {
      onProgress?.(at, queue.length);
      await this.#embed(queue.slice(at, at + BATCH_SIZE), signal);
    }
    return queue.length;
  }

  /** The vectors of these passages. Any passage that no sync has embedded yet is embedded now. */
  async of(passages: readonly DocumentPassage[], signal: AbortSignal): Promise<Float32Array[]> {
    const found = new Map((await this.#index.get(passages.map(idOf))).map(({ id, vector }) => [id, vector]));
    const missing = passages.filter((passage) => !found.has(idOf(passage)));
    if (missing.length > 0) for (const { id, vector } of await this.#embed(missing, signal)) found.set(id, vector);
    return passages.map((passage) => found.get(idOf(passage)) as Float32Array);
  }

  /** The ids of the nearest passages, within these files if any are named. */
  async nearest(vector: Float32Array, limit: number, files?: readonly string[]): Promise<string[]> {
    await this.#index.refresh();
    return (await this.#index.nearest({ vector, limit, where: files && { file: files } })).map(({ id }) => id);
  }

  async clear(): Promise<void> {
    await this.#index.clear();
    await this.#listed.deletePrefix(this.#prefix);
  }

  async #embed(
    passages: readonly DocumentPassage[],
    signal: AbortSignal,
  ): Promise<{ id: string; vector: Float32Array }[]> {
    const vectors = await this.model.embed(passages.map(contentOf), { signal });
    const points = passages.map((passage, at) => ({
      id: idOf(passage),
      vector: vectors[at] as Float32Array,
      fields: { file: passage.file },
    }));
    await this.#index.upsert(points);
    return points;
  }

  async #readListed(): Promise<Map<string, string[]>> {
    const listed = new Map<string, string[]>();
    for await (const page of pagesOf(this.#listed, { prefix: this.#prefix, limit: FILES_PER_PAGE }))
      for (const { id, value } of page) listed.set(id, value);
    return listed;
  }
}
