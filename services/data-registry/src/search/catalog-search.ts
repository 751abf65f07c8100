import type { CatalogColumn, CatalogLevel, DataHit, dataSearch } from "@weir/messages";
import { HybridIndex, isStopWord, type TableDocument, TableIndex, type TextVectors } from "@weir/search";
import type { z } from "zod";
import type { ReadableCatalog, Sources } from "../catalog/catalog-store.ts";
import type { History } from "../catalog/entry.ts";
import { mentions } from "../catalog/names.ts";
import { type HitFields, type Indexed, levelDocuments, tableDocuments } from "./documents.ts";

const MAX_VALUES_PER_HIT = 20;
/** A value this short is a code, and is found only as it is spelt: `IN`, but not "in". */
const MAX_CODE_LENGTH = 2;

type NamedValue = DataHit["values"][number] & { readonly meaning?: string };

interface Level {
  readonly index: Pick<HybridIndex, "search">;
  readonly subjects: ReadonlyMap<string, HitFields>;
}

const subjectsOf = (all: readonly Indexed<{ readonly id: string }>[]): Map<string, HitFields> =>
  new Map(all.map(({ document, subject }) => [document.id, subject]));

/** The indices of one view of a catalog. Each level is built when it is first searched, and follows the catalog from then on. */
export class CatalogSearch {
  readonly #vectors: TextVectors;
  readonly #tables: TableIndex;
  readonly #tableSubjects = new Map<string, HitFields>();
  /** What each source's tables were indexed from. */
  readonly #indexed = new Map<string, { state: string; ids: string[] }>();
  #seen: readonly [Sources, ReadonlyMap<string, History>] | undefined;
  readonly #levels = new Map<CatalogLevel, Level & { index: HybridIndex; from: Sources }>();

  constructor(vectors: TextVectors) {
    this.#vectors = vectors;
    this.#tables = new TableIndex(vectors);
  }

  /** Embeds what is new among the tables, so that no search waits for it. Gives the number of texts embedded. */
  async prepare(catalog: ReadableCatalog, onProgress?: (done: number, total: number) => void): Promise<number> {
    const before = this.#vectors.embedded;
    await this.#tableLevel(catalog);
    await this.#tables.prepare({ onProgress });
    return this.#vectors.embedded - before;
  }

  async search(
    catalog: ReadableCatalog,
    { query, level, limit, sources }: z.output<typeof dataSearch.request>,
  ): Promise<DataHit[]> {
    const { index, subjects } =
      level === "table" ? await this.#tableLevel(catalog) : await this.#otherLevel(catalog, level);
    const known = await catalog.sources();
    for (const name of sources ?? []) if (!known.has(name)) await catalog.get(name);
    const wanted = sources && new Set(sources);
    const filter = wanted && ((id: string) => subjects.get(id)?.sources.some((name) => wanted.has(name)) ?? false);

    return (await index.search({ query, limit, filter })).flatMap(({ id, score, why }) => {
      const found = subjects.get(id);
      // The index may have followed a newer catalog meanwhile.
      if (!found?.sources.every((name) => known.has(name))) return [];
      const { sources: _sources, columns = [], ...subject } = found;
      const named = valuesNamed(query, columns);
      const reasons = named.flatMap(({ column, value, meaning }) =>
        meaning ? `${column} holds ${value}, which means ${meaning}` : [],
      );
      return {
        level,
        ...subject,
        score,
        why: [...why, ...reasons],
        values: named.map(({ column, value }) => ({ column, value })),
      };
    });
  }

  async #tableLevel(catalog: ReadableCatalog): Promise<Level> {
    const [sources, histories] = await Promise.all([catalog.sources(), catalog.histories()]);
    if (this.#seen?.[0] !== sources || this.#seen[1] !== histories) {
      for (const name of this.#indexed.keys()) if (!sources.has(name)) this.#replaceTables(name, []);
      for (const [name, { source }] of sources) {
        const state = source.revision + JSON.stringify(histories.get(name)?.queries);
        if (this.#indexed.get(name)?.state !== state)
          this.#replaceTables(name, tableDocuments(source, histories.get(name)), state);
      }
      this.#seen = [sources, histories];
    }
    return { index: this.#tables, subjects: this.#tableSubjects };
  }

  #replaceTables(source: string, tables: readonly Indexed<TableDocument>[], state?: string): void {
    const subjects = subjectsOf(tables);
    const gone = this.#indexed.get(source)?.ids.filter((id) => !subjects.has(id)) ?? [];
    this.#tables.delete(gone);
    this.#tables.put(tables.map(({ document }) => document));
    for (const id of gone) this.#tableSubjects.delete(id);
    for (const [id, subject] of subjects) this.#tableSubjects.set(id, subject);
    if (state === undefined) this.#indexed.delete(source);
    else this.#indexed.set(source, { state, ids: [...subjects.keys()] });
  }

  async #otherLevel(catalog: ReadableCatalog, level: Exclude<CatalogLevel, "table">): Promise<Level> {
    const from = await catalog.sources();
    const before = this.#levels.get(level);
    if (before?.from === from) return before;
    const index = before?.index ?? new HybridIndex(this.#vectors);
    const all = levelDocuments(level, [...from.values()]);
    index.replaceAll(all.map(({ document }) => document));
    const built = { index, subjects: subjectsOf(all), from };
    this.#levels.set(level, built);
    return built;
  }
}

/** The columns' values that a query names, directly or by a code's label, which is then shown too. */
function valuesNamed(query: string, columns: readonly CatalogColumn[]): NamedValue[] {
  const isNamed = (text: string): boolean =>
    /\p{L}./u.test(text) &&
    mentions(query, text, text.length <= MAX_CODE_LENGTH || isStopWord(text.toLowerCase()) ? "" : "i");
  return columns
    .flatMap(({ name: column, profile }) =>
      (profile?.values ?? []).flatMap(({ value, meaning }): NamedValue[] => {
        if (typeof value === "string" && isNamed(value)) return [{ column, value }];
        return meaning !== undefined && isNamed(meaning) ? [{ column, value, meaning }] : [];
      }),
    )
    .slice(0, MAX_VALUES_PER_HIT);
}
