import {
  type FoldEffect,
  hasOpenWork,
  isRunnable,
  isServiceAddress,
  messageOf,
  nextDue,
  type SessionRecord,
  WeirError,
} from "@weir/core";
import { ApprovalIndexer } from "../gate/approval-index.ts";
import { type Checkpoint, risingCheckpoints } from "./checkpoints.ts";
import type { Environment } from "./environment.ts";
import type { LiveSession } from "./live-session.ts";
import type { OffsetStore } from "./offset-store.ts";
import type { Partition } from "./partition.ts";
import type { FiringFilter } from "./passive.ts";
import type { Presence } from "./presence.ts";
import type { SessionHost } from "./session-host.ts";
import { SessionIndexer } from "./session-index.ts";

const RETRY_MS = 1_000;
/**
 * How long a firing from before this process started waits for a factory. It is longer than usual, since that factory
 * may be restarting too.
 */
const INHERITED_UNSERVED_MS = 10 * 60_000;

interface Timer {
  readonly at: number;
  readonly partition: number;
  cancel(): void;
}

/**
 * The background work that the coordinator's group does for every session: it fires timers, drains outboxes, fails
 * firings that no factory can serve, indexes sessions and writes checkpoints. Each task is idempotent.
 */
export class Supervisor {
  readonly #env: Environment;
  readonly #host: SessionHost;
  readonly #takes: FiringFilter;
  readonly #beganAt: number;
  /** By session. A timer stays set when its session is evicted from memory. */
  readonly #timers = new Map<string, Timer>();
  readonly #sending = new Set<string>();
  readonly #sessions: SessionIndexer;
  readonly #approvals: ApprovalIndexer;
  readonly #checkpoints: OffsetStore<Checkpoint>;
  readonly #checkpointed = new WeakMap<Partition, number>();

  constructor(env: Environment, host: SessionHost, takes: FiringFilter) {
    this.#env = env;
    this.#host = host;
    this.#takes = takes;
    this.#sessions = new SessionIndexer(env.store);
    this.#approvals = new ApprovalIndexer(env.store);
    this.#checkpoints = risingCheckpoints(env.store);
    this.#beganAt = env.clock.now();
  }

  resume(session: LiveSession): void {
    this.#sessions.note(session.state);
    this.#approvals.resume(session.state);
    this.#setTimer(session.id, session.partition, nextDue(session.state));
    for (const letter of session.state.outbox.keys()) void this.#send(session, letter);
  }

  perform(session: LiveSession, _record: SessionRecord, effects: readonly FoldEffect[]): void {
    this.#sessions.note(session.state);
    for (const effect of effects) {
      if (effect.kind === "wake") this.#setTimer(session.id, session.partition, effect.at);
      else if (effect.kind === "send") void this.#send(session, effect.letter);
      else if (effect.kind === "approval") this.#approvals.note(session.state, effect.wait);
    }
  }

