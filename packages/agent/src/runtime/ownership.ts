import { inParallel, messageOf } from "@weir/core";
import type { Membership } from "@weir/streams";
import { type Checkpoint, checkpoints, NO_CHECKPOINT } from "./checkpoints.ts";
import type { Environment } from "./environment.ts";
import type { Partition } from "./partition.ts";
import type { SessionHost } from "./session-host.ts";

const SESSIONS_LOADED_AT_ONCE = 32;

export interface OwnershipEvents {
  /** Called before the partition's open work is taken up. */
  onAssigned(partition: Partition, checkpoint: Checkpoint): void;
  onRevoked(index: number): void;
}

/** Resumes the open work of the partitions that the consumer group assigns to this process, and releases the others. */
export class Ownership {
  readonly #env: Environment;
  readonly #host: SessionHost;
  readonly #events: OwnershipEvents;
  #assigned: ReadonlySet<number> = new Set();
  /** The partitions that have finished recovery and are still assigned to this process. */
  readonly #recovered = new Map<number, Partition>();
  /** The current recovery of each partition. One that has been replaced here stops at its next check. */
  readonly #recovering = new Map<number, Promise<void>>();
  #membership: Membership | undefined;

  constructor(env: Environment, host: SessionHost, events: OwnershipEvents) {
    this.#env = env;
    this.#host = host;
    this.#events = events;
  }

  get assigned(): readonly number[] {
    return [...this.#assigned];
  }

  /** The partitions whose open work is all in memory. */
  get recovered(): Partition[] {
    return [...this.#recovered.values()].filter((partition) => partition.owned);
  }

  async join(group: string): Promise<void> {
    this.#membership = await this.#env.log.join({ group, onOwned: (partitions) => this.#assign(partitions) });
  }

  /** Resolves when the recoveries under way have ended. */
  async settled(): Promise<void> {
    await Promise.all(this.#recovering.values());
  }

  /** Starts recovering each assigned partition or session that is not in memory, after a rebalance or a fault. */
  recoverMissing(): void {
    for (const index of this.#assigned) {
      const partition = this.#recovered.get(index);
      if (partition?.owned) for (const session of [...partition.failedToLoad]) partition.session(session);
      else if (!this.#recovering.has(index)) this.#start(index);
    }
  }

  async leave(): Promise<void> {
    this.#assign([]);
    await this.#membership?.leave();
  }

  #assign(partitions: readonly number[]): void {
    const assigned = new Set(partitions);
    for (const index of this.#assigned) {
      if (assigned.has(index)) continue;
      this.#recovered.delete(index);
      this.#recovering.delete(index);
      this.#host.partitions.get(index)?.disown();
      this.#events.onRevoked(index);
    }
    this.#assigned = assigned;
    this.recoverMissing();
  }

  #start(index: number): void {
    const isCurrent = (): boolean => this.#recovering.get(index) === recovery;
    const recovery: Promise<void> = this.#recover(index, isCurrent)
      .catch((error: unknown) => {
        if (isCurrent())
          this.#env.logger.warn(
            `Partition ${index} could not be recovered, and will be tried again: ${messageOf(error)}`,
          );
      })
      .finally(() => isCurrent() && this.#recovering.delete(index));
    this.#recovering.set(index, recovery);
  }

  async #recover(index: number, isCurrent: () => boolean): Promise<void> {
    const checkpoint = (await checkpoints(this.#env.store).get(String(index)))?.value ?? NO_CHECKPOINT;
    const partition = await this.#host.partition(index);
    if (!isCurrent()) return;
    // After this position, an entry or a wake-up loads its session. Sessions with earlier entries are found by the read
    // below.
    const to = partition.position;
    this.#events.onAssigned(partition, checkpoint);
    partition.own();
    const sessions = new Set(checkpoint.open);
    if (checkpoint.offset < to) {
      for await (const page of this.#env.log.read({ partition: index, from: checkpoint.offset, to })) {
        for (const { session } of page) sessions.add(session);
      }
    }
    await inParallel([...sessions], SESSIONS_LOADED_AT_ONCE, async (id) => {
      // A session that fails to load is retried at the next sweep. It must not hold up the others.
      if (isCurrent() && partition.owned) await partition.session(id).loading?.catch(() => undefined);
    });
    if (isCurrent()) this.#recovered.set(index, partition);
  }
}
