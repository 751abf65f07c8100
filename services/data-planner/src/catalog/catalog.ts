import type { Context } from "@weir/agent";
import { didYouMean, WeirError } from "@weir/core";
import {
  type CatalogSource,
  type DataHit,
  dataList,
  dataResolve,
  dataSearch,
  mayHoldTable,
  type SourceKind,
  type SourceSummary,
} from "@weir/messages";

/** Up to this many sources are all looked at. Among more, a search picks. */
const MAX_SOURCES_READ = 12;
const HITS_READ = 20;
const MAX_SEARCH_LENGTH = 20_000;
const MAX_CACHED_SOURCES = 2000;

/** Entries that this process has read, by tenant and name. The registry says which of them are still current. */
export type CatalogCache = Map<string, CatalogSource>;

/** The part of the catalog that one request may see: its session's sources, narrowed by those that it names. */
export class Catalog {
  readonly #ctx: Context;
  readonly #cache: CatalogCache;
  readonly #only: readonly string[] | undefined;
  readonly #read = new Map<string, CatalogSource>();
  #listed: Promise<readonly SourceSummary[]> | undefined;

  constructor(ctx: Context, cache: CatalogCache, only?: readonly string[]) {
    this.#ctx = ctx;
    this.#cache = cache;
    this.#only = only;
  }

  async names(kind?: SourceKind): Promise<string[]> {
    this.#listed ??= this.#list();
    return (await this.#listed).filter((source) => kind === undefined || source.kind === kind).map(({ name }) => name);
  }

  async search(query: string, limit = HITS_READ): Promise<DataHit[]> {
    const names = await this.names();
    if (names.length === 0) return [];
    const sources =
      this.#only || this.#ctx.session.sources || this.#ctx.session.disabledSources?.length ? names : undefined;
    return this.#ctx.request(dataSearch, { query: query.slice(0, MAX_SEARCH_LENGTH), level: "table", limit, sources });
  }

  /** The sources that may bear on a text. */
  async near(text: string): Promise<CatalogSource[]> {
    const names = await this.names();
    if (names.length <= MAX_SOURCES_READ) return this.entries(names);
    return this.entries([...new Set((await this.search(text)).map(({ source }) => source))].slice(0, MAX_SOURCES_READ));
  }

  /** The sources in which these names may be tables, by one request. If one is in none, all that can show a near name. */
  async holding(tables: readonly string[]): Promise<CatalogSource[]> {
    if (tables.length === 0) return [];
    const holds = (source: CatalogSource): boolean => tables.some((table) => mayHoldTable(source, table));
    const { tenant, disabledSources } = this.#ctx.session;
    const cached = [...this.#cache].flatMap(([key, source]) =>
      key === `${tenant}/${source.name}` && holds(source) ? [source] : [],
    );
    const found = (await this.#resolve({ holding: [...tables] }, cached)).filter(
      ({ name }) => (this.#only?.includes(name) ?? true) && !disabledSources?.includes(name),
    );
    const missing = tables.find((table) => !found.some((source) => mayHoldTable(source, table)));
    return missing === undefined ? found : [...new Set([...found, ...(await this.near(missing))])];
  }

  async entries(names: readonly string[]): Promise<CatalogSource[]> {
    const missing = names.filter((name) => !this.#read.has(name));
    const cached = missing.flatMap((name) => this.#cache.get(`${this.#ctx.session.tenant}/${name}`) ?? []);
    if (missing.length > 0) await this.#resolve({ sources: missing }, cached);
    return names.flatMap((name) => this.#read.get(name) ?? []);
  }

  /** Within one request, a source stays as it was first read. */
  async #resolve(
    which: { sources: string[] } | { holding: string[] },
    cached: readonly CatalogSource[],
  ): Promise<CatalogSource[]> {
    const known = Object.fromEntries(cached.map(({ name, revision }) => [name, revision]));
    const { sources, unchanged } = await this.#ctx.request(dataResolve, { ...which, known });
    if (this.#cache.size > MAX_CACHED_SOURCES) this.#cache.clear();
    for (const source of sources) this.#cache.set(`${this.#ctx.session.tenant}/${source.name}`, source);
    return [...cached.filter(({ name }) => unchanged.includes(name)), ...sources].map((source) => {
      const first = this.#read.get(source.name) ?? source;
      this.#read.set(source.name, first);
      return first;
    });
  }

  async #list(): Promise<readonly SourceSummary[]> {
    const { sources, disabledSources } = this.#ctx.session;
    const allowed = (await this.#ctx.request(dataList, {})).filter(
      ({ name }) => (sources?.includes(name) ?? true) && !disabledSources?.includes(name),
    );
    const names = allowed.map(({ name }) => name);
    const unknown = this.#only?.find((name) => !names.includes(name));
    if (unknown === undefined) return allowed.filter(({ name }) => this.#only?.includes(name) ?? true);
    const mend = didYouMean(unknown, names) || " Register it with weir sources add.";
    throw new WeirError("not_found", `No source that this session may use is named "${unknown}".${mend}`);
  }
}
