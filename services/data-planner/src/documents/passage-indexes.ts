import type { Context, ServiceDependencies } from "@weir/agent";
import type { Passages, PassagesOptions } from "@weir/connectors";
import { invariant, Slots } from "@weir/core";
import {
  type CatalogSource,
  type CatalogTable,
  type dataIndex,
  dataResolve,
  type ReplyOf,
  type RequestOf,
} from "@weir/messages";
import type { Connections } from "../catalog/connections.ts";
import { PassageIndex } from "./passage-index.ts";
import { PassageVectors } from "./passage-vectors.ts";

/**
 * A question waits for at most this many new passages to be embedded. The rest are left to the next sync, and until
 * then only keyword search finds them.
 */
const MAX_EMBEDDED_FOR_QUESTION = 100;
const PROGRESS_EVERY_MS = 250;

/** Whether a table holds a document source's passages, and the asker may read every column that the index uses. */
export function isIndexed({ kind, columns }: CatalogTable): boolean {
  const isReadable = (name: string): boolean => columns.some((column) => column.name === name && !column.sensitive);
  return kind === "chunks" && ["file", "position", "heading", "text"].every(isReadable);
}

/** This process's index of each document source. */
export class PassageIndexes {
  readonly #dependencies: ServiceDependencies;
  readonly #connections: Connections;
  /** The latest update of each source's index. Updates are chained, so that they run one at a time. */
  readonly #latest = new Map<string, Promise<PassageIndex | undefined>>();
  readonly #syncs = new Map<string, Slots>();

  constructor(dependencies: ServiceDependencies, connections: Connections) {
    this.#dependencies = dependencies;
    this.#connections = connections;
  }

  /**
   * The index with which to answer a question. It is up to date for the files in `check`, but may lag for other files
   * of a large folder.
   */
  async current(
    tenant: string,
    source: CatalogSource,
    options: Required<Pick<PassagesOptions, "signal" | "check">>,
  ): Promise<PassageIndex> {
    return this.#update(tenant, source.name, await this.#read(tenant, source, options), options.signal);
  }

  /**
   * Embeds each passage that has no vector yet, as part of a sync. A source's syncs run one at a time, so that a
   * resumed sync and a new one do not embed the same passages.
   */
  serve(request: RequestOf<typeof dataIndex>, ctx: Context): Promise<ReplyOf<typeof dataIndex>> {
    const key = `${ctx.session.tenant}/${request.source}`;
    const slots = this.#syncs.get(key) ?? new Slots(1);
    this.#syncs.set(key, slots);
    return slots.run(() => this.#sync(request, ctx), ctx.signal);
  }

  async #sync(
    { source: name, removed }: RequestOf<typeof dataIndex>,
    ctx: Context,
  ): Promise<ReplyOf<typeof dataIndex>> {
    const {
      signal,
      session: { tenant },
    } = ctx;
    const vectors = await this.#vectorsOf(tenant, name);
    const [source] = removed
      ? []
      : (await this.#dependencies.request(dataResolve, { sources: [name] }, { tenant })).sources;
    if (!source?.tables.some(isIndexed)) {
      this.#latest.delete(`${tenant}/${name}`);
      await vectors?.clear();
      return { embedded: 0 };
    }
    const read = await this.#read(tenant, source, { signal, onProgress: reporter(ctx, `reading ${name}`) });
    await vectors?.reconcile(read.passages);
    const onProgress = reporter(ctx, `embedding ${name}`);
    const embedded = (await vectors?.embedMissing(read.passages, { signal, onProgress })) ?? 0;
    await this.#update(tenant, name, read, signal);
    return { embedded };
  }

  #read(tenant: string, source: CatalogSource, options: PassagesOptions): Promise<Passages> {
    return this.#connections.use(tenant, source, ({ passages }) => {
      invariant(passages !== undefined, "a source with a table of passages gives them");
      return passages(options);
    });
  }

  #update(tenant: string, name: string, read: Passages, signal: AbortSignal): Promise<PassageIndex> {
    const key = `${tenant}/${name}`;
    const before = this.#latest.get(key);
    const update = async (): Promise<PassageIndex> => {
      const previous = await before;
      if (previous?.version === read.version) return previous;
      const vectors = await this.#vectorsOf(tenant, name);
      const added = (await vectors?.reconcile(read.passages)) ?? [];
      if (added.length <= MAX_EMBEDDED_FOR_QUESTION) await vectors?.embedMissing(added, { signal });
      return PassageIndex.of(read, vectors, previous);
    };
    const updated = update();
    this.#latest.set(
      key,
      updated.catch(() => before),
    );
    return updated;
  }

  async #vectorsOf(tenant: string, source: string): Promise<PassageVectors | undefined> {
    const model = await this.#dependencies.embedder();
    return model && PassageVectors.open(this.#dependencies, model, { tenant, source });
  }
}

function reporter(ctx: Context, label: string): (done: number, total: number) => void {
  let reportedMs = 0;
  return (done, total) => {
    if (Date.now() - reportedMs < PROGRESS_EVERY_MS) return;
    reportedMs = Date.now();
    ctx.progress({ done, total, label });
  };
}
