import type { EmbedProgress, TextVectors } from "./text-vectors.ts";

/** The rest of a longer query is not read. */
const MAX_QUERY_CHARACTERS = 4000;

export interface SearchOptions extends EmbedProgress {
  readonly query: string;
  readonly limit: number;
  /** Only documents that pass are ranked, so a narrow filter still fills the limit. */
  filter?(id: string): boolean;
}

export interface SearchHit {
  readonly id: string;
  /** Higher is better. Compare scores within one search only. */
  readonly score: number;
  /** A cosine, which can be compared across searches. Absent where search goes by words alone. */
  readonly similarity?: number;
  /** What matched, for people to read. */
  readonly why: string[];
}

export type VectorOf = (text: string) => Float32Array;

/** A document that is ready to be indexed once its texts are embedded. */
export interface Draft {
  readonly texts: readonly string[];
  /** Puts it in the index. `vectorOf` knows `texts`, and is undefined where there is no embedding model. */
  add(vectorOf: VectorOf | undefined): void;
}

/**
 * The life cycle that every index shares. Writes only note what changed. The next search embeds and indexes that, so
 * a program that never searches never loads the embedding model.
 */
export abstract class LazyIndex<Document extends { readonly id: string }> {
  protected readonly vectors: TextVectors;
  readonly #documents = new Map<string, Document>();
  readonly #changed = new Set<string>();
  readonly #indexedTexts = new Map<string, readonly string[]>();
  readonly #known = new Map<string, { readonly vector: Float32Array; holders: number }>();
  #preparing: Promise<void> = Promise.resolve();

  constructor(vectors: TextVectors) {
    this.vectors = vectors;
  }

  protected abstract draft(document: Document): Draft;
  protected abstract remove(id: string): void;
  /** Called only on an index that holds something. */
  protected abstract rank(options: SearchOptions): Promise<SearchHit[]>;

  get size(): number {
    return this.#documents.size;
  }

  put(documents: readonly Document[]): void {
    for (const document of documents) {
      const before = this.#documents.get(document.id);
      if (before === undefined || JSON.stringify(before) !== JSON.stringify(document))
        this.write(document.id, document);
    }
  }

  delete(ids: readonly string[]): void {
    for (const id of ids) if (this.#documents.has(id)) this.write(id, undefined);
  }

  replaceAll(documents: readonly Document[]): void {
    const kept = new Set(documents.map(({ id }) => id));
    this.delete([...this.#documents.keys()].filter((id) => !kept.has(id)));
    this.put(documents);
  }

  /** Indexes what has changed now, and not at the next search. */
  prepare(options: EmbedProgress = {}): Promise<void> {
    const next = (): Promise<void> => this.#catchUp(options);
    this.#preparing = this.#preparing.then(next, next);
    return this.#preparing;
  }

  async search(options: SearchOptions): Promise<SearchHit[]> {
    await this.prepare(options);
    if (this.size === 0 || options.limit < 1) return [];
    return this.rank({ ...options, query: options.query.slice(0, MAX_QUERY_CHARACTERS) });
  }

  protected get(id: string): Document | undefined {
    return this.#documents.get(id);
  }

  protected write(id: string, document: Document | undefined): void {
    if (document === undefined) this.#documents.delete(id);
    else this.#documents.set(id, document);
    this.markChanged(id);
  }

  protected markChanged(id: string): void {
    this.#changed.add(id);
  }

  async #catchUp(options: EmbedProgress): Promise<void> {
    if (this.#changed.size === 0) return;
    const changes = [...this.#changed].map((id) => {
      const document = this.#documents.get(id);
      return { id, draft: document && this.draft(document) };
    });
    this.#changed.clear();
    const missing = [...new Set(changes.flatMap(({ draft }) => draft?.texts ?? []))].filter(
      (text) => !this.#known.has(text),
    );
    const found = await this.vectors.ofDocuments(missing, options).catch((error: unknown) => {
      for (const { id } of changes) this.#changed.add(id);
      throw error;
    });
    for (const [i, vector] of (found ?? []).entries()) this.#known.set(missing[i] as string, { vector, holders: 0 });

    const vectorOf: VectorOf | undefined = found && ((text) => this.#known.get(text)?.vector as Float32Array);
    const released = changes.flatMap(({ id }) => this.#indexedTexts.get(id) ?? []);
    for (const { id, draft } of changes) {
      if (this.#indexedTexts.delete(id)) this.remove(id);
      if (draft === undefined) continue;
      this.#hold(draft.texts, +1);
      this.#indexedTexts.set(id, draft.texts);
      draft.add(vectorOf);
    }
    this.#hold(released, -1);
    const unused = released.filter((text) => this.#known.get(text)?.holders === 0 && this.#known.delete(text));
    await this.vectors.forget(unused);
  }

  #hold(texts: readonly string[], change: 1 | -1): void {
    for (const text of texts) {
      const known = this.#known.get(text);
      if (known) known.holders += change;
    }
  }
}
