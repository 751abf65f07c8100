import type { Principal, SessionSettings } from "@weir/core";
import type { CatalogSource, DataHit, dataSearch, ListedSource } from "@weir/messages";
import type { TextVectors } from "@weir/search";
import { LRUCache } from "lru-cache";
import type { z } from "zod";
import {
  type CatalogStore,
  type Loaded,
  type ReadableCatalog,
  type Sources,
  summaryOf,
  unknownSource,
} from "../catalog/catalog-store.ts";
import { CatalogSearch } from "../search/catalog-search.ts";
import { type ApplicableRules, applicableRules } from "./applicable-rules.ts";
import { digestOf, viewOf } from "./view-of.ts";

/** Each has its own search indices. Beyond this many, the one that was used longest ago is dropped. */
const MAX_KEPT_VIEWS = 16;

/** The catalog as one caller knows it. */
export interface CatalogView {
  readonly catalog: ReadableCatalog;
  search(request: z.output<typeof dataSearch.request>): Promise<DataHit[]>;
}

interface Indexed {
  readonly catalog: ReadableCatalog;
  /** It is given nothing but that catalog, so neither a hit nor a score can tell of anything else. */
  readonly index: CatalogSearch;
}

const isGoverned = ({ access, tables }: CatalogSource): boolean =>
  access !== undefined || tables.some(({ columns }) => columns.some(({ sensitive }) => sensitive));

/** One tenant's views. Principals for whom the rules fall alike share one, whatever their names and attributes. */
export class CatalogViews {
  /** The view of the program that opened Weir. */
  readonly whole: Indexed;
  readonly #vectors: TextVectors;
  readonly #governed = new WeakMap<Sources, readonly CatalogSource[]>();
  readonly #kept = new LRUCache<string, Indexed & { readonly madeFrom: Sources }>({ max: MAX_KEPT_VIEWS });

  constructor(catalog: CatalogStore, vectors: TextVectors) {
    this.whole = { catalog, index: new CatalogSearch(vectors) };
    this.#vectors = vectors;
  }

  /** What a session's principal may read, among the sources that the session may use. */
  async of({ principal, sources: granted }: Pick<SessionSettings, "principal" | "sources">): Promise<CatalogView> {
    const { catalog, index } = principal ? await this.#seenBy(principal) : this.whole;
    if (granted === undefined) return { catalog, search: (request) => index.search(catalog, request) };
    const usable = new Map([...(await catalog.sources())].filter(([name]) => granted.includes(name)));
    const narrowed = this.#holding(usable);
    return {
      catalog: narrowed,
      async search({ sources = [...usable.keys()], ...request }) {
        await Promise.all(sources.map(narrowed.get));
        return index.search(catalog, { ...request, sources });
      },
    };
  }

  /** The reply to `data.catalog`. */
  async listing(
    session: Pick<SessionSettings, "principal" | "sources">,
  ): Promise<{ sources: ListedSource[]; governed: boolean }> {
    const seen = [...(await (await this.of(session)).catalog.sources()).values()];
    return {
      sources: seen.map(({ summary: { name, kind, revision } }) => ({ name, kind, revision })),
      governed: seen.some(({ source }) => isGoverned(source)),
    };
  }

  async #seenBy(principal: Principal): Promise<Indexed> {
    const all = await this.whole.catalog.sources();
    const governed = this.#governed.get(all) ?? [...all.values()].map(({ source }) => source).filter(isGoverned);
    this.#governed.set(all, governed);
    const rulesBySource = new Map(governed.map(({ name, access = [] }) => [name, applicableRules(access, principal)]));
    const key = digestOf([...rulesBySource]);
    const before = this.#kept.get(key);
    const view =
      before?.madeFrom === all
        ? before
        : {
            madeFrom: all,
            catalog: this.#holding(viewsOf(all, rulesBySource)),
            index: rulesBySource.size === 0 ? this.whole.index : (before?.index ?? new CatalogSearch(this.#vectors)),
          };
    this.#kept.set(key, view);
    return view;
  }

  #holding(sources: Sources): ReadableCatalog {
    return {
      sources: async () => sources,
      summaries: async () => [...sources.values()].map(({ summary }) => summary),
      get: async (name) => sources.get(name) ?? Promise.reject(unknownSource(name, sources.keys())),
      histories: () => this.whole.catalog.histories(),
    };
  }
}

function viewsOf(all: Sources, rulesBySource: ReadonlyMap<string, ApplicableRules>): Sources {
  if (rulesBySource.size === 0) return all;
  const seen = [...all].flatMap(([name, loaded]): [string, Loaded][] => {
    const applicable = rulesBySource.get(name);
    if (applicable === undefined) return [[name, loaded]];
    const source = viewOf(loaded.source, applicable);
    return source ? [[name, { ...loaded, source, summary: summaryOf(source, loaded.summary.syncedAt) }]] : [];
  });
  return new Map(seen);
}
