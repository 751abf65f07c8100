export interface Stored<T> {
  readonly id: string;
  readonly value: T;
  /** Starts at 1, and rises with every write of this id. */
  readonly revision: number;
}

export interface ListOptions {
  readonly prefix?: string;
  /** Only ids after this one, in the direction of the listing. Ids are ordered by their UTF-8 bytes. */
  readonly after?: string;
  readonly limit?: number;
  readonly descending?: boolean;
}

/** JSON documents by id. Design ids so that a prefix is a query: `TENANT/NAME/VERSION`. Writes resolve once durable. */
export interface Collection<T> {
  get(id: string): Promise<Stored<T> | undefined>;
  put(id: string, value: T): Promise<void>;
  /** One round trip, but not atomic on every back end. */
  putMany(documents: readonly { readonly id: string; readonly value: T }[]): Promise<void>;
  /** Writes only if the document is at that revision (0: does not exist), and says whether it did. */
  putIf(id: string, value: T, revision: number): Promise<boolean>;
  /** Adds documents that do not exist, each at the revision that it had in a backup. */
  restore(documents: readonly Stored<T>[]): Promise<void>;
  delete(ids: readonly string[]): Promise<void>;
  deletePrefix(prefix: string): Promise<void>;
  /** Documents in the order of their ids. */
  list(options?: ListOptions): Promise<Stored<T>[]>;
}

/**
 * Start each id, and each prefix, with `OWNER/`, since rights are granted by that. A backup takes a service's blob
 * only where one of its documents names it, in a field `blob`.
 */
export interface Blobs {
  /** Replaces what the id held. */
  put(id: string, bytes: Uint8Array): Promise<void>;
  get(id: string): Promise<Uint8Array | undefined>;
  deletePrefix(prefix: string): Promise<void>;
}

export interface Reachability {
  /** Whether the server answered when it was last asked. */
  readonly reachable: boolean;
  /** When it last did not. */
  readonly unreachableAt?: number;
}

export interface Store {
  /** Name it `SERVICE.WHAT`, since rights are granted by that prefix. */
  collection<T>(name: string): Collection<T>;
  /** The names of those that hold a document, in order. It needs the right to read them all. */
  collections(): Promise<string[]>;
  readonly blobs: Blobs;
  /** Absent where there is no server that could be out of reach. */
  reachability?(): Reachability;
  close(): Promise<void>;
}