  /** A session that leaves memory with nothing due needs no timer. */
  abandon(session: LiveSession): void {
    if (session.isBehind || !this.#timers.has(session.id) || nextDue(session.state) !== undefined) return;
    this.#timers.get(session.id)?.cancel();
    this.#timers.delete(session.id);
  }

  onAssigned(partition: Partition, checkpoint: Checkpoint): void {
    for (const [session, at] of checkpoint.due) this.#setTimer(session, partition.index, at);
  }

  onRevoked(partition: number): void {
    for (const [session, timer] of this.#timers) {
      if (timer.partition !== partition) continue;
      timer.cancel();
      this.#timers.delete(session);
    }
  }

  /** Writes the list of sessions, and that of their open approvals. */
  async listSessions(): Promise<void> {
    if (this.#approvals.isBehind) await this.#approvals.flush(this.#env.log.flushed());
    await this.#sessions.flush(() => this.#env.log.flushed());
  }

  async checkpoint(partitions: readonly Partition[]): Promise<void> {
    const moved = partitions.filter((partition) => this.#checkpointed.get(partition) !== partition.position);
    if (moved.length === 0) return;
    const taken = moved.map((partition) => ({ partition, checkpoint: this.#checkpointOf(partition) }));
    await this.#env.log.flushed();
    await this.listSessions();
    await Promise.all(
      taken.map(async ({ partition, checkpoint }) => {
        await this.#checkpoints.raise(partition.index, checkpoint);
        this.#checkpointed.set(partition, checkpoint.offset);
      }),
    );
  }

  /** Fails each firing that has waited this long for an agent that no live factory hosts, and retries the outboxes. */
  async checkOpenWork(partitions: readonly Partition[], presence: Presence, unservedMs: number): Promise<void> {
    const { clock, unique } = this.#env;
    const sessions = partitions
      .flatMap((partition) => [...partition.sessions.values()])
      .filter((session) => !session.isBehind);
    for (const session of sessions) for (const letter of session.state.outbox.keys()) void this.#send(session, letter);
    const now = clock.now();
    const isOverdue = (openedAt: number): boolean =>
      openedAt < this.#beganAt ? now - this.#beganAt > INHERITED_UNSERVED_MS : now - openedAt > unservedMs;
    const unclaimed = sessions.flatMap((session) =>
      [...session.state.firings.values()]
        .filter((firing) => firing.epoch === 0 && isOverdue(firing.openedAt) && isRunnable(session.state, firing))
        .filter((firing) => this.#takes(session.state, firing))
        .map((firing) => ({ session, firing })),
    );
    if (unclaimed.length === 0) return;
    const live = await presence.liveAgents();
    const unserved = unclaimed.filter(({ firing }) => !live.has(firing.agent) && firing.epoch === 0);
    await Promise.all(
      unserved.map(({ session, firing }) => {
        const fix = isServiceAddress(firing.agent)
          ? "Start the service that listens to it, with weir serve."
          : "Pass it to createWeir, list it in weir.yaml, or start weir serve agent-factory with it.";
        const message = `No live factory hosts "${firing.agent}", and none took it up in ${unservedMs / 1000} s. ${fix}`;
        const error = { code: "no_factory", message, retryable: true };
        return session.write({ kind: "cancel", at: clock.now(), id: unique(), firing: firing.id, error });
      }),
    );
  }

  #checkpointOf({ index, position, sessions, failedToLoad }: Partition): Checkpoint {
    const open = [...sessions.values()].filter((session) => session.isBehind || hasOpenWork(session.state));
    const timers = [...this.#timers].filter(([, { partition }]) => partition === index);
    return {
      offset: position,
      open: [...open.map(({ id }) => id), ...failedToLoad],
      due: timers.map(([id, { at }]) => [id, at]),
    };
  }

  #setTimer(session: string, partition: number, at: number | undefined): void {
    const earlier = this.#timers.get(session);
    if (at === undefined || (earlier && earlier.at <= at)) return;
    earlier?.cancel();
    const { clock } = this.#env;
    const timer: Timer = {
      at,
      partition,
      cancel: clock.after(at - clock.now(), () => void this.#tick(session, timer)),
    };
    this.#timers.set(session, timer);
  }

  /** The timer stays listed until the tick is folded, so that no checkpoint in between leaves it out. */
  async #tick(id: string, timer: Timer): Promise<void> {
    const { clock } = this.#env;
    const next = await this.#host
      .use(id, async (session) => {
        const due = nextDue(session.state);
        if (due !== undefined && due <= clock.now()) await session.submit({ kind: "tick", at: clock.now() });
        return nextDue(session.state);
      })
      .catch(() => clock.now() + RETRY_MS);
    if (this.#timers.get(id) !== timer) return;
    this.#timers.delete(id);
    this.#setTimer(id, timer.partition, next);
  }

  async #send(from: LiveSession, letter: string): Promise<void> {
    const entry = from.state.outbox.get(letter);
    const key = `${from.id} ${letter}`;
    if (!entry || this.#sending.has(key)) return;
    this.#sending.add(key);
    try {
      await this.#env.log.flushed();
      await this.#deliver(entry.session, entry.record, from.id);
      await from.submit({ kind: "sent", at: this.#env.clock.now(), letter });
    } catch (error) {
      if (!from.ended)
        this.#env.logger.warn(`A message between sessions will be sent again: ${messageOf(error)}`, {
          session: from.id,
        });
    } finally {
      this.#sending.delete(key);
    }
  }

  async #deliver(to: string, record: SessionRecord, from: string): Promise<void> {
    const { rejection } = await this.#host.use(to, (session) => session.submit(record));
    await this.#env.log.flushed();
    if (rejection?.retryable) throw WeirError.from(rejection);
    if (rejection)
      this.#env.logger.warn(`A session refused a message from another: ${rejection.message}`, { session: to, from });
  }
}
