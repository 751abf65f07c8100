import {
  invariant,
  isShortLived,
  type Json,
  type JsonObject,
  keepJson,
  messageOf,
  parse,
  RecordSchema,
  type SessionRecord,
  safeParse,
  WeirError,
} from "@weir/core";
import { type Entry, MAX_BODY_BYTES } from "@weir/streams";
import type { Environment } from "./environment.ts";

export const MAX_RECORD_BYTES = 64 * 1024 * 1024;
export const SET_ASIDE_COLLECTION = "runtime.set-aside";

/** A body is a record as JSON, or this mark and the id of the blob that holds one. */
const BLOB_MARK = "@";
/** A text of up to this length fits in a body without being measured, since a UTF-16 unit takes at most three bytes. */
const SURELY_SMALL = MAX_BODY_BYTES / 3;

const RECORD = { what: "A value for the log" };

export interface Encoded {
  readonly text: string;
  /** The record as `decodeRecord` would return it. It shares no mutable object with the caller's record. */
  readonly record: SessionRecord;
}

export const encodeRecord = (record: SessionRecord): string => encode(record).text;

/** Throws where a record is not JSON or is too large, neither of which a retry mends. */
export function encode(given: SessionRecord): Encoded {
  let copy: Json;
  let text: string;
  try {
    copy = keepJson(given as JsonObject);
    text = JSON.stringify(copy);
  } catch (cause) {
    throw new WeirError("invalid_input", `A value cannot be stored as JSON: ${messageOf(cause)}`, { cause });
  }
  // Validate now: readers skip an invalid record, which would leave its writer waiting for ever.
  const record = parse(RecordSchema, copy, RECORD);
  if (text.length > SURELY_SMALL && Buffer.byteLength(text) > MAX_RECORD_BYTES) {
    const size = Math.ceil(Buffer.byteLength(text) / 2 ** 20);
    throw new WeirError(
      "too_large",
      `A value of ${size} MB is past the limit of ${MAX_RECORD_BYTES / 2 ** 20} MB. Split it, or pass a reference.`,
    );
  }
  return { text, record };
}

export const fitsInLog = (text: string): boolean =>
  text.length <= SURELY_SMALL || Buffer.byteLength(text) <= MAX_BODY_BYTES;

export const recordBlobPrefix = (session: string): string => `records/${session}/`;

/** Puts a large record in the blob store, and gives the body that stands for it on the log. */
export async function storeAsBlob({ store, unique }: Environment, session: string, text: string): Promise<string> {
  const id = recordBlobPrefix(session) + unique();
  await store.blobs.put(id, Buffer.from(text));
  return BLOB_MARK + id;
}

export const isInBlob = (entry: Entry): boolean => entry.body.startsWith(BLOB_MARK);

/** An entry's record as text. A missing blob is an error, never a skipped record, since another process may have read it. */
export async function textOf({ store }: Environment, entry: Entry): Promise<string> {
  if (!isInBlob(entry) || !entry.body.startsWith(BLOB_MARK + recordBlobPrefix(entry.session))) return entry.body;
  const bytes = await store.blobs.get(entry.body.slice(BLOB_MARK.length));
  // A short-lived session's blobs are deleted once it has been answered, so a missing one is read as a harmless tick.
  if (!bytes && isShortLived(entry.session)) return JSON.stringify({ kind: "tick", at: 0 });
  invariant(bytes, `the blob of the record at ${entry.partition}:${entry.offset} is stored`);
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength).toString();
}

/**
 * Returns the record, or the reason why it is invalid. Every process reaches the same result, so all skip the same
 * entries.
 */
export function decodeRecord(text: string): SessionRecord | string {
  try {
    const parsed = safeParse(RecordSchema, JSON.parse(text));
    return parsed.success ? parsed.data : `It is not a record: ${parsed.error.issues[0]?.path.join(".")} is wrong.`;
  } catch {
    return "It is not JSON.";
  }
}

/** Keeps an entry that cannot be decoded where an operator can look at it. */
export function setAside({ store, logger }: Environment, entry: Entry, reason: string): void {
  const { partition, offset, session } = entry;
  logger.warn(`A record was set aside in ${SET_ASIDE_COLLECTION}. ${reason}`, { partition, offset, session });
  store
    .collection(SET_ASIDE_COLLECTION)
    .put(`${partition}/${offset}`, { ...entry, reason })
    .catch((error: unknown) =>
      logger.warn(`That record could not be stored: ${messageOf(error)}`, { partition, offset }),
    );
}
