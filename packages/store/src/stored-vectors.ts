import { Slots } from "@weir/core";
import { exactSearch, requireDimensions } from "./exact-search.ts";
import { pagesOf } from "./pages.ts";
import { Shortlister } from "./shortlister.ts";
import type { Collection, Store } from "./store.ts";
import type { IndexOptions, NearestOptions, Point, VectorIndex, Vectors } from "./vectors.ts";

const POINTS_PER_PAGE = 2000;
/** Of more points than this, a search scores only a shortlist. */
const MAX_EXACT_POINTS = 5000;
const HEAD = "head";

interface StoredPoint {
  /** Little-endian floats, in base64. */
  readonly vector: string;
  readonly fields?: Point["fields"];
}

/** Search in memory, over points that are kept in a store. Closing it leaves the store open. */
export function storedVectors(store: Store): Vectors {
  const indexes = new Map<string, StoredIndex>();
  const indexOf = ({ name, dimensions }: IndexOptions): StoredIndex => {
    const key = `${name}-${dimensions}`;
    const index = indexes.get(key) ?? new StoredIndex(store, name, dimensions);
    indexes.set(key, index);
    return index;
  };
  return {
    async index({ replaces, ...shape }) {
      if (replaces !== undefined) await replaceOthers(store, replaces, shape, (other) => indexOf(other).clear());
      const index = indexOf(shape);
      await index.refresh();
      return index;
    },
    close: async () => indexes.clear(),
  };
}

/** Notes which index is current, since a service with limited rights cannot list collections to find the others. */
async function replaceOthers(
  store: Store,
  prefix: string,
  current: IndexOptions,
  clear: (other: IndexOptions) => Promise<void>,
): Promise<void> {
  const notes = store.collection<IndexOptions>(`${prefix}index`);
  const noted = (await notes.get(HEAD))?.value;
  const isOther = ({ name, dimensions }: IndexOptions): boolean =>
    name.startsWith(prefix) && (name !== current.name || dimensions !== current.dimensions);
  if (noted && !isOther(noted)) return;
  const listed = (await store.collections().catch(() => [])).flatMap((collection) => {
    const [, name, dimensions] = /^(.+)\.vectors-(\d+)$/.exec(collection) ?? [];
    return name === undefined ? [] : { name, dimensions: Number(dimensions) };
  });
  for (const other of [...listed, ...(noted ? [noted] : [])].filter(isOther)) await clear(other);
  await notes.put(HEAD, current);
}

class StoredIndex implements VectorIndex {
  readonly #name: string;
  readonly #dimensions: number;
  readonly #stored: Collection<StoredPoint>;
  /** A document that is rewritten after every change. Its revision tells whether the copy in memory is current. */
  readonly #head: Collection<null>;
  #points = new Map<string, Point>();
  /** Of the points as they are now, or undefined until a search needs it. */
  #shortlister: Shortlister | undefined;
  #revision: number | undefined;
  /** One change or reload at a time, or a slow reload could replace the copy with one that lacks a newer write. */
  readonly #changes = new Slots(1);

  constructor(store: Store, name: string, dimensions: number) {
    this.#name = name;
    this.#dimensions = dimensions;
    this.#stored = store.collection(`${name}.vectors-${dimensions}`);
    this.#head = store.collection(`${name}.vectors-${dimensions}-head`);
  }

  async upsert(points: readonly Point[]): Promise<void> {
    for (const { vector } of points) requireDimensions(this.#name, this.#dimensions, vector.length);
    if (points.length === 0) return;
    const documents = points.map((point) => ({ id: point.id, value: encode(point) }));
    await this.#change(async () => {
      await this.#stored.putMany(documents);
      for (const { id, value } of documents) this.#points.set(id, decode(id, value));
    });
  }

  async delete(ids: readonly string[]): Promise<void> {
    if (ids.length === 0) return;
    await this.#change(async () => {
      await this.#stored.delete(ids);
      for (const id of ids) this.#points.delete(id);
    });
  }

  clear(): Promise<void> {
    return this.#change(async () => {
      await this.#stored.deletePrefix("");
      this.#points.clear();
    });
  }

  async get(ids: readonly string[]): Promise<Point[]> {
    return ids.flatMap((id) => this.#points.get(id) ?? []);
  }

  async nearest(options: NearestOptions): Promise<{ id: string; score: number }[]> {
    requireDimensions(this.#name, this.#dimensions, options.vector.length);
    if (this.#points.size <= MAX_EXACT_POINTS) return exactSearch(this.#points.values(), options);
    this.#shortlister ??= new Shortlister([...this.#points.values()]);
    return exactSearch(this.#shortlister.shortlist(options), { ...options, where: undefined });
  }

  refresh(): Promise<void> {
    return this.#changes.run(async () => {
      const revision = (await this.#head.get(HEAD))?.revision ?? 0;
      if (revision === this.#revision) return;
      const points = new Map<string, Point>();
      for await (const page of pagesOf(this.#stored, { limit: POINTS_PER_PAGE }))
        for (const { id, value } of page) points.set(id, decode(id, value));
      this.#points = points;
      this.#shortlister = undefined;
      this.#revision = revision;
    });
  }

  #change(write: () => Promise<void>): Promise<void> {
    return this.#changes.run(async () => {
      const known = this.#revision;
      this.#revision = undefined;
      await write();
      this.#shortlister = undefined;
      if (known !== undefined && (await this.#head.putIf(HEAD, null, known))) this.#revision = known + 1;
      else await this.#head.put(HEAD, null);
    });
  }
}

function encode({ vector, fields }: Point): StoredPoint {
  return { vector: Buffer.from(vector.buffer, vector.byteOffset, vector.byteLength).toString("base64"), fields };
}

function decode(id: string, { vector, fields }: StoredPoint): Point {
  const floats = new Float32Array(new Uint8Array(Buffer.from(vector, "base64")).buffer);
  return fields ? { id, vector: floats, fields } : { id, vector: floats };
}
