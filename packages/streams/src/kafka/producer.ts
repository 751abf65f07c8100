import { setImmediate as nextTurn } from "node:timers/promises";
import { WeirError } from "@weir/core";
import type { Cluster } from "kafkajs";
import { Batch } from "../batch.ts";
import { groupBy } from "../group-by.ts";
import type { NewEntry } from "../log.ts";
import { REQUEST_TIMEOUT_MS } from "./channel.ts";
import { ChannelPool } from "./channel-pool.ts";
import type { KafkaSettings } from "./options.ts";
import { leadersOf } from "./requests.ts";

/** Under the brokers' 1 MiB, which limits a partition's batch and not a record. */
const MAX_BATCH_BYTES = 900 * 1024;
const RECORD_OVERHEAD_BYTES = 24;
const MAX_WAITING_BATCHES = 256;
const ALL_REPLICAS = -1;

class Send extends Batch<NewEntry> {
  readonly startedAt = Date.now();
  bytes = 0;
}

interface ProduceResponse {
  readonly topics: { partitions: { partition: number }[] }[];
}

/**
 * Keeps one send in flight and batches behind it, which keeps entries in order. A send that fails is repeated whole:
 * that may store a copy, which the fold drops.
 */
export class Producer {
  readonly #settings: KafkaSettings;
  readonly #channel: ChannelPool;
  readonly #waiting: Send[] = [];
  #sending: Promise<void> | undefined;

  constructor(settings: KafkaSettings) {
    this.#settings = settings;
    this.#channel = new ChannelPool(settings, 1);
  }

  append(entry: NewEntry): Promise<void> {
    const bytes = Buffer.byteLength(entry.body) + Buffer.byteLength(entry.session) + RECORD_OVERHEAD_BYTES;
    let send = this.#waiting.at(-1);
    if (!send || send.bytes + bytes > MAX_BATCH_BYTES) {
      if (this.#waiting.length >= MAX_WAITING_BATCHES) return Promise.reject(backlog());
      send = new Send();
      this.#waiting.push(send);
    }
    send.entries.push(entry);
    send.bytes += bytes;
    this.#sending ??= this.#sendAll();
    return send.stored;
  }

  /** Gives what is waiting this long to be stored, and rejects the rest. */
  async close(graceMs: number): Promise<void> {
    await Promise.race([this.#sending, this.#channel.pause(graceMs)]);
    this.#channel.close();
    await this.#sending;
  }

  async #sendAll(): Promise<void> {
    await nextTurn();
    for (let send = this.#waiting.shift(); send; send = this.#waiting.shift()) {
      const { entries, startedAt, resolve, reject } = send;
      const deadline = startedAt + this.#settings.outageTimeoutMs;
      await this.#channel.persist((cluster) => this.#produce(cluster, entries), deadline).then(resolve, reject);
      await nextTurn();
    }
    this.#sending = undefined;
  }

  async #produce(cluster: Cluster, entries: readonly NewEntry[]): Promise<void> {
    const { topic } = this.#settings;
    const byPartition = groupBy(entries, (entry) => entry.partition);
    const leaders = await leadersOf(cluster, topic, [...byPartition.keys()]);
    await Promise.all(
      leaders.map(async ({ broker, partitions }) => {
        const data = partitions.map((partition) => ({
          partition,
          messages: (byPartition.get(partition) ?? []).map(({ session, body }) => ({ key: session, value: body })),
        }));
        const response: ProduceResponse = await broker.produce({
          topicData: [{ topic, partitions: data }],
          acks: ALL_REPLICAS,
          timeout: REQUEST_TIMEOUT_MS,
        });
        const acknowledged = response.topics.flatMap((answer) => answer.partitions).length;
        if (acknowledged !== data.length) throw new Error(`${acknowledged} of ${data.length} partitions acknowledged`);
      }),
    );
  }
}

function backlog(): WeirError {
  const message = "Too many entries are waiting for Kafka. Check that the brokers run, and post more slowly.";
  return new WeirError("log_unavailable", message, { retryable: true });
}
