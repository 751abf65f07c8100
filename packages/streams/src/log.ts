export const DEFAULT_PARTITIONS = 24;
/** The number of partitions of the wake-up topic. It is not configurable, since every process must agree on it. */
export const WAKE_UP_PARTITIONS = 16;

/** The largest body that a log takes. The runtime puts larger records in the blob store. */
export const MAX_BODY_BYTES = 512 * 1024;

export interface NewEntry {
  readonly partition: number;
  readonly session: string;
  readonly body: string;
}

export interface Entry extends NewEntry {
  /** Rises within a partition, possibly with gaps. Never reused once it is durable. */
  readonly offset: number;
}

export interface ReadOptions {
  readonly partition: number;
  /** The first offset to read, inclusive. */
  readonly from: number;
  /** The offset to stop at, exclusive. It must not exceed what `end` or a follower has reported. */
  readonly to: number;
  /** Only this session's entries. */
  readonly session?: string;
}

export interface FollowOptions {
  readonly partition: number;
  /** The first offset to deliver, inclusive. */
  readonly from: number;
  /** Gets every entry once, in order. It must not block, and is never called from inside `append` or `follow`. */
  onEntries(entries: readonly Entry[]): void;
  /**
   * Called when the follower has ended because a flush failed, so that delivered entries may be lost, or because
   * retention deleted entries that it needs. Drop whatever was built from it. Transient faults are retried, not
   * reported.
   */
  onBroken(error: Error): void;
  /**
   * Whether anything is waiting for the next entries. True by default. While it is false for all followers, entries may
   * come up to half a second late, in bulk. Call `Log.hurry` when it turns true outside of `onEntries`.
   */
  isAwaited?(): boolean;
}

export interface JoinOptions {
  readonly group: string;
  /** The whole set of partitions that this member now owns. Empty where it has lost the group. */
  onOwned(partitions: readonly number[]): void;
}

export interface Membership {
  leave(): Promise<void>;
}

export type Topic = Pick<Log, "append" | "end" | "follow">;

/** An ordered, durable, partitioned log. */
export interface Log {
  readonly partitions: number;
  /**
   * A second, briefly kept topic of `WAKE_UP_PARTITIONS` partitions, on which processes tell each other of work.
   * Absent where one process does it all.
   */
  readonly wakeUps?: Topic;
  /**
   * Resolves once the entry is durable. Entries are stored in the order of the calls, and those of one tick share a
   * write. After a rejection the entry may be stored or not, and any entry may be stored twice.
   */
  append(entry: NewEntry): Promise<void>;
  /** The offset past every entry that was acknowledged, or delivered to a follower, before this call. */
  end(partition: number): Promise<number>;
  /** The first offset that retention has left. Absent where the back end keeps everything. */
  start?(partition: number): Promise<number>;
  /** Entries in order, a page at a time. Throws `log_truncated` where retention has passed `from`. */
  read(options: ReadOptions): AsyncIterable<readonly Entry[]>;
  /**
   * Delivers entries as they come, until the returned function is called. With a single writer they may arrive
   * before they are durable, so whatever shows outside the process first waits for `flushed`.
   */
  follow(options: FollowOptions): () => void;
  /** Says that a follower's `isAwaited` has turned true. */
  hurry?(): void;
  /** Resolves once every entry delivered so far is durable. */
  flushed(): Promise<void>;
  /** Shares the partitions among a group's members. Two may briefly both believe that they own one. */
  join(options: JoinOptions): Promise<Membership>;
  /** Deletes a session's entries where the back end can; on Kafka they stay until retention ends. */
  forget(session: string): Promise<void>;
  /** False while the log has not heard from its servers for longer than is normal. */
  healthy(): boolean;
  close(): Promise<void>;
}
