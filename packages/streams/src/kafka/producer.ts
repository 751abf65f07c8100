import { setImmediate as nextTurn } from "node:timers/promises";
import { groupBy, WeirError } from "@weir/core";
import type { Cluster } from "kafkajs";
import { Batch } from "../batch.ts";
import type { NewEntry } from "../log.ts";
import { REQUEST_TIMEOUT_MS } from "./channel.ts";
import { ChannelPool } from "./channel-pool.ts";
import type { KafkaSettings } from "./options.ts";
import { leadersOf } from "./requests.ts";
import { produce, sizeOf } from "./wire/produce.ts";
import type { Page } from "./wire/record-batch.ts";

/** Under the brokers' 1 MiB, which limits a partition's batch and not a record. */
const MAX_BATCH_BYTES = 900 * 1024;
const MAX_WAITING_BATCHES = 256;

class Send extends Batch<NewEntry> {
  readonly startedAt = Date.now();
  bytes = 0;
}

/**
 * Keeps one send in flight and batches the next entries meanwhile, which keeps them in order. A failed send is repeated
 * whole: that may store duplicates, which the fold drops. More sends in flight would mean smaller batches, which cost
 * the broker more.
 */
export class Producer {
  readonly #settings: KafkaSettings;
  readonly #channel: ChannelPool;
  readonly #onStored: (page: Page) => void;
  readonly #waiting: Send[] = [];
  #sending: Promise<void> | undefined;

  /** `onStored` gets what was acknowledged, with its offsets. */
  constructor(settings: KafkaSettings, onStored: (page: Page) => void) {
    this.#onStored = onStored;
    this.#settings = settings;
    this.#channel = new ChannelPool(settings, 1);
  }

  append(entry: NewEntry): Promise<void> {
    const bytes = sizeOf(entry);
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

  /** Waits up to `graceMs` for pending entries to be stored, and rejects the rest. */
  async close(graceMs: number): Promise<void> {
    await Promise.race([this.#sending, this.#channel.pause(graceMs)]);
    this.#channel.close();
    await this.#sending;
  }

  async #sendAll(): Promise<void> {
    await nextTurn();
    for (let send = this.#waiting.shift(); send; send = this.#waiting.shift()) {
      const { entries, bytes, startedAt, resolve, reject } = send;
      const deadline = startedAt + this.#settings.outageTimeoutMs;
      await this.#channel
        .withRetries((cluster) => this.#produce(cluster, entries, bytes), deadline)
        .then(resolve, reject);
      await nextTurn();
    }
    this.#sending = undefined;
  }

  async #produce(cluster: Cluster, entries: readonly NewEntry[], bytes: number): Promise<void> {
    const { topic } = this.#settings;
    const byPartition = groupBy(entries, (entry) => entry.partition);
    const leaders = await leadersOf(cluster, topic, [...byPartition.keys()]);
    await Promise.all(
      leaders.map(async ({ broker, partitions }) => {
        const batches = partitions.map((partition) => [partition, byPartition.get(partition) ?? []] as const);
        const offsets = await produce(broker, { topic, batches, bytes, timeoutMs: REQUEST_TIMEOUT_MS });
        for (const [partition, sent] of batches) {
          const from = offsets.get(partition) as number;
          const stored = sent.map(({ session, body }, i) => ({ partition, session, body, offset: from + i }));
          this.#onStored({ partition, entries: stored, from, next: from + stored.length });
        }
      }),
    );
  }
}

function backlog(): WeirError {
  const message = "Too many entries are waiting for Kafka. Check that the brokers run, and post more slowly.";
  return new WeirError("log_unavailable", message, { retryable: true });
}
