/*
 * On a cluster, only the supervisor's group folds every session. Any other replica folds a session once a wake-up says
 * that it has a firing for an agent that the replica hosts. The process that wrote the record sends the wake-up, and
 * the supervisor repeats it every second while the firing is runnable, so a lost one only delays the work.
 */
import { type Firing, isRunnable, isServiceAddress, messageOf } from "@weir/core";
import { type Entry, type Topic, WAKE_UP_PARTITIONS } from "@weir/streams";
import type { Environment } from "./environment.ts";
import type { LiveSession } from "./live-session.ts";

/** The least time between two sends of one process. Under load, most firings end within it and need no wake-up. */
const SEND_GAP_MS = 10;
/**
 * The number of partitions reserved for services' wake-ups. Services take part in nearly every request, so they are
 * kept apart from users' agents.
 */
const SERVICE_PARTITIONS = 4;
const AGENT_PARTITIONS = WAKE_UP_PARTITIONS - SERVICE_PARTITIONS;
/** The format of a wake-up: `PARTITION POSITION ADDRESS`. */
const BODY = /^(\d+) (\d+) (.+)$/s;

export interface WakeUp {
  readonly session: string;
  readonly partition: number;
  /** The firing is open in the session as it stands before this offset. */
  readonly position: number;
  readonly address: string;
}

/** The partitions of the wake-up topic that carry an address, or for `*` those of all users' agents. */
function wakeUpPartitionsOf(address: string): number[] {
  if (address === "*") return Array.from({ length: AGENT_PARTITIONS }, (_, index) => SERVICE_PARTITIONS + index);
  let hash = 0;
  for (let at = 0; at < address.length; at++) hash = (Math.imul(hash, 31) + address.charCodeAt(at)) >>> 0;
  return [isServiceAddress(address) ? hash % SERVICE_PARTITIONS : SERVICE_PARTITIONS + (hash % AGENT_PARTITIONS)];
}

/** Batches the wake-ups of one process. */
export class WakeUpSender {
  readonly #env: Environment;
  readonly #topic: Topic;
  readonly #queued = new Map<Firing, LiveSession>();
  #isSendDue = false;

  constructor(env: Environment, topic: Topic) {
    this.#env = env;
    this.#topic = topic;
  }

  queue(session: LiveSession, firing: Firing): void {
    this.#queued.set(firing, session);
    if (this.#isSendDue) return;
    this.#isSendDue = true;
    queueMicrotask(() => this.#sendAndPause());
  }

  /** Sends what is queued, for the firings that still need a worker. */
  flush(): void {
    for (const [firing, { id, state, partition, position }] of this.#queued) {
      if (!state.firings.has(firing.id) || !isRunnable(state, firing)) continue;
      const [target] = wakeUpPartitionsOf(firing.agent) as [number];
      const entry = { partition: target, session: id, body: `${partition} ${position} ${firing.agent}` };
      // A failure is ignored, since the supervisor sends the wake-up again.
      this.#topic.append(entry).catch(() => undefined);
    }
    this.#queued.clear();
  }

  #sendAndPause(): void {
    this.#isSendDue = this.#queued.size > 0;
    if (!this.#isSendDue) return;
    this.flush();
    this.#env.clock.after(SEND_GAP_MS, () => this.#sendAndPause());
  }
}

/** Follows the partitions of the wake-up topic that carry this process's addresses, from their end. */
export class WakeUpListener {
  readonly #env: Environment;
  readonly #topic: Topic;
  readonly #onWakeUp: (wakeUp: WakeUp) => void;
  /** The function that stops following each partition. Undefined while the partition's end is being looked up. */
  readonly #followed = new Map<number, (() => void) | undefined>();

  /** `onWakeUp` also receives wake-ups for other addresses that share a partition. */
  constructor(env: Environment, topic: Topic, onWakeUp: (wakeUp: WakeUp) => void) {
    this.#env = env;
    this.#topic = topic;
    this.#onWakeUp = onWakeUp;
  }

  /**
   * Starts following any partition of these addresses that is not followed yet. It never rejects, so call it again to
   * retry.
   */
  async listenFor(addresses: readonly string[]): Promise<void> {
    const lacking = [...new Set(addresses.flatMap(wakeUpPartitionsOf))].filter((index) => !this.#followed.has(index));
    await Promise.all(lacking.map((partition) => this.#follow(partition)));
  }

  close(): void {
    for (const stop of this.#followed.values()) stop?.();
    this.#followed.clear();
  }

  async #follow(partition: number): Promise<void> {
    const onBroken = (error: unknown): void => {
      if (this.#followed.delete(partition))
        this.#env.logger.warn(`Wake-ups could not be read, and will be tried again: ${messageOf(error)}`);
    };
    const onEntries = (entries: readonly Entry[]): void => {
      for (const { session, body } of entries) {
        const [, index, position, address] = BODY.exec(body) ?? [];
        if (address) this.#onWakeUp({ session, partition: Number(index), position: Number(position), address });
      }
    };
    this.#followed.set(partition, undefined);
    const from = await this.#topic.end(partition).catch(onBroken);
    if (from !== undefined && this.#followed.has(partition))
      this.#followed.set(partition, this.#topic.follow({ partition, from, onEntries, onBroken }));
  }
}
