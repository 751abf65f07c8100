import { createHash } from "node:crypto";
import { QdrantClient } from "@qdrant/js-client-rest";
import { messageOf, WeirError } from "@weir/core";
import { requireDimensions } from "../exact-search.ts";
import type { Point, VectorIndex, Vectors } from "../vectors.ts";

const POINTS_PER_REQUEST = 256;
const REQUEST_TIMEOUT_MS = 60_000;

type Payload = {
  readonly id: string;
  readonly fields?: Point["fields"];
  /** Each field and its value as one keyword: one payload index then serves every filter, whatever the fields' names. */
  readonly keywords: readonly string[];
};

export function qdrantVectors({ url, apiKey, prefix = "weir" }: QdrantOptions): Vectors {
  const address = URL.canParse(url) ? new URL(url) : undefined;
  if (!address || !/^https?:$/.test(address.protocol)) {
    throw new WeirError("invalid_input", "The Qdrant URL cannot be read. Write it as http://HOST:6333.");
  }
  const client = new QdrantClient({
    url: address.origin,
    prefix: address.pathname.replace(/\/+$/, ""),
    // Otherwise a URL with no port would get 6333, not its scheme's.
    port: null,
    apiKey,
    timeout: REQUEST_TIMEOUT_MS,
    checkCompatibility: false,
  });
  return {
    async index({ name, dimensions, replaces }) {
      const collection = collectionName(`${prefix}.${name}.${dimensions}`);
      await explained(() => ensureCollection(client, collection, dimensions));
      if (replaces !== undefined)
        await explained(() => emptyOthers(client, collectionName(`${prefix}.${replaces}`), collection));
      return qdrantIndex(client, collection, (vector) => {
        requireDimensions(name, dimensions, vector.length);
        return Array.from(vector);
      });
    },
    async close() {},
  };
}

const collectionName = (name: string): string => name.replace(/[^\w.-]/g, (odd) => `_${odd.codePointAt(0)}_`);

/**
 * Empties the replaced collections. They are not dropped, since a replica that is not upgraded yet may still write to
 * one.
 */
async function emptyOthers(client: QdrantClient, prefix: string, kept: string): Promise<void> {
  for (const { name } of (await client.getCollections()).collections)
    if (name.startsWith(prefix) && name !== kept) await client.delete(name, { filter: {}, wait: true });
}

async function ensureCollection(client: QdrantClient, collection: string, size: number): Promise<void> {
  const exists = async () => (await client.collectionExists(collection)).exists;
  if (!(await exists())) {
    // Vectors have unit length, so their dot product is the cosine. Another replica may be first to create it.
    await client.createCollection(collection, { vectors: { size, distance: "Dot" } }).catch(async (error) => {
      if (!(await exists())) throw error;
    });
  }
  await client.createPayloadIndex(collection, { field_name: "keywords", field_schema: "keyword", wait: true });
}

function qdrantIndex(
  client: QdrantClient,
  collection: string,
  numbers: (vector: Float32Array) => number[],
): VectorIndex {
  return {
    async upsert(points) {
      const all = points.map((point) => ({
        id: uuidOf(point.id),
        vector: numbers(point.vector),
        payload: payloadOf(point),
      }));
      await inRequests(all, (some) => client.upsert(collection, { points: some, wait: true }));
    },
    async delete(ids) {
      await inRequests(ids, (some) => client.delete(collection, { points: some.map(uuidOf), wait: true }));
    },
    async get(ids) {
      const pages = await inRequests(ids, (some) =>
        client.retrieve(collection, { ids: some.map(uuidOf), with_payload: true, with_vector: true }),
      );
      const found = new Map(pages.flat().map((record) => [record.id, record]));
      return ids.flatMap((id) => {
        const record = found.get(uuidOf(id));
        if (!record) return [];
        const { fields } = record.payload as Payload;
        return { id, vector: Float32Array.from(record.vector as number[]), ...(fields && { fields }) };
      });
    },
    async nearest({ vector, limit, where = {} }) {
      const query = numbers(vector);
      const must = Object.entries(where).map(([field, values]) => ({
        key: "keywords",
        match: { any: values.map((value) => keywordOf(field, value)) },
      }));
      if (limit < 1 || must.some(({ match }) => match.any.length === 0)) return [];
      const request = { query, limit, filter: { must }, with_payload: ["id"] };
      const { points } = await explained(() => client.query(collection, request));
      return points.map(({ payload, score }) => ({ id: (payload as Payload).id, score }));
    },
    async refresh() {},
    async clear() {
      await explained(() => client.delete(collection, { filter: {}, wait: true }));
    },
  };
}

async function inRequests<Item, Answer>(
  items: readonly Item[],
  send: (some: Item[]) => Promise<Answer>,
): Promise<Answer[]> {
  const answers: Answer[] = [];
  for (let at = 0; at < items.length; at += POINTS_PER_REQUEST) {
    answers.push(await explained(() => send(items.slice(at, at + POINTS_PER_REQUEST))));
  }
  return answers;
}

async function explained<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    const { status, data } = cause as { status?: number; data?: { status?: { error?: string } } };
    const refused = status !== undefined && status >= 400 && status < 500 && status !== 429;
    const message = `Qdrant failed: ${data?.status?.error ?? messageOf(cause)}. Check that it runs, and its URL and API key.`;
    throw new WeirError(refused ? "store_refused" : "store_unavailable", message, { retryable: !refused });
  }
}

function payloadOf({ id, fields }: Point): Payload {
  return { id, fields, keywords: Object.entries(fields ?? {}).map(([field, value]) => keywordOf(field, value)) };
}

function keywordOf(field: string, value: string): string {
  return JSON.stringify([field, value]);
}

/** Qdrant takes only UUIDs and integers as ids. */
function uuidOf(id: string): string {
  const hex = createHash("sha256").update(id).digest("hex");
  return hex.replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, "$1-$2-$3-$4-$5");
}

export interface QdrantOptions {
  readonly url: string;
  readonly apiKey?: string;
  /** Starts the name of every collection, so that deployments can share a server. `weir` by default. */
  readonly prefix?: string;
}
