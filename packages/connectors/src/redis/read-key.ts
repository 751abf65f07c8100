import { isJsonObject, type Json, type JsonObject, parseExactJson, WeirError } from "@weir/core";
import type { Valkey } from "iovalkey";

/** One reply holds a whole key, so a longer one is refused before it is read. */
const MAX_MEMBERS = 1_000_000;

export interface KeyRequest {
  /** By default, all. */
  readonly columns?: readonly string[];
  /** Only the columns' names and types matter, so hashes and collections give no values. */
  readonly shapeOnly?: boolean;
  /** Takes the members of a longer collection as null. */
  readonly skipAbove?: number;
}

interface CollectionType {
  readonly columns: readonly string[];
  size(valkey: Valkey, key: string): Promise<number>;
  read(valkey: Valkey, key: string): Promise<JsonObject>;
}

const pairsOf = (flat: readonly string[]): [string, string][] =>
  flat.flatMap((first, at): [string, string][] => (at % 2 === 0 ? [[first, flat[at + 1] ?? ""]] : []));

const COLLECTIONS: Readonly<Record<string, CollectionType>> = {
  list: {
    columns: ["members"],
    size: (valkey, key) => valkey.llen(key),
    read: async (valkey, key) => ({ members: await valkey.lrange(key, 0, -1) }),
  },
  set: {
    columns: ["members"],
    size: (valkey, key) => valkey.scard(key),
    read: async (valkey, key) => ({ members: (await valkey.smembers(key)).sort() }),
  },
  zset: {
    columns: ["members", "scores"],
    size: (valkey, key) => valkey.zcard(key),
    async read(valkey, key) {
      const pairs = pairsOf(await valkey.zrange(key, 0, -1, "WITHSCORES"));
      // A score is a double, which some servers print with 17 digits. An infinite one stays text.
      const scoreOf = (text: string): Json => (Number.isFinite(Number(text)) ? Number(text) : text);
      return { members: pairs.map(([member]) => member), scores: pairs.map(([, score]) => scoreOf(score)) };
    },
  },
  stream: {
    columns: ["entries"],
    size: (valkey, key) => valkey.xlen(key),
    async read(valkey, key) {
      const entries = await valkey.xrange(key, "-", "+");
      return { entries: entries.map(([id, fields]) => ({ id, fields: Object.fromEntries(pairsOf(fields)) })) };
    },
  },
};

/** A key as a document, or undefined if it is gone. A field of its own that is named `key` is the column `key_2`. */
export async function readKey(valkey: Valkey, key: string, request: KeyRequest): Promise<JsonObject | undefined> {
  const type = await valkey.type(key);
  if (type === "none") return undefined;
  const { key: own, ...fields } = await readValue(valkey, key, type, request);
  return { key, ...fields, ...(own !== undefined && { key_2: own }) };
}

async function readValue(valkey: Valkey, key: string, type: string, request: KeyRequest): Promise<JsonObject> {
  const collection = COLLECTIONS[type];
  if (collection) return readCollection(valkey, key, collection, request);
  if (type === "hash") return readHash(valkey, key, request);
  if (type === "ReJSON-RL") {
    const value = parseExactJson(String(await valkey.call("JSON.GET", key)));
    return isJsonObject(value) ? value : { value };
  }
  if (type !== "string") return { unread_type: type };
  const value = await valkey.get(key);
  try {
    const parsed = parseExactJson(value ?? "");
    return isJsonObject(parsed) ? parsed : { value };
  } catch {
    return { value };
  }
}

async function readHash(valkey: Valkey, key: string, { columns, shapeOnly }: KeyRequest): Promise<JsonObject> {
  if (shapeOnly) return Object.fromEntries((await valkey.hkeys(key)).map((name) => [name, ""]));
  if (columns === undefined) return valkey.hgetall(key);
  const names = columns.filter((name) => name !== "key").map((name) => name.replace(/^key_2$/, "key"));
  const values = names.length === 0 ? [] : await valkey.hmget(key, ...names);
  return Object.fromEntries(names.map((name, at) => [name, values[at]]));
}

async function readCollection(
  valkey: Valkey,
  key: string,
  type: CollectionType,
  request: KeyRequest,
): Promise<JsonObject> {
  const { columns = type.columns, shapeOnly, skipAbove = Number.POSITIVE_INFINITY } = request;
  if (shapeOnly) return Object.fromEntries(type.columns.map((name) => [name, []]));
  if (!type.columns.some((name) => columns.includes(name))) return {};
  const size = await type.size(valkey, key);
  if (size > skipAbove) return {};
  if (size <= MAX_MEMBERS) return type.read(valkey, key);
  const mend = `Leave "${type.columns[0]}" out of the query, or select other keys.`;
  throw new WeirError("too_large", `A key has ${size} members, and Weir reads up to ${MAX_MEMBERS}. ${mend}`);
}
