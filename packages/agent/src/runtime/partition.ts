import { hasOpenWork, isShortLived, messageOf, WeirError } from "@weir/core";
import type { Entry } from "@weir/streams";
import { decodeRecord, recordBlobPrefix } from "./codec.ts";
import type { Environment } from "./environment.ts";
import { LiveSession, type SessionObserver } from "./live-session.ts";
import { UnfoldedEntries } from "./unfolded-entries.ts";

/** A session that nothing uses leaves memory after this long, or sooner where a partition holds too many. */
const IDLE_MS = 30_000;
const MAX_IDLE_SESSIONS = 64;

/** What the owner of a partition does with its sessions. */
export interface SessionHandler {
  /** Whether an owner folds every session that gets an entry. Otherwise it folds those that it is woken for. */
  readonly foldsAll: boolean;
  /** Take up whatever is open in this session. */
  resume(session: LiveSession): void;
  readonly perform: SessionObserver["folded"];
  /** Stop working on this session. */
  abandon(session: LiveSession): void;
}

/** Follows one partition of the log, and keeps in memory those of its sessions that this process needs. */
export class Partition {
  readonly index: number;
  readonly sessions = new Map<string, LiveSession>();
  /** The sessions that failed to load, which the owner must try again. */
  readonly failedToLoad = new Set<string>();
  /** The offset of the next entry. */
  position: number;
  owned = false;
  usedAt: number;

  readonly #env: Environment;
  readonly #handler: SessionHandler;
  readonly #observer: SessionObserver;
  readonly #stop: () => void;
  readonly #unfolded = new UnfoldedEntries();
  /** Wake-ups that came ahead of their records: by session, the position to wait for. */
  readonly #earlyWakeUps = new Map<string, number>();
  /**
   * Every session that began at or after this offset is either in memory, or has all its entries in the buffer of
   * unfolded entries.
   */
  #completeFrom: number;
  #admitted = 0;

