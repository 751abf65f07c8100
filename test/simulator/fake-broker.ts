import { WeirError } from "@weir/core";
import type { Entry, FollowOptions, Log, NewEntry, ReadOptions } from "@weir/streams";
import { FakeGroups } from "./fake-groups.ts";
import { FakeWakeUps } from "./fake-wake-ups.ts";
import type { Process, World } from "./world.ts";

export const PARTITIONS = 2;

/** Kills whichever process makes the nth append of the whole run, just before or just after that is sent. */
export interface CrashPoint {
  readonly append: number;
  readonly when: "before" | "after";
}

const unavailable = () => new WeirError("log_unavailable", "The simulated broker is away.", { retryable: true });
const truncated = () => new WeirError("log_truncated", "Simulated retention has passed that offset.");

/** A log that takes every liberty that the `Log` contract allows. */
export class FakeBroker {
  readonly groups: FakeGroups;
  /** All that was ever stored, by partition. An offset is an index. */
  readonly entries: Entry[][] = Array.from({ length: PARTITIONS }, () => []);
  /** By partition, the first offset that retention has left. */
  readonly starts: number[] = Array(PARTITIONS).fill(0);
  appends = 0;
  readonly #world: World;
  readonly #wakeUps: FakeWakeUps;
  readonly #crashPoint: CrashPoint | undefined;
  readonly #followers = new Set<{ partition: number; wake(): void; break(): void }>();

  constructor(world: World, crashPoint?: CrashPoint) {
    this.#world = world;
    this.#crashPoint = crashPoint;
    this.groups = new FakeGroups(world, PARTITIONS);
    this.#wakeUps = new FakeWakeUps(world);
  }

  logFor(process: Process): Log {
    let landsAt = 0;
    return {
      partitions: PARTITIONS,
      wakeUps: this.#wakeUps.topicFor(process),
      append: (entry) => {
        landsAt = Math.max(landsAt, this.#world.now + this.#world.latencyMs());
        return this.#append(process, entry, landsAt - this.#world.now);
      },
      end: (partition) => process.ask(() => this.entries[partition].length),
      read: (options) => this.#read(process, options),
      follow: (options) => this.#follow(process, options),
      join: (options) => this.groups.join(process, options),
      flushed: async () => {},
      forget: async () => {},
      healthy: () => true,
      close: async () => {},
    };
  }

  breakOneFollower(): void {
    if (this.#followers.size > 0) this.#world.random.pick([...this.#followers]).break();
  }

  #append(process: Process, entry: NewEntry, delayMs: number): Promise<void> {
    const world = this.#world;
    const { random, rates } = world;
    const planned = !process.dead && ++this.appends === this.#crashPoint?.append ? this.#crashPoint.when : undefined;
    const crash = planned ?? (random.chance(rates.crash) ? random.pick(["before", "after"]) : undefined);
    if (crash === "before") process.kill();
    return new Promise((resolve, reject) => {
      if (process.dead) return;
      const refused = random.chance(rates.refusal);
      const reportsFailure = refused || random.chance(rates.lostAck);
      world.schedule(delayMs, () => {
        if (!refused) this.#store(entry);
        process.after(world.latencyMs(), () => (reportsFailure ? reject(unavailable()) : resolve()));
      });
      if (random.chance(rates.copy))
        world.schedule(delayMs + random.pick([0, 20, 500, 5_000, 40_000]), () => this.#store(entry));
      if (crash === "after") process.kill();
    });
  }

  #store(entry: NewEntry): void {
    const entries = this.entries[entry.partition];
    entries.push({ ...entry, offset: entries.length });
    for (const follower of this.#followers) if (follower.partition === entry.partition) follower.wake();
  }

  async *#read(process: Process, { partition, session, from, to }: ReadOptions) {
    for (let next = from; next < to; ) {
      const start = next;
      next = Math.min(to, start + this.#world.random.between(1, 120));
      const page = await process.ask(() => {
        if (this.#world.random.chance(this.#world.rates.refusal)) throw unavailable();
        if (start < this.starts[partition]) throw truncated();
        return this.entries[partition].slice(start, next);
      });
      const wanted = page.filter((entry) => session === undefined || entry.session === session);
      if (wanted.length > 0) yield wanted;
    }
  }

  #follow(process: Process, { partition, from, onEntries, onBroken, isAwaited }: FollowOptions): () => void {
    const entries = this.entries[partition];
    let next = from;
    let fetching = false;
    const deliver = (to: number): void => {
      fetching = false;
      if (next < this.starts[partition]) fail();
      if (!this.#followers.has(follower)) return;
      const page = entries.slice(next, to);
      next = to;
      follower.wake();
      onEntries(page);
    };
    const fail = (): void => void (this.#followers.delete(follower) && onBroken(truncated()));
    const follower = {
      partition,
      break: () => process.after(0, fail),
      wake: () => {
        if (fetching || next >= entries.length) return;
        fetching = true;
        const idleMs = isAwaited?.() === false ? this.#world.random.pick([0, 0, 500]) : 0;
        process.after(idleMs + this.#world.latencyMs(), deliver.bind(undefined, entries.length));
      },
    };
    const stop = (): void => void this.#followers.delete(follower);
    this.#followers.add(follower);
    process.onDeath.push(stop);
    follower.wake();
    return stop;
  }
}
