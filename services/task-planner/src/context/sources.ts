import type { Context } from "@weir/agent";
import { Recent } from "@weir/core";
import { type CatalogSource, dataList, dataResolve, dataSearch, type TableEntry } from "@weir/messages";

/** Up to this many sources are all read. Among more, a search picks. */
const MAX_SOURCES_READ = 12;
const MAX_CACHED_SOURCES = 500;
const MAX_SEARCH_LENGTH = 20_000;

/** The last entry read of each source, by tenant and name. The registry says whether it is the asker's current view. */
export type SourceCache = Recent<{ entry?: CatalogSource }>;
export const createSourceCache = (): SourceCache => new Recent(MAX_CACHED_SOURCES);

export const tablesOf = (sources: readonly CatalogSource[]): TableEntry[] =>
  sources.flatMap((source) => source.tables.map((table) => ({ source, table })));

/** The sources that one session may query, as its user may see them. */
export class SessionSources {
  readonly #ctx: Context;
  readonly #cache: SourceCache;
  readonly #names: readonly string[];
  /** All of them where they are few, and otherwise the folders of documents. */
  #known: readonly CatalogSource[] = [];

  private constructor(ctx: Context, cache: SourceCache, names: readonly string[]) {
    this.#ctx = ctx;
    this.#cache = cache;
    this.#names = names;
  }

  static async open(ctx: Context, cache: SourceCache): Promise<SessionSources> {
    const { sources: allowed, disabledSources } = ctx.session;
    const listed = (allowed?.length === 0 ? [] : await ctx.request(dataList, {})).filter(
      ({ name, kind }) =>
        kind !== "described" &&
        kind !== "model" &&
        (allowed?.includes(name) ?? true) &&
        !disabledSources?.includes(name),
    );
    const sources = new SessionSources(
      ctx,
      cache,
      listed.map(({ name }) => name),
    );
    const wanted = listed.length <= MAX_SOURCES_READ ? listed : listed.filter(({ kind }) => kind === "text");
    sources.#known = await sources.#read(wanted.map(({ name }) => name));
    return sources;
  }

  get known(): readonly CatalogSource[] {
    return this.#known;
  }

  get isWhole(): boolean {
    return this.#known.length === this.#names.length;
  }

  /** The tables that best match a text, the best first. */
  async findTables(text: string, limit: number): Promise<TableEntry[]> {
    if (this.#names.length === 0) return [];
    const query = text.slice(0, MAX_SEARCH_LENGTH);
    const hits = await this.#ctx.request(dataSearch, { query, level: "table", limit, sources: [...this.#names] });
    const unread = new Set(
      hits.map(({ source }) => source).filter((name) => !this.#known.some((known) => known.name === name)),
    );
    const tables = tablesOf([...this.#known, ...(await this.#read([...unread]))]);
    return hits.flatMap(
      (hit) =>
        tables.find(({ source, table }) => source.name === hit.source && table.name === (hit.table ?? hit.name)) ?? [],
    );
  }

  async #read(names: readonly string[]): Promise<CatalogSource[]> {
    if (names.length === 0) return [];
    const slots = names.map((name) => this.#cache.get(`${this.#ctx.session.tenant}/${name}`, () => ({})));
    const cached = slots.map(({ entry }) => entry);
    const known = Object.fromEntries(cached.flatMap((entry) => (entry ? [[entry.name, entry.revision]] : [])));
    const { sources } = await this.#ctx.request(dataResolve, { sources: [...names], known });
    return slots.flatMap((slot, at) => {
      slot.entry = sources.find(({ name }) => name === names[at]) ?? cached[at];
      return slot.entry ?? [];
    });
  }
}
