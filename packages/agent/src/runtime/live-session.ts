import {
  emptySession,
  type FoldEffect,
  fold,
  isShortLived,
  type Message,
  type SessionRecord,
  type SessionState,
  type Verdict,
} from "@weir/core";
import type { Entry } from "@weir/streams";
import { readHistory } from "./archive.ts";
import { decodeRecord, type Encoded, encode, fitsInLog, isInBlob, setAside, storeAsBlob, textOf } from "./codec.ts";
import type { Environment } from "./environment.ts";
import { OwnRecords } from "./own-records.ts";
import { loadSnapshot, saveSnapshot } from "./snapshots.ts";

/** Messages kept for readers that follow. One that falls further behind reads the log again. */
const RECENT_MESSAGES = 256;
const MAX_RECENT_MESSAGES = 200_000;
const MIN_RECORDS_PER_SNAPSHOT = 500;
/** For deciding when to snapshot, a long record counts as one record for each this many characters. */
const CHARACTERS_PER_RECORD = 2_000;
/**
 * A snapshot waits for one new record for each this many bytes of its size, which keeps the total cost linear in the
 * session's length.
 */
const SNAPSHOT_BYTES_PER_RECORD = 200;

export interface SessionObserver {
  /** The session's history is folded, and its open work can be taken up. */
  loaded(session: LiveSession): void;
  /**
   * Called after each record is applied. `isOwn` is true only if this process wrote the record, but may be false even
   * then.
   */
  folded(session: LiveSession, record: SessionRecord, effects: readonly FoldEffect[], isOwn: boolean): void;
  /** The session could not be brought up to date, and must be dropped. */
  failed(session: LiveSession, error: unknown): void;
}

interface Waiter {
  resolve(verdict: Verdict): void;
  reject(error: unknown): void;
}

/** One session in this process's memory: its state, kept in step with the log, and its appends. */
export class LiveSession {
  readonly id: string;
  readonly partition: number;
  state: SessionState;
  /** Every entry of this session before this offset is folded. */
  position = 0;
  /** The offset of the first entry that arrived while the session was in memory. */
  firstOffset: number | undefined;
  /** A reference count. The session stays in memory while it is above 0. */
  pins = 0;
  usedAt: number;
  /** Set while its history is being folded. */
  loading: Promise<void> | undefined;
  /** Set once the session has left memory. */
  ended: { readonly error: unknown } | undefined;
  /** Resolves once the entries that wait now are folded. */
  caughtUp: Promise<void> | undefined;
  hasBlobs = false;
  recent: Message[] = [];

  readonly #env: Environment;
  readonly #observer: SessionObserver;
  /** The callers that wait to hear whether their record was accepted, by the record's body. */
  readonly #waiters = new Map<string, Waiter[]>();
  readonly #own = new OwnRecords();
  readonly #watchers = new Set<(message?: Message) => void>();
  /** Entries that are queued until the history or a blob has loaded. */
  #backlog: Entry[] | undefined;
  /** Set while writes are queued behind the upload of a blob. */
  #writing: Promise<unknown> | undefined;
  #recordsUntilSnapshot = MIN_RECORDS_PER_SNAPSHOT;

  constructor(env: Environment, observer: SessionObserver, id: string, partition: number) {
    this.#env = env;
    this.#observer = observer;
    this.id = id;
    this.partition = partition;
    this.state = emptySession(id);
    this.usedAt = env.clock.now();
  }

  /** Whether entries have arrived that are not folded yet. */
  get isBehind(): boolean {
    return this.#backlog !== undefined;
  }

