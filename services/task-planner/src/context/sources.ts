import type { Context, SourceCache } from "@weir/agent";
import { type CatalogSource, dataSearch, type ListedSource, type TableEntry } from "@weir/messages";

/** With up to this many sources, all are read. With more, a search picks the relevant ones. */
const MAX_SOURCES_READ = 12;
const MAX_SEARCH_LENGTH = 20_000;

export const tablesOf = (sources: readonly CatalogSource[]): TableEntry[] =>
  sources.flatMap((source) => source.tables.map((table) => ({ source, table })));

/** The sources that one session may query, as its user may see them. */
export class SessionSources {
  readonly #ctx: Context;
  readonly #cache: SourceCache;
  readonly #listed: readonly ListedSource[];
  /** The sources that are loaded up front: all of them if there are few, and otherwise only the document folders. */
  readonly known: readonly CatalogSource[];

  private constructor(ctx: Context, cache: SourceCache, listed: readonly ListedSource[], known: CatalogSource[]) {
    this.#ctx = ctx;
    this.#cache = cache;
    this.#listed = listed;
    this.known = known;
  }

  static async open(ctx: Context, cache: SourceCache): Promise<SessionSources> {
    const { session } = ctx;
    const listed = (await cache.list(session)).filter(({ kind }) => kind !== "described" && kind !== "model");
    const wanted = listed.length <= MAX_SOURCES_READ ? listed : listed.filter(({ kind }) => kind === "text");
    return new SessionSources(ctx, cache, listed, await cache.entries(session, wanted));
  }

  get isWhole(): boolean {
    return this.known.length === this.#listed.length;
  }

  /** The tables that best match a text, the best first. */
  async findTables(text: string, limit: number): Promise<TableEntry[]> {
    if (this.#listed.length === 0) return [];
    const query = text.slice(0, MAX_SEARCH_LENGTH);
    const sources = this.#listed.map(({ name }) => name);
    const hits = await this.#ctx.request(dataSearch, { query, level: "table", limit, sources });
    const found = this.#listed.filter(({ name }) => hits.some(({ source }) => source === name));
    const tables = tablesOf(await this.#cache.entries(this.#ctx.session, found));
    return hits.flatMap(
      (hit) =>
        tables.find(({ source, table }) => source.name === hit.source && table.name === (hit.table ?? hit.name)) ?? [],
    );
  }
}
