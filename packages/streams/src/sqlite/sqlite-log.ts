import { setImmediate as nextTurn } from "node:timers/promises";
import { groupBy } from "@weir/core";
import { writeFailure } from "@weir/store";
import { Batch } from "../batch.ts";
import { checkEntry, closedLog } from "../check-entry.ts";
import {
  DEFAULT_PARTITIONS,
  type Entry,
  type FollowOptions,
  type JoinOptions,
  type Log,
  type Membership,
  type NewEntry,
  type ReadOptions,
} from "../log.ts";
import { EntryTable, MAX_ENTRIES_PER_WRITE } from "./entry-table.ts";
import { LocalGroups } from "./local-groups.ts";

const MAX_CHARACTERS_PER_WRITE = 2 * 1024 * 1024;
const SETTLED = Promise.resolve();

export interface SqliteLogOptions {
  readonly path: string;
  readonly partitions?: number;
}

class Flush extends Batch<Entry> {
  readonly forgotten = new Map<string, number>();
  characters = 0;
}

interface Follower {
  readonly options: FollowOptions;
  /** The offset from which the follower gets live entries. Infinity while it is still catching up. */
  liveFrom: number;
}

/** The log in one SQLite file, for one writer: hold `lockFolder` while it is open. */
export async function openSqliteLog(options: SqliteLogOptions): Promise<Log> {
  return new SqliteLog(options);
}

/**
 * All partitions share one counter of offsets. An entry reaches followers within the current event loop iteration, and
 * the disk at the next, so a chain of steps with no paid work or write shares one fsync with every other chain in
 * flight.
 */
class SqliteLog implements Log {
  readonly partitions: number;
  readonly #path: string;
  readonly #table: EntryTable;
  readonly #groups: LocalGroups;
  readonly #followers = new Map<number, Set<Follower>>();
  #undelivered: Entry[] = [];
  #nextOffset: number;
  #unflushed: Flush | undefined;
  #closed = false;

  constructor({ path, partitions = DEFAULT_PARTITIONS }: SqliteLogOptions) {
    this.partitions = partitions;
    this.#path = path;
    this.#table = new EntryTable(path);
    this.#groups = new LocalGroups(partitions);
    this.#nextOffset = this.#table.end();
  }

  append(added: NewEntry): Promise<void> {
    const refusal = this.#closed ? closedLog() : checkEntry(added, this.partitions);
    if (refusal) return Promise.reject(refusal);
    const entry = { partition: added.partition, session: added.session, body: added.body, offset: this.#nextOffset++ };
    if (this.#undelivered.push(entry) === 1) void SETTLED.then(() => this.#deliver());
    const batch = this.#unflushed ?? this.#startBatch();
    batch.entries.push(entry);
    batch.characters += entry.body.length;
    if (batch.entries.length >= MAX_ENTRIES_PER_WRITE || batch.characters >= MAX_CHARACTERS_PER_WRITE) {
      this.#flush();
    }
    return batch.stored;
  }

  async end(): Promise<number> {
    return this.#nextOffset;
  }

  async *read(options: ReadOptions): AsyncIterable<readonly Entry[]> {
    const { partition, session, from, to } = options;
    if (this.#closed) throw closedLog();
    const unflushed = this.#unflushed?.entries ?? [];
    const tail = unflushed.filter(
      (entry) =>
        entry.partition === partition &&
        (session === undefined || entry.session === session) &&
        entry.offset >= from &&
        entry.offset < to,
    );
    for (const page of this.#table.read({ ...options, to: Math.min(to, unflushed[0]?.offset ?? this.#nextOffset) })) {
      yield page;
      if (this.#closed) throw closedLog();
    }
    if (tail.length > 0) yield tail;
  }

  follow(options: FollowOptions): () => void {
    const follower: Follower = { options, liveFrom: Number.POSITIVE_INFINITY };
    const followers = this.#followers.get(options.partition) ?? new Set();
    this.#followers.set(options.partition, followers.add(follower));
    this.#catchUp(follower, () => followers.has(follower)).catch((error: Error) => {
      if (followers.delete(follower)) options.onBroken(error);
    });
    return () => void followers.delete(follower);
  }

  flushed(): Promise<void> {
    return this.#unflushed?.stored ?? SETTLED;
  }

  async join(options: JoinOptions): Promise<Membership> {
    return this.#groups.join(options);
  }

  async forget(session: string): Promise<void> {
    if (this.#closed) throw closedLog();
    const batch = this.#unflushed ?? this.#startBatch();
    batch.forgotten.set(session, this.#nextOffset);
    return batch.stored;
  }

  healthy(): boolean {
    return !this.#closed;
  }

  async close(): Promise<void> {
    if (this.#closed) return;
    this.#flush();
    this.#closed = true;
    for (const followers of this.#followers.values()) followers.clear();
    this.#table.close();
  }

  /**
   * Feeds a follower the stored entries, and switches it to live delivery in the same tick as it reaches the
   * undelivered ones.
   */
  async #catchUp(follower: Follower, wanted: () => boolean): Promise<void> {
    const { options } = follower;
    let { from } = options;
    let pages = 0;
    while (from < this.#deliveredEnd) {
      const to = this.#deliveredEnd;
      for await (const page of this.read({ partition: options.partition, from, to })) {
        if (pages++ > 0) await nextTurn();
        if (!wanted()) return;
        options.onEntries(page);
      }
      from = to;
    }
    follower.liveFrom = from;
  }

  get #deliveredEnd(): number {
    return this.#undelivered[0]?.offset ?? this.#nextOffset;
  }

  #deliver(): void {
    for (const [partition, page] of groupBy(this.#undelivered.splice(0), (entry) => entry.partition)) {
      for (const { options, liveFrom } of this.#followers.get(partition) ?? []) {
        const due = (page[0] as Entry).offset >= liveFrom ? page : page.filter(({ offset }) => offset >= liveFrom);
        if (due.length > 0) options.onEntries(due);
      }
    }
  }

  #startBatch(): Flush {
    this.#unflushed = new Flush();
    setImmediate(() => this.#flush());
    return this.#unflushed;
  }

  #flush(): void {
    const batch = this.#unflushed;
    if (!batch) return;
    this.#unflushed = undefined;
    try {
      this.#table.write(batch.entries, batch.forgotten);
      batch.resolve();
    } catch (cause) {
      this.#fail(batch, writeFailure(this.#path, cause));
    }
  }

  /** Followers may have acted on entries that are now lost, so all of them must start again from what is stored. */
  #fail(batch: Flush, error: Error): void {
    const broken = [...this.#followers.values()].flatMap((followers) => [...followers]);
    for (const followers of this.#followers.values()) followers.clear();
    this.#undelivered = [];
    for (const { options } of broken) queueMicrotask(() => options.onBroken(error));
    batch.reject(error);
  }
}
