import type { Context, Selection, SourceCache } from "@weir/agent";
import { didYouMean, WeirError } from "@weir/core";
import {
  type CatalogSource,
  type DataHit,
  dataSearch,
  type ListedSource,
  mayHoldTable,
  type SourceKind,
} from "@weir/messages";
import { applySelections } from "../selections/apply-selections.ts";

/** With up to this many sources, all are considered. With more, a search picks the relevant ones. */
const MAX_SOURCES_READ = 12;
const HITS_READ = 20;
const MAX_SEARCH_LENGTH = 20_000;

/** The part of the catalog that one request may see: its session's sources, narrowed by those that it names. */
export class Catalog {
  readonly #ctx: Context;
  readonly #cache: SourceCache;
  readonly #only: readonly string[] | undefined;
  readonly #selections: readonly Selection[];
  readonly #read = new Map<string, CatalogSource>();
  #listed: Promise<readonly ListedSource[]> | undefined;

  constructor(ctx: Context, cache: SourceCache, only?: readonly string[], selections: readonly Selection[] = []) {
    this.#selections = selections;
    this.#ctx = ctx;
    this.#cache = cache;
    this.#only = only;
  }

  async names(kind?: SourceKind): Promise<string[]> {
    return (await this.#usable())
      .filter((source) => kind === undefined || source.kind === kind)
      .map(({ name }) => name);
  }

  async search(query: string, limit = HITS_READ): Promise<DataHit[]> {
    const names = await this.names();
    if (names.length === 0) return [];
    const sources =
      this.#only || this.#ctx.session.sources || this.#ctx.session.disabledSources?.length ? names : undefined;
    return this.#ctx.request(dataSearch, { query: query.slice(0, MAX_SEARCH_LENGTH), level: "table", limit, sources });
  }

  /** The sources that may be relevant to a text. */
  async near(text: string): Promise<CatalogSource[]> {
    const names = await this.names();
    if (names.length <= MAX_SOURCES_READ) return this.entries(names);
    return this.entries([...new Set((await this.search(text)).map(({ source }) => source))].slice(0, MAX_SOURCES_READ));
  }

  /**
   * The sources that may have tables with these names. If a name is in none, the result includes sources from which a
   * similar name can be suggested.
   */
  async holding(tables: readonly string[]): Promise<CatalogSource[]> {
    if (tables.length === 0) return [];
    const listed = await this.#usable();
    const entries =
      listed.length <= MAX_SOURCES_READ
        ? await this.#cache.entries(this.#ctx.session, listed)
        : await this.#cache.holding(this.#ctx.session, listed, tables);
    const found = this.#asFirstRead(entries.filter((source) => tables.some((table) => mayHoldTable(source, table))));
    const missing = tables.find((table) => !found.some((source) => mayHoldTable(source, table)));
    return missing === undefined ? found : [...new Set([...found, ...(await this.near(missing))])];
  }

  async entries(names: readonly string[]): Promise<CatalogSource[]> {
    const listed = await this.#usable();
    const wanted = names.map((name) => listed.find((source) => source.name === name) ?? refuseUnknown(name, listed));
    return this.#asFirstRead(await this.#cache.entries(this.#ctx.session, wanted));
  }

  /**
   * Returns the version of each source that this request read first, so that the catalog does not change mid-request.
   */
  #asFirstRead(sources: readonly CatalogSource[]): CatalogSource[] {
    return sources.map((source) => {
      const first = this.#read.get(source.name) ?? applySelections(source, this.#selections);
      this.#read.set(source.name, first);
      return first;
    });
  }

  #usable(): Promise<readonly ListedSource[]> {
    this.#listed ??= this.#cache.list(this.#ctx.session).then((allowed) => {
      const unknown = this.#only?.find((wanted) => !allowed.some(({ name }) => name === wanted));
      if (unknown !== undefined) refuseUnknown(unknown, allowed);
      return allowed.filter(({ name }) => this.#only?.includes(name) ?? true);
    });
    return this.#listed;
  }
}

function refuseUnknown(unknown: string, usable: readonly ListedSource[]): never {
  const names = usable.map(({ name }) => name);
  const mend = didYouMean(unknown, names) || " Register it with weir sources add.";
  throw new WeirError("not_found", `No source that this session may use is named "${unknown}".${mend}`);
}
