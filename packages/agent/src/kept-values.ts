import { cloneJson, isJsonObject, type Json, type Labels, LabelsSchema, TRUSTED, WeirError } from "@weir/core";
import type { Collection, Store, Stored } from "@weir/store";

const MAX_KEY_CHARS = 200;
const MAX_VALUE_CHARS = 100_000;
const MAX_LISTED = 10_000;
/** The field that marks a document as a value with its labels. Any other document is a trusted, unrestricted value. */
const LABELS_FIELD = "weir:labels";

/**
 * The owner of stored values. They are deleted when that user or session is erased. With neither, they belong to the
 * tenant.
 */
export type KeptFor = { readonly user?: string; readonly session?: string };

export interface KeptOptions extends KeptFor {
  /**
   * Whether reading a value adds its labels to the firing. A handler that sets this to false must call `ctx.label` for
   * whatever it passes on.
   */
  readonly takesLabels?: boolean;
}

export interface Kept {
  readonly key: string;
  readonly value: Json;
  /** The labels of everything that its writer had seen. */
  readonly labels: Labels;
  /** Starts at 1, and rises with every write of this key. */
  readonly revision: number;
}

/**
 * A key-value store that outlasts sessions. It is outside the log: a write is durable at once, not at the commit, and
 * nothing is recorded unless it is inside `ctx.step`. A value keeps its writer's labels, and passes them to its reader.
 */
export interface KeptValues {
  get(key: string): Promise<Kept | undefined>;
  /** Lists up to 10,000 values, in key order. */
  list(after?: string): Promise<Kept[]>;
  /**
   * Writes a value, and returns whether it did. With `revision`, it writes only if the key is still at that revision (0
   * for a new key).
   */
  put(key: string, value: Json, revision?: number): Promise<boolean>;
  delete(keys: readonly string[]): Promise<void>;
}

export const keptCollection = (store: Store): Collection<Json> => store.collection<Json>("runtime.kept");

const segment = (text: string): string => text.replace(/[%/]/g, encodeURIComponent);

export function keptPrefix(tenant: string, { user, session }: KeptFor): string {
  if (session !== undefined) return `${tenant}/session/${segment(session)}/`;
  return user === undefined ? `${tenant}/all/` : `${tenant}/user/${segment(user)}/`;
}

interface StoreAccess {
  readonly store: Store;
  readonly tenant: string;
  /** Throws where the agent may not write now. */
  beforeWrite(): void;
  /** The labels of everything that the handler has seen so far. */
  labels(): Labels;
  /** Throws where the agent may not see a value with these labels. */
  beforeRead(labels: Labels): void;
  /** Retries an idempotent call for as long as the store is unreachable. */
  persist<T>(call: () => Promise<T>): Promise<T>;
}

const hasLabels = (document: Json): document is Record<string, Json> =>
  isJsonObject(document) && LABELS_FIELD in document;

function toDocument(value: Json, labels: Labels): Json {
  const isPlain = labels.trusted && labels.audience === undefined && !hasLabels(value);
  return isPlain ? value : { [LABELS_FIELD]: labels, value };
}

function fromDocument(document: Json): Pick<Kept, "value" | "labels"> {
  if (!hasLabels(document)) return { value: document, labels: TRUSTED };
  return { value: document.value ?? null, labels: LabelsSchema.parse(document[LABELS_FIELD]) };
}

export function keptValues(
  access: StoreAccess,
  name: string,
  { takesLabels = true, ...owner }: KeptOptions,
): KeptValues {
  const { store, tenant, beforeWrite, persist } = access;
  const collection = keptCollection(store);
  const prefix = `${keptPrefix(tenant, owner)}${segment(name)}/`;
  const idOf = (key: string): string => {
    if (key.length <= MAX_KEY_CHARS) return prefix + key;
    throw new WeirError("too_large", `A key of ctx.store may have ${MAX_KEY_CHARS} characters.`);
  };
  const read = ({ id, value: document, revision }: Stored<Json>): Kept => {
    const { value, labels } = fromDocument(document);
    if (takesLabels) access.beforeRead(labels);
    return { key: id.slice(prefix.length), value, labels, revision };
  };
  return {
    async get(key) {
      const found = await persist(() => collection.get(idOf(key)));
      return found && read(found);
    },
    async list(after) {
      const found = await persist(() => collection.list({ prefix, after: after && idOf(after), limit: MAX_LISTED }));
      return found.map(read);
    },
    async put(key, given, revision) {
      beforeWrite();
      const value = cloneJson(given ?? null);
      if (JSON.stringify(value).length > MAX_VALUE_CHARS)
        throw new WeirError("too_large", `A value of ctx.store may have ${MAX_VALUE_CHARS} characters as JSON.`);
      const document = toDocument(value, access.labels());
      if (revision !== undefined) return collection.putIf(idOf(key), document, revision);
      await persist(() => collection.put(idOf(key), document));
      return true;
    },
    async delete(keys) {
      beforeWrite();
      await persist(() => collection.delete(keys.map(idOf)));
    },
  };
}
