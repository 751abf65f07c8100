import type { CatalogSource, Principal } from "@weir/core";
import type { TextVectors } from "@weir/search";
import {
  type CatalogStore,
  type Loaded,
  type ReadableCatalog,
  type Sources,
  summaryOf,
  unknownSource,
} from "../catalog/catalog-store.ts";
import { CatalogSearch } from "../search/catalog-search.ts";
import { type Standing, standingOf } from "./standing.ts";
import { digestOf, viewOf } from "./view-of.ts";

/** Each has its own search indices. Beyond this many, the one that was used longest ago is dropped. */
const MAX_KEPT_VIEWS = 16;

/** The catalog as one caller knows it. */
export interface CatalogView {
  readonly catalog: ReadableCatalog;
  /** It is given nothing but that catalog, so neither a hit nor a score can tell of anything else. */
  readonly index: CatalogSearch;
}

interface KeptView extends CatalogView {
  readonly madeFrom: Sources;
}

const isGoverned = ({ access, tables }: CatalogSource): boolean =>
  access !== undefined || tables.some(({ columns }) => columns.some(({ sensitive }) => sensitive));

/** One tenant's views. Principals for whom the rules fall alike share one, whatever their names and attributes. */
export class CatalogViews {
  /** The view of the program that opened Weir. */
  readonly whole: CatalogView;
  readonly #vectors: TextVectors;
  readonly #governed = new WeakMap<Sources, readonly CatalogSource[]>();
  readonly #kept = new Map<string, KeptView>();

  constructor(catalog: CatalogStore, vectors: TextVectors) {
    this.whole = { catalog, index: new CatalogSearch(vectors) };
    this.#vectors = vectors;
  }

  async of(principal: Principal | undefined): Promise<CatalogView> {
    if (principal === undefined) return this.whole;
    const all = await this.whole.catalog.sources();
    const governed = this.#governed.get(all) ?? [...all.values()].map(({ source }) => source).filter(isGoverned);
    this.#governed.set(all, governed);
    const standings = new Map(governed.map(({ name, access = [] }) => [name, standingOf(access, principal)]));
    const key = digestOf([...standings]);
    const before = this.#kept.get(key);
    const view =
      before?.madeFrom === all
        ? before
        : {
            madeFrom: all,
            catalog: this.#catalogOf(all, standings),
            index: standings.size === 0 ? this.whole.index : (before?.index ?? new CatalogSearch(this.#vectors)),
          };
    this.#kept.delete(key);
    this.#kept.set(key, view);
    if (this.#kept.size > MAX_KEPT_VIEWS) this.#kept.delete(this.#kept.keys().next().value as string);
    return view;
  }

  #catalogOf(all: Sources, standings: ReadonlyMap<string, Standing>): ReadableCatalog {
    const seen = [...all].flatMap(([name, loaded]): [string, Loaded][] => {
      const standing = standings.get(name);
      if (standing === undefined) return [[name, loaded]];
      const source = viewOf(loaded.source, standing);
      return source ? [[name, { ...loaded, source, summary: summaryOf(source, loaded.summary.syncedAt) }]] : [];
    });
    const sources = standings.size === 0 ? all : new Map(seen);
    return {
      sources: async () => sources,
      summaries: async () => [...sources.values()].map(({ summary }) => summary),
      get: async (name) => sources.get(name) ?? Promise.reject(unknownSource(name, sources.keys())),
      histories: () => this.whole.catalog.histories(),
    };
  }
}
