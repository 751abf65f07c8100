import { WeirError } from "@weir/core";
import type { Cluster } from "kafkajs";
import type { FollowOptions } from "../log.ts";
import { ChannelPool } from "./channel-pool.ts";
import type { KafkaSettings } from "./options.ts";
import { PollPace } from "./poll-pace.ts";
import type { Reader } from "./reader.ts";
import { type Leader, leadersOf } from "./requests.ts";
import { fetchPages } from "./wire/fetch-pages.ts";
import type { Page } from "./wire/record-batch.ts";

/** The most polls open at once: the current one, and replaced ones that the broker has not answered yet. */
const MAX_OPEN_POLLS = 4;
/** A partition stays in the poll this long after its last follower, since the next often comes soon. */
const LINGER_MS = 10_000;

interface Follower {
  readonly options: FollowOptions;
  /** The next offset that it wants. */
  from: number;
  /**
   * Whether the shared poll feeds this follower. Until then it catches up with its own reads, without delaying the
   * others.
   */
  live: boolean;
}

interface PolledPartition {
  /** The next offset to poll. Undefined until the first follower has looked up the partition's end. */
  position: number | undefined;
  readonly followers: Set<Follower>;
  usedAt: number;
}

/** Feeds all followers from one long poll for each broker. */
export class Tail {
  readonly #topic: string;
  readonly #pollMs: number;
  readonly #reader: Reader;
  readonly #channels: ChannelPool;
  readonly #pace = new PollPace();
  readonly #watched = new Map<number, PolledPartition>();
  /** Incremented to make the poll loops in flight stop after their next response. */
  #round = 0;
  #restartIsDue = false;
  readonly #polledAt = new Map<number, number>();

  constructor(settings: KafkaSettings, reader: Reader) {
    this.#topic = settings.topic;
    this.#pollMs = settings.pollMs;
    this.#reader = reader;
    this.#channels = new ChannelPool(settings, MAX_OPEN_POLLS);
  }

