/* See https://kafka.apache.org/documentation/#recordbatch */
import { gunzipSync } from "node:zlib";
import { WeirError } from "@weir/core";
import type { Entry, NewEntry } from "../../log.ts";
import { ByteReader, type ByteWriter, varintSize } from "./bytes.ts";
import { crc32c } from "./crc32c.ts";

export const BATCH_HEADER_BYTES = 61;
/** The most that a record takes beside its key and value. */
export const RECORD_OVERHEAD_BYTES = 24;

const MAGIC = 2;
/** The size of a batch's base offset and length fields, which its length does not count. */
const FRAME_BYTES = 12;
const CRC_AT = 17;
const ATTRIBUTES = { codec: 0b111, gzip: 1, control: 0b10_0000 };
const MAX_UNZIPPED_BYTES = 64 * 1024 * 1024;
const NONE = -1;

/** Consecutive entries of one partition. */
export interface Page {
  readonly partition: number;
  readonly entries: readonly Entry[];
  /** The page holds every entry from offset `from` up to, but not including, `next`. */
  readonly from: number;
  readonly next: number;
}

/** Writes one uncompressed batch, with no producer id. A record's key is its session. */
export function writeBatch(out: ByteWriter, entries: readonly NewEntry[], now: number): void {
  const start = out.at;
  out.int64(0).int32(0).int32(NONE).int8(MAGIC).int32(0); // offset, length, leader's epoch, magic, checksum
  out
    .int16(0)
    .int32(entries.length - 1)
    .int64(now)
    .int64(now); // attributes, last offset, first and latest time
  out.int64(NONE).int16(NONE).int32(NONE).int32(entries.length); // producer, its epoch, its sequence, count
  for (let i = 0; i < entries.length; i++) {
    const { session, body } = entries[i] as NewEntry;
    const [key, value] = [Buffer.byteLength(session), Buffer.byteLength(body)];
    out.varint(3 + varintSize(i) + varintSize(key) + key + varintSize(value) + value);
    out.int8(0).varint(0).varint(i); // attributes, time, offset
    out.varint(key).text(session).varint(value).text(body).varint(0); // no headers
  }
  out.view.setInt32(start + FRAME_BYTES - 4, out.at - start - FRAME_BYTES);
  out.view.setInt32(start + CRC_AT, crc32c(out.view, start + CRC_AT + 4, out.at));
}

/**
 * Reads the batches up to `end`, of which the last may be cut short. Whole batches come back, so it passes over what
 * lies before `from`. A record that others wrote may lack a key or a value.
 */
export function readBatches(bytes: ByteReader, end: number, partition: number, from: number): Page {
  const entries: Entry[] = [];
  let next = from;
  while (bytes.at + FRAME_BYTES <= end) {
    const base = bytes.int64();
    const batchEnd = bytes.int32() + bytes.at;
    if (batchEnd > end) break;
    if (bytes.skip(4).int8() !== MAGIC) throw unreadable(partition, base, "in the format of Kafka before 0.11");
    const attributes = bytes.skip(4).int16();
    const last = base + bytes.int32();
    const count = bytes.skip(30).int32();
    if (last >= from && !(attributes & ATTRIBUTES.control)) {
      const codec = attributes & ATTRIBUTES.codec;
      if (codec > ATTRIBUTES.gzip) throw unreadable(partition, base, "compressed with another codec than gzip");
      const records = codec === 0 ? bytes : unzip(bytes.bytes.subarray(bytes.at, batchEnd));
      for (let i = 0; i < count; i++) {
        const recordEnd = records.varint() + records.at;
        records.skip(1).varint();
        const offset = base + records.varint();
        if (offset >= from) {
          const session = records.text(records.varint());
          entries.push({ partition, session, body: records.text(records.varint()), offset });
        }
        records.at = recordEnd;
      }
    }
    next = Math.max(next, last + 1);
    bytes.at = batchEnd;
  }
  bytes.at = end;
  return { partition, entries, from, next };
}

const unzip = (zipped: Buffer): ByteReader =>
  new ByteReader(gunzipSync(zipped, { maxOutputLength: MAX_UNZIPPED_BYTES }));

function unreadable(partition: number, offset: number, how: string): WeirError {
  const remedy = "Let only Weir write to its topic, and set the topic's compression.type to uncompressed.";
  return new WeirError("log_refused", `The batch at offset ${offset} of partition ${partition} is ${how}. ${remedy}`, {
    details: { partition, offset },
  });
}
