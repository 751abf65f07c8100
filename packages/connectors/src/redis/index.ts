import { isJsonObject, type Json, type JsonObject, messageOf, type WeirError } from "@weir/core";
import { Valkey } from "iovalkey";
import type { Rows } from "../connector.ts";
import { describeEach, groupBy } from "../describe-each.ts";
import { documentRows, flatten, inferColumns, plainTable } from "../documents.ts";
import {
  CONNECT_TIMEOUT_MS,
  type Driver,
  type DriverTarget,
  type Limits,
  type QueryIn,
  RowCollector,
} from "../driver.ts";
import { sourceError } from "../source-errors.ts";
import { withPassword } from "../with-password.ts";

const SCAN_COUNT = 1000;
const MAX_DESCRIBED_KEYS = 200_000;
const MAX_TABLES = 1000;
const INSPECTED_KEYS = 200;
const MAX_MEMBERS = 10_000;
const UNPREFIXED = "keys";

/** The table of a key: its parts that are not ids. `user:17` is in `user`, and `user:17:cart` in `user_cart`. */
export function tableOfKey(key: string): string {
  const parts = key.split(":");
  const isId = (part: string, at: number): boolean => at > 0 && /^\d|\d{3}|@|^[\da-f-]{16,}$/i.test(part);
  const named = parts.some(isId) ? parts.filter((part, at) => !isId(part, at)) : parts.slice(0, -1);
  return named.join("_").replaceAll(".", "_") || UNPREFIXED;
}

/** Keys that share a prefix are the rows of a table. It sends nothing but commands that read, so no query can write. */
export function open(target: DriverTarget): Driver<QueryIn<"scan">> {
  let client: Promise<Valkey | undefined> = Promise.resolve(undefined);
  const using = <T>(work: (valkey: Valkey) => Promise<T>): Promise<T> => {
    const connected = client.then((valkey) => (valkey?.status === "ready" ? valkey : connect(target)));
    client = connected.catch(() => undefined);
    return connected.then(work).catch((error) => Promise.reject(failure(error, target.name)));
  };
  const query = (scan: QueryIn<"scan">, limits: Limits): Promise<Rows> =>
    using((valkey) => scanTable(valkey, scan, limits));

  return {
    describe: (options) =>
      using(async (valkey) => {
        const keys = new Set<string>();
        for await (const batch of scanKeys(valkey, options.signal)) {
          for (const key of batch) keys.add(key);
          if (keys.size >= MAX_DESCRIBED_KEYS) break;
        }
        const scale = keys.size >= MAX_DESCRIBED_KEYS ? (await valkey.dbsize()) / keys.size : 1;
        const groups = [...groupBy([...keys].sort(), tableOfKey)].map(([name, keys]) => ({ name, keys }));
        const largest = groups.sort((a, b) => b.keys.length - a.keys.length).slice(0, MAX_TABLES);
        const description = await describeEach(largest, options, async ({ name, keys }) => {
          const reading = Promise.all(keys.slice(0, INSPECTED_KEYS).map((key) => readKey(valkey, key, "names")));
          const documents = (await reading.catch((error) => Promise.reject(failure(error, target.name)))).flat();
          const rows = Math.round(keys.length * scale);
          return plainTable({ name, kind: "collection", columns: inferColumns(documents), primaryKey: ["key"], rows });
        });
        const warnings = [
          ...(scale > 1
            ? [`Only the first ${MAX_DESCRIBED_KEYS} keys were looked at, so rare prefixes may be missing.`]
            : []),
          ...(groups.length > MAX_TABLES
            ? [`The keys have ${groups.length} prefixes; the ${MAX_TABLES} commonest are listed.`]
            : []),
        ];
        return { ...description, warnings };
      }),
    sample: ({ table, columns }, limits) => query({ language: "scan", table: table.name, columns }, limits),
    query,
    close: async () => (await client)?.disconnect(),
  };
}

