import { keptSessionId, messageOf, partitionOf, shortLivedSessionId, WeirError } from "@weir/core";
import type { Environment } from "./environment.ts";
import type { LiveSession } from "./live-session.ts";
import { Partition, type SessionHandler } from "./partition.ts";

/** A partition that this process neither owns nor uses is followed for this long. */
const LINGER_MS = 60_000;

type Lifetime = "kept" | "short-lived";

const closedError = (): WeirError => new WeirError("closed", "Weir is closed. Open it again with createWeir.");

/** The one reader and fold that all the services, agents and clients of a process share. */
export class SessionHost {
  readonly partitions = new Map<number, Partition>();
  readonly #env: Environment;
  readonly #handler: SessionHandler;
  /** Returns the partitions that new sessions may go to. An empty list means all of them. */
  readonly #placement: (lifetime: Lifetime) => readonly number[];
  readonly #opening = new Map<number, Promise<Partition>>();
  /** A round-robin counter for each lifetime, so that look-ups in between do not make kept sessions skip partitions. */
  readonly #turns: Record<Lifetime, number>;
  #closed = false;

  constructor(env: Environment, handler: SessionHandler, placement: (lifetime: Lifetime) => readonly number[]) {
    this.#placement = placement;
    this.#env = env;
    this.#handler = handler;
    // Each process starts at a different partition.
    const start = [...env.unique()].reduce((sum, character) => sum + character.charCodeAt(0), 0);
    this.#turns = { kept: start, "short-lived": start };
  }

  partition(index: number): Partition | Promise<Partition> {
    if (this.#closed) throw closedError();
    const known = this.partitions.get(index) ?? this.#opening.get(index);
    if (known) return known;
    const opening = this.#open(index).finally(() => this.#opening.delete(index));
    this.#opening.set(index, opening);
    return opening;
  }

  /**
   * A session with its history folded, kept in memory until `unpin`. It need not exist. With `current`, it also
   * holds every record that was acknowledged before this call, to any process.
   */
  async pin(id: string, current = false): Promise<LiveSession> {
    const index = partitionOf(id, this.#env.log.partitions);
    const end = current ? await this.#env.log.end(index) : 0;
    const partition = await this.partition(index);
    const session = this.#pinned(partition, partition.session(id));
    try {
      if (session.loading) await session.loading;
      if (current) await this.#catchUp(partition, session, end);
      return session;
    } catch (error) {
      this.unpin(session);
      throw error;
    }
  }

  /** Calls `work` with a session that is pinned meanwhile. `current` is as for `pin`. */
  async use<T>(id: string, work: (session: LiveSession) => T | Promise<T>, current = false): Promise<T> {
    const session = await this.pin(id, current);
    try {
      return await work(session);
    } finally {
      this.unpin(session);
    }
  }

  /** Creates and pins an empty session. None of its records can come before the offset `notBefore`. */
  async pinNew(lifetime: Lifetime): Promise<{ session: LiveSession; notBefore: number }> {
    const turn = this.#turns[lifetime]++;
    const preferred = this.#placement(lifetime);
    const partition = await this.partition(preferred[turn % preferred.length] ?? turn % this.#env.log.partitions);
    const { index, position } = partition;
    // Start the id with the time, so that new entries of a database index land on a few pages.
    const unique = this.#env.clock.now().toString(36) + this.#env.unique();
    const id = lifetime === "kept" ? keptSessionId(index, unique) : shortLivedSessionId(index, unique, position);
    return { session: this.#pinned(partition, partition.session(id, true)), notBefore: position };
  }

  unpin(session: LiveSession): void {
    session.pins--;
    session.usedAt = this.#env.clock.now();
  }

  async sweep(supervises: boolean, idleMs?: number): Promise<void> {
    const now = this.#env.clock.now();
    const sweeps = [...this.partitions.values()].map((partition) => {
      if (partition.owned || partition.sessions.size > 0) partition.usedAt = now;
      if (now - partition.usedAt > LINGER_MS) this.#drop(partition, closedError());
      return partition.sweep(supervises, idleMs);
    });
    await Promise.all(sweeps);
  }

  close(): void {
    this.#closed = true;
    const error = closedError();
    for (const partition of [...this.partitions.values()]) this.#drop(partition, error);
  }

  #pinned(partition: Partition, session: LiveSession): LiveSession {
    if (this.partitions.get(partition.index) !== partition) partition.close(closedError());
    if (session.ended) throw session.ended.error;
    session.pins++;
    this.#env.log.hurry?.();
    return session;
  }

  /**
   * Feeds the session the entries that the log follower has not delivered yet. The session skips them when they arrive.
   */
  async #catchUp({ index, position }: Partition, session: LiveSession, end: number): Promise<void> {
    if (position < end) {
      for await (const page of this.#env.log.read({ partition: index, session: session.id, from: position, to: end })) {
        for (const entry of page) session.take(entry);
      }
    }
    await session.caughtUp;
  }

  async #open(index: number): Promise<Partition> {
    const from = await this.#env.log.end(index);
    if (this.#closed) throw closedError();
    const partition: Partition = new Partition(this.#env, this.#handler, index, from, (error) => {
      this.#env.logger.warn(`Partition ${index} will be read again from what is stored: ${messageOf(error)}`);
      this.#drop(partition, error);
    });
    this.partitions.set(index, partition);
    return partition;
  }

  #drop(partition: Partition, error: unknown): void {
    if (this.partitions.get(partition.index) === partition) this.partitions.delete(partition.index);
    partition.close(error);
  }
}
