import type { Broker } from "kafkajs";
import type { NewEntry } from "../../log.ts";
import { errorOfCode, sendRequest } from "../kafkajs-internals.ts";
import { ByteReader, ByteWriter } from "./bytes.ts";
import { BATCH_HEADER_BYTES, RECORD_OVERHEAD_BYTES, writeBatch } from "./record-batch.ts";

/** See https://kafka.apache.org/protocol#The_Messages_Produce. Every broker from 0.11 to 4 takes this version. */
const PRODUCE = { apiKey: 0, apiVersion: 3, apiName: "Produce" };
const ALL_REPLICAS = -1;
const NO_TRANSACTION = -1;

export interface ProduceOptions {
  readonly topic: string;
  readonly batches: readonly (readonly [partition: number, entries: readonly NewEntry[]])[];
  /** At least the sum of the entries' `sizeOf`. */
  readonly bytes: number;
  readonly timeoutMs: number;
}

export const sizeOf = ({ session, body }: NewEntry): number =>
  Buffer.byteLength(session) + Buffer.byteLength(body) + RECORD_OVERHEAD_BYTES;

/**
 * Sends entries, and returns each partition's first offset once all in-sync replicas have them. If it throws, some may
 * still be stored.
 */
export async function produce(broker: Broker, options: ProduceOptions): Promise<Map<number, number>> {
  const { topic, batches, bytes, timeoutMs } = options;
  const out = new ByteWriter(18 + topic.length + batches.length * (8 + BATCH_HEADER_BYTES) + bytes);
  const now = Date.now();
  out.int16(NO_TRANSACTION).int16(ALL_REPLICAS).int32(timeoutMs).int32(1).string(topic).int32(batches.length);
  for (const [partition, entries] of batches) {
    const start = out.int32(partition).int32(0).at;
    writeBatch(out, entries, now);
    out.view.setInt32(start - 4, out.at - start);
  }

  const answer = new ByteReader(await sendRequest(broker, PRODUCE, out.written));
  const offsets = new Map<number, number>();
  for (let topics = answer.int32(); topics > 0; topics--) {
    for (let partitions = answer.skip(answer.int16()).int32(); partitions > 0; partitions--) {
      const [partition, code] = [answer.int32(), answer.int16()];
      if (code !== 0) throw errorOfCode(code);
      offsets.set(partition, answer.int64());
      answer.skip(8); // the broker's time
    }
  }
  const missing = batches.find(([partition]) => !offsets.has(partition));
  if (missing) throw new Error(`partition ${missing[0]} was not acknowledged`);
  return offsets;
}
