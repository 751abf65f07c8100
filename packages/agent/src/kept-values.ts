import { cloneJson, type Json, WeirError } from "@weir/core";
import type { Collection, Store } from "@weir/store";

const MAX_KEY_CHARS = 200;
const MAX_VALUE_CHARS = 100_000;
const MAX_LISTED = 10_000;

/** Whose values they are. They go when that user or session is erased. With neither, they are the tenant's. */
export type KeptFor = { readonly user?: string; readonly session?: string };

export interface Kept {
  readonly key: string;
  readonly value: Json;
  /** Starts at 1, and rises with every write of this key. */
  readonly revision: number;
}

/**
 * Values that outlast sessions. They are outside the log: a write is durable at once and not with the commit, nothing
 * is recorded unless it is inside `ctx.step`, and no label comes or goes with a value.
 */
export interface KeptValues {
  get(key: string): Promise<Kept | undefined>;
  /** Up to 10,000, in the order of their keys. */
  list(after?: string): Promise<Kept[]>;
  /** With a revision (0: does not exist), it writes only if the key is still at that one. Says whether it wrote. */
  put(key: string, value: Json, revision?: number): Promise<boolean>;
  delete(keys: readonly string[]): Promise<void>;
}

export const keptCollection = (store: Store): Collection<Json> => store.collection<Json>("runtime.kept");

const segment = (text: string): string => text.replace(/[%/]/g, encodeURIComponent);

export function keptPrefix(tenant: string, { user, session }: KeptFor): string {
  if (session !== undefined) return `${tenant}/session/${segment(session)}/`;
  return user === undefined ? `${tenant}/all/` : `${tenant}/user/${segment(user)}/`;
}

interface Keeper {
  readonly store: Store;
  readonly tenant: string;
  /** Throws where the agent may not write now. */
  beforeWrite(): void;
  /** Makes a call that is safe to repeat, for as long as the store is out of reach. */
  persist<T>(call: () => Promise<T>): Promise<T>;
}

export function keptValues({ store, tenant, beforeWrite, persist }: Keeper, name: string, owner: KeptFor): KeptValues {
  const collection = keptCollection(store);
  const prefix = `${keptPrefix(tenant, owner)}${segment(name)}/`;
  const idOf = (key: string): string => {
    if (key.length <= MAX_KEY_CHARS) return prefix + key;
    throw new WeirError("too_large", `A key of ctx.store may have ${MAX_KEY_CHARS} characters.`);
  };
  return {
    async get(key) {
      const found = await persist(() => collection.get(idOf(key)));
      return found && { key, value: found.value, revision: found.revision };
    },
    async list(after) {
      const found = await persist(() => collection.list({ prefix, after: after && idOf(after), limit: MAX_LISTED }));
      return found.map(({ id, value, revision }) => ({ key: id.slice(prefix.length), value, revision }));
    },
    async put(key, given, revision) {
      beforeWrite();
      const value = cloneJson(given ?? null);
      if (JSON.stringify(value).length > MAX_VALUE_CHARS)
        throw new WeirError("too_large", `A value of ctx.store may have ${MAX_VALUE_CHARS} characters as JSON.`);
      if (revision !== undefined) return collection.putIf(idOf(key), value, revision);
      await persist(() => collection.put(idOf(key), value));
      return true;
    },
    async delete(keys) {
      beforeWrite();
      await persist(() => collection.delete(keys.map(idOf)));
    },
  };
}
