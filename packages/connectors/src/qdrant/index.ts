import type { Schemas } from "@qdrant/js-client-rest";
import { isLongNumeral, type Json, type JsonObject, markLongNumerals, ownValue } from "@weir/core";
import type { CatalogTable } from "@weir/messages";
import type { Rows, Scalar } from "../connector.ts";
import { describeEach } from "../describe-each.ts";
import { documentRows, inferColumns, matchesAll, plainTable } from "../documents.ts";
import { type Driver, type DriverTarget, type Limits, type QueryIn, RowCollector } from "../driver.ts";
import { QdrantHttp } from "./qdrant-http.ts";

const PAGE_POINTS = 500;
const MAX_NEAREST = 10_000;
const UUID = /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

type Collection = Schemas["CollectionInfo"];
type Page = Schemas["ScrollResult"];

/** `qdrant://host:6333/collection`, or `qdrant+https://…`. A point's id and payload are its row; its vector is not. */
export function open(target: DriverTarget): Driver<QueryIn<"scan">> {
  const http = new QdrantHttp(target);
  const describe = async ({ signal }: Limits): Promise<CatalogTable> => {
    const { points_count, payload_schema } = await http.call<Collection>("", signal);
    const { points } = await http.call<Page>("/points/scroll", signal, { limit: PAGE_POINTS, with_payload: true });
    return plainTable({
      name: http.collection,
      kind: "collection",
      columns: inferColumns(points.map(asDocument)),
      primaryKey: ["id"],
      indices: Object.keys(payload_schema).map((field) => ({ name: field, columns: [field], unique: false })),
      rows: points_count ?? undefined,
    });
  };
  return {
    describe: (options) => describeEach([{ name: http.collection }], options, () => options.limited(describe)),
    query: (scan, limits) => readPoints(http, scan, limits),
    close: () => http.close(),
  };
}

/** A payload's own `id` is the column `payload_id`. */
function asDocument({ id, payload }: Pick<Schemas["Record"], "id" | "payload">): JsonObject {
  const { id: own, ...fields } = (payload ?? {}) as JsonObject;
  return { id, ...fields, ...(own !== undefined && { payload_id: own }) };
}

const payloadKey = (column: string): string => (column === "payload_id" ? "id" : column);
const asInteger = (value: Json): Json => markLongNumerals(value, { type: "integer" });
const isInteger = (value: Scalar): boolean => Number.isSafeInteger(value) || isLongNumeral(value);

/** An id is a UUID or an unsigned integer, and the server refuses any other. */
function idCondition(values: readonly Scalar[]): JsonObject {
  const ids = values.flatMap((value) => {
    if (UUID.test(String(value))) return value;
    return /^\d{1,20}$/.test(String(value)) && BigInt(String(value)) < 2n ** 64n
      ? asInteger(isLongNumeral(value) ? value : Number(value))
      : [];
  });
  return { has_id: ids };
}

/** The condition that an index of this type can answer, if any. A server in strict mode refuses every other. */
function indexedCondition(key: string, values: readonly Scalar[], index: string | undefined): JsonObject | undefined {
  const all = (test: (value: Scalar) => boolean): boolean => values.length > 0 && values.every(test);
  if (index === "keyword" && all((value) => typeof value === "string" && !isLongNumeral(value)))
    return { key, match: { any: values } };
  if (index === "uuid" && all((value) => UUID.test(String(value)))) return { key, match: { any: values } };
  if (index === "integer" && all(isInteger)) return { key, match: { any: values.map(asInteger) } };
  if (index === "bool" && all((value) => typeof value === "boolean"))
    return { should: values.map((value) => ({ key, match: { value } })) };
  if (index === "float" && all((value) => typeof value === "number"))
    return { should: values.map((value) => ({ key, range: { gte: value, lte: value } })) };
  return undefined;
}

/** Every condition is also tested here, since the server gets only some, and takes a list for any of its items. */
async function readPoints(http: QdrantHttp, scan: QueryIn<"scan">, limits: Limits): Promise<Rows> {
  const { columns, where = {}, nearest } = scan;
  const { signal, maxRows } = limits;
  const tested = Object.keys(where);
  const indices = tested.some((name) => name !== "id") ? (await http.call<Collection>("", signal)).payload_schema : {};
  const must = Object.entries(where).flatMap(([column, values]) => {
    const key = payloadKey(column);
    return column === "id"
      ? idCondition(values)
      : (indexedCondition(key, values, ownValue(indices, key)?.data_type) ?? []);
  });
  // A selector is a path, in which a key with other characters would have to be quoted.
  const fields = columns && [...columns, ...tested].filter((column) => column !== "id").map(payloadKey);
  const selects = fields?.every((field) => /^[\w.-]+$/.test(field));
  const request = { filter: { must }, with_payload: !fields || !selects || (fields.length > 0 && fields) };
  const isWanted = matchesAll(where);
  const collector = new RowCollector<JsonObject>(limits);
  const collect = (documents: JsonObject[]): boolean => documents.filter(isWanted).every((one) => collector.add(one));
  const pageSize = (most: number): number => (tested.length > 0 ? most : Math.min(maxRows + 1, most));

  if (nearest) {
    const limit = must.length === tested.length ? Math.min(maxRows + 1, MAX_NEAREST) : MAX_NEAREST;
    const { points } = await http.call<Schemas["QueryResponse"]>("/points/query", signal, {
      ...request,
      query: nearest,
      limit,
    });
    collect(points.map((point) => ({ ...asDocument(point), score: point.score })));
    collector.truncated ||= points.length === limit;
    return documentRows(collector, columns && [...new Set([...columns, "score"])]);
  }
  let offset: Json | undefined;
  do {
    const page = await http.call<Page>("/points/scroll", signal, { ...request, offset, limit: pageSize(PAGE_POINTS) });
    offset = collect(page.points.map(asDocument)) ? asInteger((page.next_page_offset ?? null) as Json) : null;
  } while (offset !== null);
  return documentRows(collector, columns);
}