async function connect({ connection, password }: DriverTarget): Promise<Valkey> {
  const valkey = new Valkey(withPassword(connection.url, password).replace(/^valkey/i, "redis"), {
    lazyConnect: true,

    enableReadyCheck: false,
    connectTimeout: CONNECT_TIMEOUT_MS,
    commandTimeout: CONNECT_TIMEOUT_MS,
    retryStrategy: () => null,
  });
  // The promise says only that the connection closed. The event says why.
  let cause: unknown;
  valkey.on("error", (error) => {
    cause ??= error;
  });
  await valkey
    .connect()
    .then(() => valkey.ping())
    .catch((error) => {
      if (!messageOf(error).startsWith("NOPERM")) cause ??= error;
    });
  if (cause === undefined) return valkey;
  valkey.disconnect();
  throw cause;
}

function failure(error: unknown, source: string): WeirError {
  const message = messageOf(error);
  if (/^(?:WRONGPASS|NOAUTH)/.test(message)) return sourceError("wrong_password", source, error);
  if (message.startsWith("NOPERM")) return sourceError("permission_denied", source, error);
  if (message.includes("DB index")) return sourceError("not_found", source, error);
  return sourceError((error as Error).name === "ReplyError" ? "bad_query" : "unreachable", source, error);
}

async function* scanKeys(valkey: Valkey, signal: AbortSignal): AsyncGenerator<string[]> {
  let cursor = "0";
  do {
    signal.throwIfAborted();
    const [next, keys] = await valkey.scan(cursor, "COUNT", SCAN_COUNT);
    cursor = next;
    yield keys;
  } while (cursor !== "0");
}

async function scanTable(
  valkey: Valkey,
  { table, columns, where = {} }: QueryIn<"scan">,
  limits: Limits,
): Promise<Rows> {
  const conditions = Object.entries(where).map(([name, values]) => ({ name, values: new Set(values.map(String)) }));
  const fields = columns && [...columns, ...Object.keys(where)];
  const collector = new RowCollector<JsonObject>(limits);
  // SCAN may give a key twice.
  const seen = new Set<string>();
  const isNew = (key: string): boolean => tableOfKey(key) === table && !seen.has(key) && seen.add(key).has(key);
  for await (const batch of where.key ? [where.key.map(String)] : scanKeys(valkey, limits.signal)) {
    const documents = (await Promise.all(batch.filter(isNew).map((key) => readKey(valkey, key, fields)))).flat();
    const matching = documents.filter((document) => {
      const flat = flatten(document);
      return conditions.every(({ name, values }) => values.has(String(flat.get(name) ?? null)));
    });
    if (!matching.every((document) => collector.add(document))) break;
  }
  return documentRows(collector, columns);
}

/** A key as a document, or none if it is gone. Of a hash, only the wanted fields are read, or only their names. */
async function readKey(
  valkey: Valkey,
  key: string,
  fields: readonly string[] | "names" | undefined,
): Promise<JsonObject[]> {
  const withKey = ({ key: own, ...rest }: JsonObject): JsonObject[] => [
    { key, ...rest, ...(own !== undefined && { key_2: own }) },
  ];
  switch (await valkey.type(key)) {
    case "none":
      return [];
    case "hash": {
      if (fields === undefined) return withKey(await valkey.hgetall(key));
      const names =
        fields === "names"
          ? await valkey.hkeys(key)
          : fields.filter((name) => name !== "key").map((name) => name.replace(/^key_2$/, "key"));
      const values = fields === "names" || names.length === 0 ? names : await valkey.hmget(key, ...names);
      return withKey(Object.fromEntries(names.map((name, at) => [name, values[at]])));
    }
    case "string":
      return withKey(asDocument(await valkey.get(key)));
    case "list":
      return withKey({ members: await valkey.lrange(key, 0, MAX_MEMBERS - 1) });
    case "set":
      return withKey({ members: (await valkey.srandmember(key, MAX_MEMBERS)).sort() });
    case "zset":
      return withKey({ members: await valkey.zrange(key, 0, MAX_MEMBERS - 1) });
    default:
      return withKey({});
  }
}

function asDocument(value: string | null): JsonObject {
  try {
    const parsed = JSON.parse(value ?? "") as Json;
    return isJsonObject(parsed) ? parsed : { value };
  } catch {
    return { value };
  }
}
