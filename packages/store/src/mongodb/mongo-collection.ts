import { gunzipSync, gzipSync } from "node:zlib";
import { WeirError } from "@weir/core";
import { Binary, type Db } from "mongodb";
import type { Collection, ListOptions, Stored } from "../store.ts";
import { explained, isDuplicateKey } from "./mongo-failure.ts";
import { startingWith } from "./starting-with.ts";

const COMPRESS_FROM_CHARACTERS = 1024 * 1024;
/** MongoDB's 16 MiB, less room for the id. */
const MAX_STORED_BYTES = 15 * 1024 * 1024;
const IDS_PER_DELETE = 5000;

interface Document {
  readonly _id: string;
  readonly revision: number;
  /** JSON as text, gzipped if large. As BSON, a user's keys could read as operators, and numbers could change type. */
  readonly json: string | Binary;
}

/**
 * `SERVICE.WHAT` lives in the MongoDB collection `SERVICE`, under ids that start `WHAT/`. MongoDB grants rights by a
 * collection's exact name, so one grant then covers whatever a service keeps.
 */
export function mongoCollection<T>(db: Db, name: string): Collection<T> {
  const [service = "", ...what] = name.split(".");
  const documents = db.collection<Document>(service);
  const stem = `${encodeURIComponent(what.join("."))}/`;
  const write = (value: T) => ({ $set: { json: encode(value) }, $inc: { revision: 1 } });
  const toStored = ({ _id, revision, json }: Document): Stored<T> => ({
    id: _id.slice(stem.length),
    revision,
    value: JSON.parse(typeof json === "string" ? json : gunzipSync(json.buffer).toString()) as T,
  });

  return {
    get: (id) =>
      explained(async () => {
        const document = await documents.findOne({ _id: stem + id });
        return document ? toStored(document) : undefined;
      }),
    put: (id, value) =>
      explained(async () => void (await documents.updateOne({ _id: stem + id }, write(value), { upsert: true }))),
    putMany: (many) =>
      explained(async () => {
        const updates = many.map(({ id, value }) => ({
          updateOne: { filter: { _id: stem + id }, update: write(value), upsert: true },
        }));
        if (updates.length > 0) await documents.bulkWrite(updates);
      }),
    putIf: (id, value, revision) =>
      explained(async () => {
        if (revision > 0)
          return (await documents.updateOne({ _id: stem + id, revision }, write(value))).matchedCount > 0;
        return documents.insertOne({ _id: stem + id, revision: 1, json: encode(value) }).then(
          () => true,
          (error) => (isDuplicateKey(error) ? false : Promise.reject(error)),
        );
      }),
    restore: (many) =>
      explained(async () => {
        const added = many.map(({ id, value, revision }) => ({ _id: stem + id, revision, json: encode(value) }));
        if (added.length > 0) await documents.insertMany(added);
      }),
    delete: (ids) =>
      explained(async () => {
        for (let at = 0; at < ids.length; at += IDS_PER_DELETE) {
          await documents.deleteMany({ _id: { $in: ids.slice(at, at + IDS_PER_DELETE).map((id) => stem + id) } });
        }
      }),
    deletePrefix: (prefix) =>
      explained(async () => void (await documents.deleteMany({ _id: startingWith(stem + prefix) }))),
    list: ({ prefix = "", after, limit, descending }: ListOptions = {}) =>
      explained(async () => {
        if (limit === 0) return [];
        const beyond = after === undefined ? {} : { [descending ? "$lt" : "$gt"]: stem + after };
        const found = documents.find({ _id: { ...startingWith(stem + prefix), ...beyond } });
        if (Number.isFinite(limit)) found.limit(Math.trunc(Number(limit)));
        return (await found.sort({ _id: descending ? -1 : 1 }).toArray()).map(toStored);
      }),
  };
}

/** The names that `mongoCollection` was given, found by skipping from one stem of ids to the next. */
export async function collectionNames(db: Db): Promise<string[]> {
  const names: string[] = [];
  for (const { name: service } of await db.listCollections({ type: "collection" }, { nameOnly: true }).toArray()) {
    // A name with a dot is GridFS's or the server's.
    for (let from = ""; !service.includes("."); ) {
      const next = await db.collection<Document>(service).findOne({ _id: { $gte: from } }, { sort: { _id: 1 } });
      const stem = next?.json === undefined ? undefined : /^([^/]*)\//.exec(next._id)?.[1];
      if (stem === undefined) break;
      names.push(stem === "" ? service : `${service}.${decodeURIComponent(stem)}`);
      // "0" follows "/".
      from = `${stem}0`;
    }
  }
  return names.sort();
}

function encode(value: unknown): Document["json"] {
  const json = JSON.stringify(value) ?? "null";
  if (json.length < COMPRESS_FROM_CHARACTERS) return json;
  const zipped = gzipSync(json, { level: 1 });
  if (zipped.length <= MAX_STORED_BYTES) return new Binary(zipped);
  const message = `A document of ${zipped.length} bytes, compressed, is over the limit of ${MAX_STORED_BYTES}. Store it as a blob.`;
  throw new WeirError("too_large", message);
}