  /** Folds the history before `to`. Entries from there on must be given to `take`. */
  load(to: number): void {
    this.#backlog = [];
    this.loading = this.#foldHistory(to).then(() => {
      this.loading = undefined;
      if (!this.ended) this.#observer.loaded(this);
      this.caughtUp = this.#drain();
    });
    this.loading.catch((error: unknown) => this.#observer.failed(this, error));
  }

  take(entry: Entry): void {
    this.firstOffset ??= entry.offset;
    if (this.#backlog) this.#backlog.push(entry);
    else if (isInBlob(entry)) {
      this.#backlog = [entry];
      this.caughtUp = this.#drain();
    } else this.#apply(entry, entry.body);
  }

  /** Appends a record. Resolves once it is durable; throws at once if it can never be stored. */
  write(record: SessionRecord): Promise<void> {
    return this.#append(encode(record), undefined);
  }

  /** Appends a record and reads it back. The verdict may come before the record is durable: see `Log.flushed`. */
  submit(record: SessionRecord): Promise<Verdict> {
    const encoded = encode(record);
    return new Promise((resolve, reject) => void this.#append(encoded, { resolve, reject }).catch(reject));
  }

  /**
   * Calls back with each new message, before it is durable, and with no message at eviction or erasure. Returns a
   * function that unsubscribes.
   */
  watch(callback: (message?: Message) => void): () => void {
    this.#watchers.add(callback);
    return () => void this.#watchers.delete(callback);
  }

  /** Lets go of old messages, and snapshots the state if enough has happened since the last time. */
  async compact(snapshots: boolean): Promise<void> {
    if (this.recent.length > RECENT_MESSAGES) this.recent = this.recent.slice(-RECENT_MESSAGES);
    if (!snapshots || this.#recordsUntilSnapshot > 0 || this.loading || isShortLived(this.id)) return;
    this.#recordsUntilSnapshot = MIN_RECORDS_PER_SNAPSHOT;
    this.#recordsUntilSnapshot += (await saveSnapshot(this.#env, this)) / SNAPSHOT_BYTES_PER_RECORD;
  }

  get needsCompaction(): boolean {
    return this.recent.length > RECENT_MESSAGES || this.#recordsUntilSnapshot <= 0;
  }

  end(error: unknown): void {
    this.ended = { error };
    for (const waiters of this.#waiters.values()) for (const waiter of waiters) waiter.reject(error);
    this.#waiters.clear();
    for (const watcher of this.#watchers) watcher();
  }

  #append(encoded: Encoded, waiter: Waiter | undefined): Promise<void> {
    if (this.ended) return Promise.reject(this.ended.error);
    const { text } = encoded;
    const fits = fitsInLog(text);
    this.#own.add(encoded);
    if (fits && !this.#writing) return this.#send(text, waiter);
    const turn = (this.#writing ?? Promise.resolve()).then(async () => {
      const body = fits ? text : await storeAsBlob(this.#env, this.id, text);
      return { stored: this.#send(body, waiter) };
    });
    const writing: Promise<unknown> = turn
      .catch(() => undefined)
      .then(() => {
        if (this.#writing === writing) this.#writing = undefined;
      });
    this.#writing = writing;
    return turn.then(({ stored }) => stored);
  }

  #send(body: string, waiter: Waiter | undefined): Promise<void> {
    if (this.ended) return Promise.reject(this.ended.error);
    const stored = this.#env.log.append({ partition: this.partition, session: this.id, body });
    if (!waiter) return stored;
    this.#waiters.set(body, [...(this.#waiters.get(body) ?? []), waiter]);
    return stored.catch((error: unknown) => {
      const others = this.#waiters.get(body)?.filter((other) => other !== waiter) ?? [];
      if (others.length > 0) this.#waiters.set(body, others);
      else this.#waiters.delete(body);
      throw error;
    });
  }

  async #foldHistory(to: number): Promise<void> {
    const snapshot = isShortLived(this.id) ? undefined : await loadSnapshot(this.#env, this.id);
    if (snapshot) ({ state: this.state, position: this.position } = snapshot);
    const range = { session: this.id, partition: this.partition, from: this.position, to };
    for await (const page of readHistory(this.#env, range)) {
      for (const entry of page) {
        const text = isInBlob(entry) ? await textOf(this.#env, entry) : entry.body;
        const record = decodeRecord(text);
        if (typeof record === "string") setAside(this.#env, entry, record);
        else fold(this.state, record);
        this.#count(entry, text);
      }
    }
    this.position = Math.max(this.position, to);
  }

  async #drain(): Promise<void> {
    try {
      // More entries may be pushed during the awaits, and this loop takes those too.
      for (const entry of this.#backlog ?? []) {
        this.#apply(entry, isInBlob(entry) ? await textOf(this.#env, entry) : entry.body);
      }
      this.#backlog = undefined;
    } catch (error) {
      this.#observer.failed(this, error);
    }
  }

  #apply(entry: Entry, text: string): void {
    if (entry.offset < this.position || this.ended) return;
    this.position = entry.offset + 1;
    this.#count(entry, text);
    const own = this.#own.take(text);
    const record = own ?? decodeRecord(text);
    if (typeof record === "string") {
      setAside(this.#env, entry, record);
      return;
    }
    const verdict = fold(this.state, record);
    if (this.recent.length > MAX_RECENT_MESSAGES) this.recent = [];
    const shown = this.recent.length;
    for (const effect of verdict.effects) if (effect.kind === "message") this.recent.push(effect.message);
    if (!verdict.rejection || verdict.effects.length > 0)
      this.#observer.folded(this, record, verdict.effects, own !== undefined);
    const waiters = this.#waiters.size > 0 ? this.#waiters.get(entry.body) : undefined;
    if (waiters) {
      this.#waiters.delete(entry.body);
      for (const waiter of waiters) waiter.resolve(verdict);
    }
    for (let i = shown; i < this.recent.length && this.#watchers.size > 0; i++) {
      for (const watcher of this.#watchers) watcher(this.recent[i]);
    }
    if (record.kind === "erase") for (const watcher of this.#watchers) watcher();
  }

  #count(entry: Entry, text: string): void {
    this.#recordsUntilSnapshot -= 1 + text.length / CHARACTERS_PER_RECORD;
    this.hasBlobs ||= text !== entry.body;
  }
}
