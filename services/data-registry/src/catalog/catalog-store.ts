import { createHash, randomUUID } from "node:crypto";
import { canonicalJson, didYouMean, WeirError } from "@weir/core";
import type { CatalogSource, SourceSummary } from "@weir/messages";
import { type Collection, type Store, updateDocument } from "@weir/store";
import { catalogSource, withoutSensitiveValues } from "./edits.ts";
import type { Entry, History } from "./entry.ts";

const MAX_WRITE_ATTEMPTS = 20;
const NO_HISTORY: History = { queries: [], saved: [] };

/** A source's small document. Its entry may outgrow one, and so is a blob that this points at. */
interface SourcePointer {
  readonly summary: SourceSummary;
  readonly blob: string;
}

export interface Loaded {
  readonly entry: Entry;
  readonly source: CatalogSource;
  readonly summary: SourceSummary;
}

export type Sources = ReadonlyMap<string, Loaded>;

export type ReadableCatalog = Pick<CatalogStore, "summaries" | "sources" | "get" | "histories">;

/** One tenant's catalog. Other replicas write to it too, so what is cached here is checked against a stamp. */
export class CatalogStore {
  readonly #store: Store;
  readonly #prefix: string;
  readonly #heads: Collection<SourcePointer>;
  readonly #histories: Collection<History>;
  readonly #stamps: Collection<string>;
  readonly #cache = new Map<string, Loaded & { readonly blob: string }>();
  #sources: { stamp: string | undefined; value: Sources } | undefined;
  #history: { stamp: string | undefined; value: ReadonlyMap<string, History> } | undefined;

  constructor(store: Store, tenant: string) {
    this.#store = store;
    this.#prefix = `${encodeURIComponent(tenant)}/`;
    this.#heads = store.collection("data-registry.sources");
    this.#histories = store.collection("data-registry.history");
    this.#stamps = store.collection("data-registry.stamps");
  }

