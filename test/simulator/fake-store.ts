import { WeirError } from "@weir/core";
import type { Collection, Store, Stored } from "@weir/store";
import type { Process } from "./world.ts";

type Reach = <T>(serve: () => T) => Promise<T>;
type Documents = Map<string, { json: string; revision: number }>;

const unavailable = () => new WeirError("store_unavailable", "The simulated store is away.", { retryable: true });

/** A store in memory. A call may fail before or after it takes effect, and `putMany` may be cut short. */
export class FakeStore {
  readonly #collections = new Map<string, Documents>();
  readonly #blobs = new Map<string, Uint8Array>();
  /** The store as an observer sees it: at once, and with no faults. */
  readonly direct: Store = this.#through(async (serve) => serve());

  storeFor(process: Process): Store {
    const { world } = process;
    const mayFail = (): void => {
      if (world.random.chance(world.rates.storeFault)) throw unavailable();
    };
    return this.#through((serve) =>
      process.ask(() => {
        mayFail();
        const answer = serve();
        mayFail();
        return answer;
      }),
    );
  }

  #through(reach: Reach): Store {
    return {
      collection: (name) => {
        const documents = this.#collections.get(name) ?? new Map();
        this.#collections.set(name, documents);
        return collectionOf(documents, reach);
      },
      blobs: {
        put: (id, bytes) => reach(() => void this.#blobs.set(id, bytes)),
        get: (id) => reach(() => this.#blobs.get(id)),
        deletePrefix: (prefix) => reach(() => deletePrefix(this.#blobs, prefix)),
      },
      close: async () => {},
    };
  }
}

function collectionOf<T>(documents: Documents, reach: Reach): Collection<T> {
  const revisionOf = (id: string) => documents.get(id)?.revision ?? 0;
  const write = (id: string, json: string) => void documents.set(id, { json, revision: revisionOf(id) + 1 });
  const read = (id: string): Stored<T> => ({
    id,
    revision: revisionOf(id),
    value: JSON.parse(`${documents.get(id)?.json}`),
  });
  const put = (id: string, value: T) => reach(write.bind(undefined, id, JSON.stringify(value)));
  return {
    put,
    putMany: async (many) => void (await Promise.all(many.map(({ id, value }) => put(id, value)))),
    get: (id) => reach(() => (documents.has(id) ? read(id) : undefined)),
    putIf: (id, value, revision) =>
      reach(() => {
        const matches = revisionOf(id) === revision;
        if (matches) write(id, JSON.stringify(value));
        return matches;
      }),
    delete: (ids) => reach(() => void ids.map((id) => documents.delete(id))),
    deletePrefix: (prefix) => reach(() => deletePrefix(documents, prefix)),
    list: ({ prefix = "", after, limit, descending } = {}) =>
      reach(() => {
        const isBeyond = (id: string) => after === undefined || (descending ? id < after : id > after);
        const ids = [...documents.keys()].filter((id) => id.startsWith(prefix) && isBeyond(id)).sort();
        return (descending ? ids.reverse() : ids).slice(0, limit).map(read);
      }),
  };
}

function deletePrefix(map: Map<string, unknown>, prefix: string): void {
  for (const id of map.keys()) if (id.startsWith(prefix)) map.delete(id);
}
