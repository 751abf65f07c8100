import type { DocumentPassage, Passages } from "@weir/connectors";
import { groupBy } from "@weir/core";
import { PassageWords, type SemanticSearch, searchPassages } from "@weir/search";
import { LRUCache } from "lru-cache";
import { idOf, type PassageVectors } from "./passage-vectors.ts";

const MAX_SELECTIONS = 64;

type PassageKey = Pick<DocumentPassage, "file" | "position">;

/** The passages that a search may find. */
export interface Selection {
  /** A mask by passage position: 1 if the passage is selected. */
  readonly allowed: Uint8Array;
  readonly files: readonly string[];
}

export interface FoundPassage {
  readonly passage: DocumentPassage;
  readonly score: number;
}

/** The words and vectors of one version of a source's passages. */
export class PassageIndex {
  readonly version: string;
  readonly words: PassageWords;
  readonly #passages: readonly DocumentPassage[];
  readonly #vectors: PassageVectors | undefined;
  /** A file can repeat a passage, and the copies share a vector. */
  readonly #positionsById: ReadonlyMap<string, readonly number[]>;
  readonly #files = new Map<string, { readonly first: number; readonly count: number }>();
  readonly #selections = new LRUCache<string, Selection>({ max: MAX_SELECTIONS });

  static async of(source: Passages, vectors?: PassageVectors, previous?: PassageIndex): Promise<PassageIndex> {
    return new PassageIndex(source, await PassageWords.of(source.passages, previous?.words), vectors);
  }

  private constructor({ version, passages }: Passages, words: PassageWords, vectors: PassageVectors | undefined) {
    this.version = version;
    this.words = words;
    this.#passages = passages;
    this.#vectors = vectors;
    this.#positionsById = groupBy(vectors ? passages.keys() : [], (at) => idOf(passages[at] as DocumentPassage));
    for (const [at, { file, position }] of passages.entries())
      this.#files.set(file, { first: at + 1 - position, count: position });
  }

  passagesIn(files: readonly string[]): number {
    return files.reduce((sum, file) => sum + (this.#files.get(file)?.count ?? 0), 0);
  }

  /**
   * Selects the passages that `read` returns. The result is cached by `key`, which must cover everything that `read`
   * depends on.
   */
  async select(key: string, read: () => Promise<readonly PassageKey[]>): Promise<Selection> {
    const selection = this.#selections.get(key) ?? this.#selectionOf(await read());
    this.#selections.set(key, selection);
    return selection;
  }

  async search(
    query: string,
    { count, selection, signal }: { count: number; selection: Selection | undefined; signal: AbortSignal },
  ): Promise<FoundPassage[]> {
    const semantic = await this.#semanticSearch(query, selection, signal);
    const documentOf = (at: number): string => (this.#passages[at] as DocumentPassage).file;
    const hits = await searchPassages({
      query,
      count,
      words: this.words,
      semantic,
      allowed: selection?.allowed,
      documentOf,
    });
    return hits.map(({ position, score }) => ({ passage: this.#passages[position] as DocumentPassage, score }));
  }

  #selectionOf(keys: readonly PassageKey[]): Selection {
    const allowed = new Uint8Array(this.#passages.length);
    for (const { file, position } of keys) {
      const { first = 0, count = 0 } = this.#files.get(file) ?? {};
      if (position <= count) allowed[first + position - 1] = 1;
    }
    return { allowed, files: [...new Set(keys.map(({ file }) => file))] };
  }

  async #semanticSearch(
    query: string,
    selection: Selection | undefined,
    signal: AbortSignal,
  ): Promise<SemanticSearch | undefined> {
    const vectors = this.#vectors;
    if (vectors === undefined) return undefined;
    const [vector] = (await vectors.model.embed([query], { signal })) as [Float32Array];
    const files = selection?.files.length === this.#files.size ? undefined : selection?.files;
    return {
      query: vector,
      nearest: async (limit) =>
        (await vectors.nearest(vector, limit, files))
          .flatMap((id) => this.#positionsById.get(id) ?? [])
          .filter((at) => selection?.allowed[at] !== 0),
      vectorsOf: (positions) =>
        vectors.of(
          positions.map((at) => this.#passages[at] as DocumentPassage),
          signal,
        ),
    };
  }
}