  /** The oldest of the times at which each followed partition last got a response. */
  get heardAt(): number {
    return Math.min(Date.now(), ...this.#polledAt.values());
  }

  follow(options: FollowOptions): () => void {
    const watched = this.#watched.get(options.partition) ?? { position: undefined, followers: new Set(), usedAt: 0 };
    const follower: Follower = { options, from: options.from, live: false };
    this.#watched.set(options.partition, watched);
    watched.followers.add(follower);
    this.hurry();
    void this.#catchUp(follower, watched);
    return () => {
      watched.followers.delete(follower);
      watched.usedAt = Date.now();
    };
  }

  /**
   * Delivers entries that this process has just stored, without waiting for the poll. If another process wrote in
   * between, the poll must deliver them.
   */
  stored(page: Page): void {
    if ((this.#watched.get(page.partition)?.position ?? page.from) < page.from) this.#pace.endPauses();
    else this.#deliver(page);
  }

  hurry(): void {
    this.#pace.endIdlePauses();
  }

  close(): void {
    for (const partition of this.#watched.keys()) this.#drop(partition);
    this.#channels.close();
    this.#pace.endPauses();
  }

  async #catchUp(follower: Follower, watched: PolledPartition): Promise<void> {
    const { partition, onEntries, onBroken } = follower.options;
    while (watched.followers.has(follower)) {
      try {
        if (watched.position === undefined) {
          this.#startAt(partition, watched, await this.#reader.end(partition));
        } else if (follower.from < watched.position) {
          const { entries, next } = await this.#reader.page(partition, follower.from);
          follower.from = next;
          if (entries.length > 0 && watched.followers.has(follower)) onEntries(entries);
        } else {
          follower.live = true;
          return;
        }
      } catch (error) {
        if (error instanceof WeirError && error.code === "log_unavailable") continue;
        if (watched.followers.delete(follower)) onBroken(error as Error);
      }
    }
  }

  #startAt(partition: number, watched: PolledPartition, end: number): void {
    if (watched.position !== undefined || this.#watched.get(partition) !== watched) return;
    // A follower that is past the end has an offset from another log. Poll at that offset, so that Kafka reports the
    // error.
    watched.position = Math.max(end, ...[...watched.followers].map(({ from }) => from));
    this.#polledAt.set(partition, Date.now());
    this.#restart();
  }

  /** A poll cannot be changed or cancelled, so a new one starts beside it, on another channel. */
  #restart(): void {
    if (this.#restartIsDue || this.#channels.closed) return;
    this.#restartIsDue = true;
    let round: number | undefined;
    const attempt = async (cluster: Cluster): Promise<void> => {
      if (round === undefined) this.#restartIsDue = false;
      else if (round !== this.#round) return;
      round = ++this.#round;
      await this.#pollLeaders(cluster, round);
    };
    this.#channels.withRetries(attempt, Number.POSITIVE_INFINITY).catch((error: WeirError) => {
      if (round === undefined) this.#restartIsDue = false;
      const partition = error.details?.partition;
      for (const lost of typeof partition === "number" ? [partition] : this.#watched.keys()) {
        for (const { options } of this.#drop(lost)) options.onBroken(error);
      }
      if (this.#watched.size > 0) this.#restart();
    });
  }

  async #pollLeaders(cluster: Cluster, round: number): Promise<void> {
    const leaders = await leadersOf(cluster, this.#topic, [...this.#polledAt.keys()]);
    await Promise.all(leaders.map((leader) => this.#poll(leader, round)));
  }

  async #poll({ broker, partitions }: Leader, round: number): Promise<void> {
    const reached = (partition: number): number | undefined => this.#watched.get(partition)?.position;
    while (round === this.#round) {
      const from = this.#positions(partitions);
      if (from.size === 0) return;
      const request = { topic: this.#topic, from, waitMs: this.#pollMs, reached };
      const { pages, throttleMs, hasMore } = await fetchPages(broker, request);
      // Do not count the broker's throttle time as an outage.
      const now = Date.now() + throttleMs;
      for (const partition of from.keys()) if (this.#polledAt.has(partition)) this.#polledAt.set(partition, now);
      const pauseMs = this.#deliverPolled(pages);
      if (throttleMs > 0) await this.#channels.pause(throttleMs);
      else if (pauseMs > 0 && !hasMore) await this.#pace.pause(pauseMs);
    }
  }

  /** Delivers a poll's pages, and returns the pause before the next poll. */
  #deliverPolled(pages: readonly Page[]): number {
    if (pages.length === 0) return 0;
    let wasUseful = false;
    for (const page of pages) {
      const isUseful = (): boolean => page.next > page.from && this.#isAwaited(page.partition);
      // Check before and after delivery, since entries can both end a follower's wait and start one.
      wasUseful ||= isUseful();
      this.#deliver(page);
      wasUseful ||= isUseful();
    }
    const isAwaited = wasUseful || [...this.#watched.keys()].some((partition) => this.#isAwaited(partition));
    return this.#pace.pauseAfter({ wasUseful, isAwaited });
  }

  #isAwaited(partition: number): boolean {
    for (const { options } of this.#watched.get(partition)?.followers ?? [])
      if (options.isAwaited?.() ?? true) return true;
    return false;
  }

  #positions(partitions: readonly number[]): Map<number, number> {
    const positions = new Map<number, number>();
    for (const partition of partitions) {
      const watched = this.#watched.get(partition);
      if (watched?.position === undefined) continue;
      if (watched.followers.size === 0 && Date.now() - watched.usedAt > LINGER_MS) this.#drop(partition);
      else positions.set(partition, watched.position);
    }
    return positions;
  }

  /** Ignores a page that leaves a gap after the partition's position, or that holds nothing past it. */
  #deliver({ partition, entries, from, next }: Page): void {
    const watched = this.#watched.get(partition);
    if (watched?.position === undefined || watched.position < from || watched.position >= next) return;
    watched.position = next;
    for (const follower of watched.followers) {
      if (!follower.live || follower.from >= next) continue;
      const due = entries.filter(({ offset }) => offset >= follower.from);
      follower.from = next;
      try {
        if (due.length > 0) follower.options.onEntries(due);
      } catch (error) {
        watched.followers.delete(follower);
        follower.options.onBroken(error as Error);
      }
    }
  }

  /** Stops watching a partition, and gives the followers that it had. */
  #drop(partition: number): Follower[] {
    const followers = this.#watched.get(partition)?.followers ?? new Set();
    const dropped = [...followers];
    followers.clear();
    this.#watched.delete(partition);
    this.#polledAt.delete(partition);
    return dropped;
  }
}
