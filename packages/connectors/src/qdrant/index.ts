import { QdrantClient, type Schemas } from "@qdrant/js-client-rest";
import { type JsonObject, messageOf, WeirError } from "@weir/core";
import type { Rows, Scalar } from "../connector.ts";
import { describeEach } from "../describe-each.ts";
import { documentRows, inferColumns, plainTable } from "../documents.ts";
import {
  DEFAULT_TIMEOUT_MS,
  type Driver,
  type DriverTarget,
  type Limits,
  type QueryIn,
  RowCollector,
} from "../driver.ts";
import { sourceError, type Trouble } from "../source-errors.ts";

const DEFAULT_PORT = 6333;
const PAGE_POINTS = 500;
const MAX_NEAREST = 10_000;
const TROUBLES: Readonly<Record<number, Trouble>> = {
  401: "wrong_password",
  403: "permission_denied",
  404: "not_found",
};

/** `qdrant://host:6333/collection`, or `qdrant+https://…`. A point's id and payload are its row; its vector is not. */
export function open({ name, connection, password }: DriverTarget): Driver<QueryIn<"scan">> {
  const { protocol, hostname, port, pathname } = new URL(connection.url);
  const collection = decodeURIComponent(pathname.replace(/^\/(?:collections\/)?|\/$/g, ""));
  if (collection === "")
    throw new WeirError("invalid_input", "Name the collection in the URL: qdrant://host:6333/NAME.");
  const client = new QdrantClient({
    host: hostname,
    port: Number(port || DEFAULT_PORT),
    https: protocol.endsWith("https:"),
    headers: password === undefined ? {} : { "api-key": password },
    timeout: connection.load?.timeoutMs ?? DEFAULT_TIMEOUT_MS,
    checkCompatibility: false,
  });
  const fail = (error: unknown): never => {
    if (error instanceof WeirError) throw error;
    const { status, data, cause } = error as {
      status?: number;
      data?: { status?: { error?: string } };
      cause?: unknown;
    };
    const trouble = status === undefined ? "unreachable" : (TROUBLES[status] ?? "bad_query");
    throw sourceError(trouble, name, data?.status?.error ?? messageOf(cause ?? error));
  };
  const query = (scan: QueryIn<"scan">, limits: Limits): Promise<Rows> =>
    readPoints(client, collection, scan, limits).catch(fail);

  return {
    describe: (options) =>
      describeEach([{ name: collection }], options, async () => {
        const { points_count, payload_schema } = await client.getCollection(collection).catch(fail);
        const { points } = await client.scroll(collection, { limit: PAGE_POINTS, with_payload: true }).catch(fail);
        return plainTable({
          name: collection,
          kind: "collection",
          columns: inferColumns(points.map(asDocument)),
          primaryKey: ["id"],
          indices: Object.keys(payload_schema).map((field) => ({ name: field, columns: [field], unique: false })),
          rows: points_count ?? undefined,
        });
      }),
    sample: ({ table, columns }, limits) => query({ language: "scan", table: table.name, columns }, limits),
    query,
    close: async () => {},
  };
}

/** A payload's own `id` is the column `payload_id`. */
function asDocument({ id, payload }: Pick<Schemas["Record"], "id" | "payload">): JsonObject {
  const { id: own, ...fields } = (payload ?? {}) as JsonObject;
  return { id, ...fields, ...(own !== undefined && { payload_id: own }) };
}

const payloadKey = (column: string): string => (column === "payload_id" ? "id" : column);

function condition(column: string, values: readonly Scalar[]): Schemas["Condition"] {
  if (column === "id" || values.length === 0) return { has_id: values as (string | number)[] };
  const key = payloadKey(column);
  if (values.every((value) => typeof value === "string")) return { key, match: { any: [...values] } };
  return {
    should: values.map((value) => {
      if (value === null) return { is_empty: { key } };
      return typeof value === "number" ? { key, range: { gte: value, lte: value } } : { key, match: { value } };
    }),
  };
}

async function readPoints(
  client: QdrantClient,
  collection: string,
  scan: QueryIn<"scan">,
  limits: Limits,
): Promise<Rows> {
  const { columns, where = {}, nearest } = scan;
  const fields = columns?.filter((column) => column !== "id").map(payloadKey);
  const request = {
    filter: { must: Object.entries(where).map(([column, values]) => condition(column, values)) },
    with_payload: fields === undefined || (fields.length > 0 && fields),
  };
  const collector = new RowCollector<JsonObject>(limits);
  if (nearest) {
    const limit = Math.min(limits.maxRows + 1, MAX_NEAREST);
    const { points } = await client.query(collection, { ...request, query: [...nearest], limit });
    points.every((point) => collector.add({ ...asDocument(point), score: point.score }));
    collector.truncated ||= points.length === MAX_NEAREST;
    return documentRows(collector, columns && [...new Set([...columns, "score"])]);
  }
  let offset: Schemas["ScrollResult"]["next_page_offset"];
  do {
    limits.signal.throwIfAborted();
    const page = await client.scroll(collection, {
      ...request,
      offset,
      limit: Math.min(limits.maxRows + 1, PAGE_POINTS),
    });
    offset = page.points.every((point) => collector.add(asDocument(point))) ? page.next_page_offset : undefined;
  } while (offset !== undefined && offset !== null);
  return documentRows(collector, columns);
}
