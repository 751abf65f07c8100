import { invariant } from "@weir/core";
import type { Entry, ReadOptions } from "../log.ts";
import { ChannelPool } from "./channel-pool.ts";
import type { KafkaSettings } from "./options.ts";
import { fetchOffsets, type Leader, leadersOf } from "./requests.ts";
import { fetchPages } from "./wire/fetch-pages.ts";
import type { Page } from "./wire/record-batch.ts";

const MAX_CONCURRENT_READS = 3;
/**
 * A generous estimate of an entry's size. It sizes the fetch, so that a short read does not fetch and decode everything
 * after it.
 */
const BYTES_PER_ENTRY = 4096;

interface EndOffsetsRequest {
  readonly partitions: Set<number>;
  readonly answer: Promise<ReadonlyMap<number, number>>;
}

/** Reads what is already stored, from any offset, with no consumer group. It never waits behind a long poll. */
export class Reader {
  readonly channels: ChannelPool;
  readonly #topic: string;
  /**
   * The fetches in flight, by `PARTITION:OFFSET`. They are shared, since the sessions that a new owner loads mostly
   * read the same range.
   */
  readonly #fetching = new Map<string, Promise<Page>>();
  #unsent: EndOffsetsRequest | undefined;

  constructor(settings: KafkaSettings) {
    this.channels = new ChannelPool(settings, MAX_CONCURRENT_READS);
    this.#topic = settings.topic;
  }

  /** The partition's end offset. Calls made in the same tick share one request. */
  async end(partition: number): Promise<number> {
    this.#unsent ??= this.#requestEnds();
    this.#unsent.partitions.add(partition);
    const end = (await this.#unsent.answer).get(partition);
    invariant(end !== undefined, `Kafka gives the end of partition ${partition}`);
    return end;
  }

  async start(partition: number): Promise<number> {
    const starts = await this.channels.withRetries((cluster) =>
      fetchOffsets(cluster, this.#topic, [partition], "start"),
    );
    return starts.get(partition) ?? 0;
  }

  async *read({ partition, session, from, to }: ReadOptions): AsyncIterable<readonly Entry[]> {
    for (let offset = from; offset < to; ) {
      const { entries, next } = await this.page(partition, offset, (to - offset) * BYTES_PER_ENTRY);
      const wanted = entries.filter((entry) => entry.offset < to && (session ?? entry.session) === entry.session);
      if (wanted.length > 0) yield wanted;
      offset = next;
    }
  }

  /** The entries from an offset that is known to be stored. A new leader may take a moment to show it. */
  page(partition: number, from: number, maxBytes?: number): Promise<Page> {
    const key = `${partition}:${from}`;
    const page =
      this.#fetching.get(key) ?? this.#fetch(partition, from, maxBytes).finally(() => this.#fetching.delete(key));
    this.#fetching.set(key, page);
    return page;
  }

  #fetch(partition: number, from: number, maxBytes: number | undefined): Promise<Page> {
    return this.channels.withRetries(async (cluster) => {
      const [{ broker }] = (await leadersOf(cluster, this.#topic, [partition])) as [Leader];
      const wanted = { topic: this.#topic, from: new Map([[partition, from]]), waitMs: 0, maxBytes };
      for (;;) {
        const {
          pages: [page],
          throttleMs,
        } = await fetchPages(broker, wanted);
        if (page && page.next > from) return page;
        if (throttleMs === 0) throw new Error(`partition ${partition} has nothing at offset ${from}`);
        await this.channels.pause(throttleMs);
      }
    });
  }

  #requestEnds(): EndOffsetsRequest {
    const partitions = new Set<number>();
    const answer = new Promise(setImmediate).then(() => {
      this.#unsent = undefined;
      return this.channels.withRetries((cluster) => fetchOffsets(cluster, this.#topic, [...partitions], "end"));
    });
    return { partitions, answer };
  }
}