  constructor(
    env: Environment,
    handler: SessionHandler,
    index: number,
    from: number,
    onBroken: (error: Error) => void,
  ) {
    this.#env = env;
    this.#handler = handler;
    this.index = index;
    this.position = from;
    this.#completeFrom = from;
    this.usedAt = env.clock.now();
    this.#observer = {
      loaded: (session) => this.owned && handler.resume(session),
      folded: (session, record, effects, isOwn) => {
        session.usedAt = record.at;
        if (this.owned || isOwn || session.pins > 0) handler.perform(session, record, effects, isOwn);
      },
      failed: (session, error) => this.#dropUnreadable(session, error),
    };
    this.#stop = env.log.follow({
      partition: index,
      from,
      onEntries: (entries) => this.#take(entries),
      isAwaited: () => this.#isAwaited(),
      onBroken,
    });
  }

  /** A session by id, which may still be loading. `fresh` says that no one has written to it yet. */
  session(id: string, fresh = false): LiveSession {
    const known = this.sessions.get(id);
    if (known) return known;
    if (++this.#admitted % MAX_IDLE_SESSIONS === 0) this.#makeRoom();
    const session = new LiveSession(this.#env, this.#observer, id, this.index);
    this.sessions.set(id, session);
    this.failedToLoad.delete(id);
    const entries = this.#unfolded.take(id);
    const [first] = entries;
    if (!fresh && !(first && this.#begins(first))) session.load(first?.offset ?? this.position);
    for (const entry of entries) this.#fold(session, entry);
    return session;
  }

  /** Brings a session into an owner's memory, once the follower has reached `position`. */
  wake(id: string, position: number): void {
    if (!this.owned) return;
    if (position <= this.position) this.session(id);
    else this.#earlyWakeUps.set(id, Math.max(position, this.#earlyWakeUps.get(id) ?? 0));
    this.#env.log.hurry?.();
  }

  own(): void {
    this.owned = true;
    // Drop the buffered entries: a previous owner acted on them, so they must be loaded as history and not handled as
    // new.
    this.#trimUnfolded(0);
    this.#env.log.hurry?.();
    for (const session of this.sessions.values()) if (!session.loading) this.#handler.resume(session);
  }

  disown(): void {
    this.owned = false;
    this.failedToLoad.clear();
    this.#earlyWakeUps.clear();
    for (const session of [...this.sessions.values()]) {
      this.#handler.abandon(session);
      if (session.pins === 0) this.#drop(session, leftMemory());
    }
  }

  /** Evicts idle sessions, the oldest first. With `supervises`, it also snapshots long ones and deletes short-lived ones. */
  async sweep(supervises: boolean, idleMs = IDLE_MS): Promise<void> {
    const now = this.#env.clock.now();
    const managesStorage = supervises && this.owned;
    const work: Promise<void>[] = [];
    let excess = this.sessions.size - MAX_IDLE_SESSIONS;
    for (const session of this.sessions.values()) {
      if (session.needsCompaction) work.push(session.compact(managesStorage));
      if (this.#isBusy(session) || (excess <= 0 && now - session.usedAt < idleMs)) continue;
      excess--;
      this.#drop(session, leftMemory());
      if (managesStorage && isShortLived(session.id)) work.push(this.#forget(session));
    }
    await Promise.all(work);
  }

  close(error: unknown): void {
    this.#stop();
    this.owned = false;
    for (const session of [...this.sessions.values()]) this.#drop(session, error);
  }

  #isAwaited(): boolean {
    if ((this.owned && this.#handler.foldsAll) || this.#earlyWakeUps.size > 0) return true;
    for (const session of this.sessions.values()) if (session.pins > 0 || session.isBehind) return true;
    return false;
  }

  #isBusy(session: LiveSession): boolean {
    return session.pins > 0 || session.isBehind || (this.owned && hasOpenWork(session.state));
  }

  /**
   * Evicts sessions between sweeps, since thousands can arrive in that time. Those that need a snapshot or a deletion
   * are left to the sweep.
   */
  #makeRoom(): void {
    let excess = this.sessions.size - MAX_IDLE_SESSIONS;
    for (const session of this.sessions.values()) {
      if (excess-- <= 0) return;
      if (!this.#isBusy(session) && !session.needsCompaction && !isShortLived(session.id))
        this.#drop(session, leftMemory());
    }
  }

  async #forget({ id, hasBlobs }: LiveSession): Promise<void> {
    await this.#env.log.forget(id);
    if (hasBlobs) await this.#env.store.blobs.deletePrefix(recordBlobPrefix(id));
  }

  #take(entries: readonly Entry[]): void {
    for (const entry of entries) {
      this.position = entry.offset + 1;
      const session = this.sessions.get(entry.session);
      if (session) this.#fold(session, entry);
      else {
        this.#unfolded.add(entry);
        if (this.owned && this.#handler.foldsAll) this.session(entry.session);
      }
    }
    for (const [id, position] of this.#earlyWakeUps)
      if (position <= this.position && this.#earlyWakeUps.delete(id)) this.session(id);
    this.#trimUnfolded();
  }

  #fold(session: LiveSession, entry: Entry): void {
    try {
      session.take(entry);
    } catch (error) {
      this.#dropUnreadable(session, error);
    }
  }

  #trimUnfolded(maxCharacters?: number): void {
    this.#completeFrom = Math.max(this.#completeFrom, this.#unfolded.trim(maxCharacters));
  }

  /**
   * Whether an entry is certainly its session's first, and not a duplicate of an earlier one that this process has
   * dropped.
   */
  #begins(entry: Entry): boolean {
    const record = decodeRecord(entry.body);
    return typeof record !== "string" && record.kind === "create" && (record.notBefore ?? -1) >= this.#completeFrom;
  }

  #dropUnreadable(session: LiveSession, error: unknown): void {
    if (session.ended) return;
    this.#env.logger.warn(`A session could not be read: ${messageOf(error)}`, { session: session.id });
    this.#drop(session, error);
    if (this.owned) this.failedToLoad.add(session.id);
  }

  #drop(session: LiveSession, error: unknown): void {
    this.sessions.delete(session.id);
    this.#completeFrom = Math.max(this.#completeFrom, (session.firstOffset ?? -1) + 1);
    session.end(error);
    this.#handler.abandon(session);
  }
}

let left: WeirError | undefined;

/** The error for an evicted session. One instance is shared, since creating an error captures a stack trace. */
function leftMemory(): WeirError {
  left ??= new WeirError("unavailable", "The session left this process's memory. Try again.", { retryable: true });
  return left;
}
