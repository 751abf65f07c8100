import { Recent, type SessionSettings } from "@weir/core";
import {
  type CatalogSource,
  dataCatalog,
  dataResolve,
  type ListedSource,
  mayHoldTable,
  type Requester,
} from "@weir/messages";
import type { Context } from "../context.ts";
import { SharedLookup } from "./shared-lookup.ts";

const MAX_TENANTS = 1024;
const MAX_VIEWS = 4096;
const MAX_ENTRIES = 2000;
const MAX_FETCHES = 64;

type Asker = Pick<SessionSettings, "tenant" | "principal">;

interface Listing {
  readonly revision: string;
  readonly sources: readonly ListedSource[];
  readonly governed: boolean;
}

const keyOf = (tenant: string, { name, revision }: Pick<ListedSource, "name" | "revision">): string =>
  `${tenant}/${name}/${revision}`;

/**
 * A process's copy of the data registry's catalog. Every listing is checked with the registry, or is under its lease.
 * Entries are kept by revision, and a principal's view of a source has a revision of its own.
 */
export class SourceCache {
  readonly #request: Requester;
  readonly #listings = new SharedLookup<Listing>(MAX_TENANTS);
  readonly #views = new Recent<readonly ListedSource[]>(MAX_VIEWS);
  readonly #entries = new Recent<CatalogSource>(MAX_ENTRIES);
  readonly #fetches = new SharedLookup<CatalogSource[]>(MAX_FETCHES);

  constructor(request: Requester) {
    this.#request = request;
  }

  /** The sources that a session may use now, as its principal may see them. */
  async list(session: Context["session"]): Promise<ListedSource[]> {
    const { sources: allowed, disabledSources } = session;
    if (allowed?.length === 0) return [];
    return (await this.#listFor(session)).filter(
      ({ name }) => (allowed?.includes(name) ?? true) && !disabledSources?.includes(name),
    );
  }

  /** The entries of sources that `list` gave for this asker, in their order. */
  async entries(asker: Asker, listed: readonly ListedSource[]): Promise<CatalogSource[]> {
    const cached = listed.map((source) => this.#entries.find(keyOf(asker.tenant, source)));
    const missing = listed.filter((_, at) => !cached[at]).map(({ name }) => name);
    const fetched = missing.length > 0 ? await this.#fetch(asker, { sources: missing }) : [];
    return listed.flatMap(({ name }, at) => cached[at] ?? fetched.find((source) => source.name === name) ?? []);
  }

  /** The entries of those listed sources that may have a table with one of these names. */
  async holding(asker: Asker, listed: readonly ListedSource[], tables: readonly string[]): Promise<CatalogSource[]> {
    const cached = listed.flatMap((source) => this.#entries.find(keyOf(asker.tenant, source)) ?? []);
    const held = cached.filter((source) => tables.some((table) => mayHoldTable(source, table)));
    if (cached.length === listed.length) return held;
    const known = Object.fromEntries(held.map(({ name, revision }) => [name, revision]));
    const fetched = await this.#fetch(asker, { holding: [...tables], known });
    const byName = new Map([...held, ...fetched].map((source) => [source.name, source]));
    return listed.flatMap(({ name }) => byName.get(name) ?? []);
  }

  async #listFor({ tenant, principal }: Asker): Promise<readonly ListedSource[]> {
    const whole = await this.#listings.get(tenant, async (last) => {
      const asked = { revision: last?.revision, lease: true };
      const { leaseMs, revision, listing } = await this.#request(dataCatalog, asked, { tenant, provisional: true });
      return { value: listing ? { revision, ...listing } : (last as Listing), leaseMs };
    });
    if (!principal || !whole.governed) return whole.sources;
    // This key is safe to cache by: a view depends only on the catalog and the principal, and revisions are never
    // reused.
    const key = JSON.stringify([tenant, whole.revision, principal]);
    const known = this.#views.find(key);
    if (known) return known;
    const { listing } = await this.#request(dataCatalog, {}, { tenant, principal, provisional: true });
    return this.#views.get(key, () => listing?.sources ?? []);
  }

  #fetch(
    { tenant, principal }: Asker,
    wanted: { sources: string[] } | { holding: string[]; known: Record<string, string> },
  ): Promise<CatalogSource[]> {
    return this.#fetches.get(JSON.stringify([tenant, principal, wanted]), async () => {
      const { sources } = await this.#request(dataResolve, wanted, { tenant, principal, provisional: true });
      return { value: sources.map((source) => this.#entries.get(keyOf(tenant, source), () => source)) };
    });
  }
}