  async summaries(): Promise<SourceSummary[]> {
    return (await this.#heads.list({ prefix: this.#prefix })).map(({ value }) => value.summary);
  }

  /** A random stamp, which every write replaces before it resolves. */
  async revision(): Promise<string> {
    return (await this.#stamps.get(`${this.#prefix}sources`))?.value ?? "";
  }

  /** The same object for as long as nothing changes. */
  async sources(): Promise<Sources> {
    const stamp = await this.revision();
    if (this.#sources === undefined || this.#sources.stamp !== stamp) {
      this.#sources = { stamp, value: await this.#loadAll() };
    }
    return this.#sources.value;
  }

  async find(name: string): Promise<Loaded | undefined> {
    return (await this.#read(name)).loaded;
  }

  async get(name: string): Promise<Loaded> {
    const found = await this.find(name);
    if (found) return found;
    const names = (await this.summaries()).map((summary) => summary.name);
    throw unknownSource(name, names);
  }

  /** Writes a source whole or not at all. `change` runs again if another write came between. */
  async update(name: string, change: (before: Entry | undefined) => Entry): Promise<Loaded> {
    for (let attempt = 0; attempt < MAX_WRITE_ATTEMPTS; attempt++) {
      const { loaded: before, revision } = await this.#read(name);
      const changed = change(before?.entry);
      const next = load({ ...changed, found: withoutSensitiveValues(changed.found, changed) });
      const isSame = next.source.revision === before?.source.revision;
      const blob = isSame ? before.blob : `${this.#blobPrefix(name)}${randomUUID()}`;
      if (!isSame) await this.#store.blobs.put(blob, Buffer.from(JSON.stringify(next.entry)));
      const won = await this.#heads.putIf(this.#prefix + name, { summary: next.summary, blob }, revision);
      if (won) {
        this.#cache.set(name, { ...next, blob });
        await this.#touch("sources");
      }
      const unused = won ? before?.blob : blob;
      if (!isSame && unused) await this.#store.blobs.deletePrefix(unused);
      if (won) return next;
    }
    throw busy(name);
  }

  async remove(name: string): Promise<void> {
    await this.#histories.delete([this.#prefix + name]);
    await this.#heads.delete([this.#prefix + name]);
    await Promise.all([this.#touch("sources"), this.#touch("history")]);
    await this.#store.blobs.deletePrefix(this.#blobPrefix(name));
    this.#cache.delete(name);
  }

  /** By source. The same object for as long as nothing changes. */
  async histories(): Promise<ReadonlyMap<string, History>> {
    const stamp = (await this.#stamps.get(`${this.#prefix}history`))?.value;
    if (this.#history === undefined || this.#history.stamp !== stamp) {
      const stored = await this.#histories.list({ prefix: this.#prefix });
      const value = new Map(stored.map(({ id, value }) => [id.slice(this.#prefix.length), value]));
      this.#history = { stamp, value };
    }
    return this.#history.value;
  }

  async updateHistory(name: string, change: (before: History) => History): Promise<void> {
    await updateDocument(this.#histories, this.#prefix + name, (before = NO_HISTORY) => change(before));
    await this.#touch("history");
  }

  #blobPrefix(name: string): string {
    return `data-registry/${this.#prefix}${name}/`;
  }

  #touch(what: "sources" | "history"): Promise<void> {
    return this.#stamps.put(this.#prefix + what, randomUUID());
  }

  async #loadAll(): Promise<Sources> {
    const heads = await this.#heads.list({ prefix: this.#prefix });
    const all = await Promise.all(
      heads.map(async ({ value }) => (await this.#open(value)) ?? this.find(value.summary.name)),
    );
    const sources = new Map(all.flatMap((loaded) => (loaded ? [[loaded.entry.name, loaded] as const] : [])));
    for (const name of this.#cache.keys()) if (!sources.has(name)) this.#cache.delete(name);
    return sources;
  }

  async #read(name: string): Promise<{ loaded?: Loaded & { readonly blob: string }; revision: number }> {
    for (let attempt = 0; attempt < MAX_WRITE_ATTEMPTS; attempt++) {
      const head = await this.#heads.get(this.#prefix + name);
      if (head === undefined) return { revision: 0 };
      const loaded = await this.#open(head.value);
      if (loaded) return { loaded, revision: head.revision };
    }
    throw busy(name);
  }

  /** Undefined where a newer write has just taken the blob away. */
  async #open({ summary, blob }: SourcePointer): Promise<(Loaded & { readonly blob: string }) | undefined> {
    const cached = this.#cache.get(summary.name);
    if (cached?.blob === blob) return { ...cached, summary, entry: { ...cached.entry, syncedAt: summary.syncedAt } };
    const bytes = await this.#store.blobs.get(blob);
    if (bytes === undefined) return undefined;
    const entry = { ...(JSON.parse(Buffer.from(bytes).toString()) as Entry), syncedAt: summary.syncedAt };
    const loaded = { entry, source: catalogSource(entry, summary.revision), summary, blob };
    this.#cache.set(summary.name, loaded);
    return loaded;
  }
}

function load(entry: Entry): Loaded {
  const { syncedAt, ...content } = entry;
  const revision = createHash("sha256").update(canonicalJson(content)).digest("base64url").slice(0, 22);
  const source = catalogSource(entry, revision);
  return { entry, source, summary: summaryOf(source, syncedAt) };
}

export function summaryOf(source: CatalogSource, syncedAt: string): SourceSummary {
  const { name, connection, description, lakehouse, lake, tables, revision } = source;
  const rows = tables.reduce((sum, table) => sum + (table.rows ?? 0), 0);
  return {
    name,
    kind: connection.kind,
    url: connection.url,
    description,
    lakehouse,
    lake,
    tables: tables.length,
    rows,
    revision,
    syncedAt,
  };
}

export function unknownSource(name: string, known: Iterable<string>): WeirError {
  const mend = didYouMean(name, known) || " Add one with weir sources add.";
  return new WeirError("not_found", `No source is named "${name}".${mend}`);
}

function busy(name: string): WeirError {
  return new WeirError("conflict", `The source "${name}" keeps being changed by others. Try again.`, {
    retryable: true,
  });
}
