import { groupBy, type JsonObject, messageOf, type WeirError } from "@weir/core";
import { Valkey } from "iovalkey";
import type { Rows } from "../connector.ts";
import { describeEach } from "../describe-each.ts";
import { documentRows, inferColumns, matchesAll, plainTable } from "../documents.ts";
import {
  CONNECT_TIMEOUT_MS,
  type Driver,
  type DriverTarget,
  type Limits,
  type QueryIn,
  RowCollector,
} from "../driver.ts";
import { sourceError } from "../source-errors.ts";
import { tlsOrClearText, tlsSettingsOf } from "../tls-settings.ts";
import { withPassword } from "../with-password.ts";
import { type KeyRequest, readKey } from "./read-key.ts";

const SCAN_COUNT = 1000;
const MAX_DESCRIBED_KEYS = 200_000;
const MAX_TABLES = 1000;
const INSPECTED_KEYS = 2000;
const MAX_SAMPLED_MEMBERS = 10_000;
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
          const reading = readKeys(valkey, keys.slice(0, INSPECTED_KEYS), { shapeOnly: true });
          const documents = await reading.catch((error) => Promise.reject(failure(error, target.name)));
          const rows = Math.round(keys.length * scale);
          return plainTable({ name, kind: "collection", columns: inferColumns(documents), primaryKey: ["key"], rows });
        });
        const warnings: string[] = [];
        if (scale > 1)
          warnings.push(`Only the first ${MAX_DESCRIBED_KEYS} keys were looked at, so rare prefixes may be missing.`);
        if (groups.length > MAX_TABLES)
          warnings.push(`The keys have ${groups.length} prefixes; the ${MAX_TABLES} commonest are listed.`);
        return { ...description, warnings };
      }),
    query: (scan, limits) => using((valkey) => scanTable(valkey, scan, limits)),
    close: async () => (await client)?.disconnect(),
  };
}

async function connect({ connection, password }: DriverTarget): Promise<Valkey> {
  const mode = /^(?:rediss|valkeys|\w+\+(?:tls|ssl)):/i.test(connection.url) ? "verify-full" : "disable";
  const settings = tlsSettingsOf(connection.url, { mode, isFromScheme: true });
  const valkey = new Valkey(withPassword(settings.url, password).replace(/^[\w+]+/, "redis"), {
    tls: tlsOrClearText(settings),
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

async function readKeys(valkey: Valkey, keys: readonly string[], request: KeyRequest): Promise<JsonObject[]> {
  const documents = await Promise.all(keys.map((key) => readKey(valkey, key, request)));
  return documents.filter((document) => document !== undefined);
}

async function scanTable(valkey: Valkey, scan: QueryIn<"scan">, limits: Limits): Promise<Rows> {
  const { table, columns, where = {} } = scan;
  const request = {
    columns: columns && [...columns, ...Object.keys(where)],
    skipAbove: limits.lenient ? MAX_SAMPLED_MEMBERS : undefined,
  };
  const isWanted = matchesAll(where);
  const collector = new RowCollector<JsonObject>(limits);
  // SCAN may give a key twice.
  const seen = new Set<string>();
  const isNew = (key: string): boolean => tableOfKey(key) === table && !seen.has(key) && seen.add(key).has(key);
  for await (const batch of where.key ? [where.key.map(String)] : scanKeys(valkey, limits.signal)) {
    const documents = await readKeys(valkey, batch.filter(isNew), request);
    if (!documents.filter(isWanted).every((document) => collector.add(document))) break;
  }
  const isSkipped = (document: JsonObject): boolean => Object.keys(document).length === 1;
  collector.truncated ||= limits.lenient === true && collector.rows.some(isSkipped);
  return documentRows(collector, columns);
}
