import { Slots } from "@weir/core";
import { type Collection, pagesOf, type Store, updateDocument } from "@weir/store";

/** A replica that is further behind than this many changed documents reads them all again. */
const MAX_JOURNAL_ENTRIES = 32;
const PAGE_SIZE = 2000;

/** Every document that was written after the journal's revision `since`, with the revision that announced it. */
interface Journal {
  readonly since: number;
  readonly written: readonly (readonly [revision: number, key: string])[];
}

/** The id of a tenant's document. Its parts are escaped, so that no name can reach into another's prefix. */
export function documentId(...parts: readonly string[]): string {
  return parts.map((part) => part.replace(/[%/]/g, encodeURIComponent)).join("/");
}

/**
 * One tenant's documents of a collection, in memory. A writer stores documents and then announces their keys in a small
 * journal, so that one read tells any replica whether its copy is current, and what to read again.
 */
export class Mirror<T extends { readonly name: string }> {
  readonly collection: Collection<T>;
  readonly #journals: Collection<Journal>;
  readonly #tenant: string;
  #values = new Map<string, T>();
  #revision = -1;
  readonly #reads = new Slots(1);

  constructor(store: Store, collection: string, tenant: string) {
    this.collection = store.collection(collection);
    this.#journals = store.collection(`${collection}-journal`);
    this.#tenant = tenant;
  }

  /** By name, as of the last `refresh`. */
  get values(): ReadonlyMap<string, T> {
    return this.#values;
  }

  get revision(): number {
    return this.#revision;
  }

  idOf(name: string): string {
    return documentId(this.#tenant, name);
  }

  async refresh(): Promise<void> {
    const { value, revision = 0 } = (await this.#journals.get(this.#tenant)) ?? {};
    if (revision > this.#revision) await this.#reads.run(() => this.#read(value, revision));
  }

  /** Call it after writing or deleting these documents. */
  async announce(names: readonly string[]): Promise<void> {
    await updateDocument(this.#journals, this.#tenant, (journal = { since: 0, written: [] }, revision) => {
      const written = [...journal.written, ...names.map((name) => [revision + 1, name] as const)];
      const since = written.at(-MAX_JOURNAL_ENTRIES - 1)?.[0] ?? journal.since;
      return { since, written: written.filter(([at]) => at > since) };
    });
  }

  async #read(journal: Journal | undefined, revision: number): Promise<void> {
    if (revision <= this.#revision) return;
    if (journal === undefined || journal.since > this.#revision) {
      this.#values = await this.#readAll();
    } else {
      const names = journal.written.filter(([at]) => at > this.#revision).map(([, name]) => name);
      const found = await Promise.all(names.map((name) => this.collection.get(this.idOf(name))));
      for (const name of names) this.#values.delete(name);
      for (const stored of found) if (stored) this.#values.set(stored.value.name, stored.value);
    }
    this.#revision = revision;
  }

  async #readAll(): Promise<Map<string, T>> {
    const values = new Map<string, T>();
    for await (const page of pagesOf(this.collection, { prefix: this.idOf(""), limit: PAGE_SIZE }))
      for (const { value } of page) values.set(value.name, value);
    return values;
  }
}
