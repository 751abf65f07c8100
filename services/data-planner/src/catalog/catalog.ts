import type { Context } from "@weir/agent";
import {
  type CatalogSource,
  type DataHit,
  dataList,
  dataResolve,
  dataSearch,
  didYouMean,
  type SourceKind,
  type SourceSummary,
  WeirError,
} from "@weir/core";
import { named } from "./find-table.ts";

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

  /** The sources that these table names begin with, or all of them where one begins with none. */
  async holding(paths: readonly (readonly string[])[]): Promise<CatalogSource[]> {
    const names = await this.names();
    const found = paths.map(([first = ""]) => named(first, names, (name) => name));
    return this.entries(found.every((sources) => sources.length > 0) ? [...new Set(found.flat())] : names);
  }

  async entries(names: readonly string[]): Promise<CatalogSource[]> {
    const keyOf = (name: string): string => `${this.#ctx.session.tenant}/${name}`;
    const missing = names.filter((name) => !this.#read.has(name));
    if (missing.length > 0) {
      const cached = missing.flatMap((name) => this.#cache.get(keyOf(name)) ?? []);
      const known = Object.fromEntries(cached.map(({ name, revision }) => [name, revision]));
      const { sources } = await this.#ctx.request(dataResolve, { sources: missing, known });
      if (this.#cache.size > MAX_CACHED_SOURCES) this.#cache.clear();
      for (const source of [...cached, ...sources]) this.#read.set(source.name, source);
      for (const source of sources) this.#cache.set(keyOf(source.name), source);
    }
    return names.flatMap((name) => this.#read.get(name) ?? []);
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
