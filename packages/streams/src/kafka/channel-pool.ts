import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Cluster } from "kafkajs";
import { closedLog } from "../check-entry.ts";
import { Channel } from "./channel.ts";
import { permanentFailure, unavailable } from "./kafka-failure.ts";
import type { KafkaSettings } from "./options.ts";

const FIRST_PAUSE_MS = 50;
const LONGEST_PAUSE_MS = 1000;

type Work<T> = (cluster: Cluster) => Promise<T>;

/** Lends each channel to one caller at a time, since a broker answers a connection's requests in order. */
export class ChannelPool {
  readonly #settings: KafkaSettings;
  readonly #size: number;
  readonly #idle: Channel[] = [];
  readonly #lent = new Set<Channel>();
  readonly #waiting: (() => void)[] = [];
  readonly #closing = new AbortController();

  constructor(settings: KafkaSettings, size: number) {
    this.#settings = settings;
    this.#size = size;
    setMaxListeners(0, this.#closing.signal);
  }

  get closed(): boolean {
    return this.#closing.signal.aborted;
  }

  /** Runs `work` once, on a channel that knows the topic's leaders. */
  async use<T>(work: Work<T>): Promise<T> {
    while (this.#lent.size >= this.#size) await new Promise<void>((resolve) => this.#waiting.push(resolve));
    const used = this.#idle.pop();
    const channel = used ?? new Channel(this.#settings);
    this.#lent.add(channel);
    try {
      if (this.closed) throw closedLog();
      if (!used) {
        await channel.cluster.connect();
        await channel.cluster.addTargetTopic(this.#settings.topic);
      }
      const result = await work(channel.cluster);
      this.#idle.push(channel);
      return result;
    } catch (error) {
      channel.destroy();
      throw this.closed ? closedLog() : error;
    } finally {
      this.#lent.delete(channel);
      this.#waiting.shift()?.();
    }
  }

  /** Runs `work`, and retries transient errors until the deadline. */
  async withRetries<T>(work: Work<T>, deadline = Date.now() + this.#settings.outageTimeoutMs): Promise<T> {
    for (let failures = 0; ; failures++) {
      try {
        return await this.use(work);
      } catch (error) {
        const permanent = permanentFailure(error);
        if (permanent) throw permanent;
        if (Date.now() >= deadline) throw unavailable(this.#settings.brokers, error);
        await this.pause(Math.min(FIRST_PAUSE_MS * 2 ** failures, LONGEST_PAUSE_MS));
      }
    }
  }

  /** Sleeps, but wakes early if the pool closes. */
  async pause(ms: number): Promise<void> {
    await sleep(ms, undefined, { signal: this.#closing.signal }).catch(() => {});
  }

  close(): void {
    this.#closing.abort();
    for (const channel of [...this.#idle, ...this.#lent]) channel.destroy();
  }
}
