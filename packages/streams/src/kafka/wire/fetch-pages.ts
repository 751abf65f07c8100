import type { Broker } from "kafkajs";
import { truncated } from "../kafka-failure.ts";
import { errorOfCode, sendRequest } from "../kafkajs-internals.ts";
import { ByteReader, ByteWriter } from "./bytes.ts";
import { type Page, readBatches } from "./record-batch.ts";

/** See https://kafka.apache.org/protocol#The_Messages_Fetch. Every broker from 0.11 to 4 takes this version. */
const FETCH = { apiKey: 1, apiVersion: 4, apiName: "Fetch" };
const MAX_BYTES = { partition: 1024 * 1024, answer: 10 * 1024 * 1024 };
const CONSUMER = -1;
const READ_UNCOMMITTED = 0;
const OFFSET_OUT_OF_RANGE = 1;

let fetches = 0;

export interface FetchOptions {
  readonly topic: string;
  /** The first offset wanted, by partition. */
  readonly from: ReadonlyMap<number, number>;
  readonly waitMs: number;
  /** The size limit for each partition. Kafka sends the first batch whole, whatever its size. */
  readonly maxBytes?: number;
  /**
   * Called when the response arrives. Entries before the offset that it returns are no longer needed, and are skipped.
   */
  reached?(partition: number): number | undefined;
}

export interface Fetched {
  /** One page for each partition that had entries. */
  readonly pages: Page[];
  /** Past a quota the broker answers with nothing, and ignores the connection for this long (KIP-219). */
  readonly throttleMs: number;
  /** Whether a partition has more than the answer could hold. */
  readonly hasMore: boolean;
}

/** Fetches entries from one broker. Throws `log_truncated` if a partition no longer has the requested offset. */
export async function fetchPages(broker: Broker, options: FetchOptions): Promise<Fetched> {
  const { topic, from, waitMs, maxBytes = MAX_BYTES.partition, reached } = options;
  const out = new ByteWriter(27 + topic.length + 16 * from.size);
  out.int32(CONSUMER).int32(waitMs).int32(1).int32(MAX_BYTES.answer).int8(READ_UNCOMMITTED);
  out.int32(1).string(topic).int32(from.size);
  // The broker fills its response in request order, so rotate the partitions to keep any from starving.
  const asked = [...from];
  asked.push(...asked.splice(0, fetches++ % asked.length));
  for (const [partition, offset] of asked)
    out.int32(partition).int64(offset).int32(Math.min(maxBytes, MAX_BYTES.partition));

  const answer = new ByteReader(await sendRequest(broker, FETCH, out.written));
  const throttleMs = answer.int32();
  const pages: Page[] = [];
  let hasMore = false;
  for (let topics = answer.int32(); topics > 0; topics--) {
    for (let partitions = answer.skip(answer.int16()).int32(); partitions > 0; partitions--) {
      const [partition, code] = [answer.int32(), answer.int16()];
      const offset = from.get(partition) ?? 0;
      if (code !== 0) throw code === OFFSET_OUT_OF_RANGE ? truncated(partition, offset) : errorOfCode(code);
      const highWatermark = answer.int64();
      const abortedTransactions = answer.skip(8).int32();
      const size = answer.skip(16 * Math.max(0, abortedTransactions)).int32();
      if (size <= 0) continue;
      const page = readBatches(answer, answer.at + size, partition, Math.max(offset, reached?.(partition) ?? 0));
      pages.push(page);
      hasMore ||= page.next < highWatermark;
    }
  }
  return { pages, throttleMs, hasMore };
}
