import { WeirError } from "@weir/core";
import { checkEntry, closedLog } from "../check-entry.ts";
import type { Entry, FollowOptions, JoinOptions, Log, Membership, NewEntry, ReadOptions } from "../log.ts";
import { ensureTopic } from "./ensure-topic.ts";
import { GroupMember } from "./group-member.ts";
import type { KafkaLogOptions, KafkaSettings } from "./options.ts";
import { Producer } from "./producer.ts";
import { Reader } from "./reader.ts";
import { Tail } from "./tail.ts";

const DEFAULT_SESSION_TIMEOUT_MS = 10_000;
const DEFAULT_OUTAGE_TIMEOUT_MS = 60_000;
const METADATA_EVERY_MS = 1000;
const CLOSE_GRACE_MS = 5000;

export async function connectKafkaLog(options: KafkaLogOptions): Promise<Log> {
  const settings = toSettings(options);
  return new KafkaLog(settings, await ensureTopic(settings));
}

/** One topic, in which a record's key is its session. */
class KafkaLog implements Log {
  partitions: number;
  readonly #settings: KafkaSettings;
  readonly #producer: Producer;
  readonly #reader: Reader;
  readonly #tail: Tail;
  #members: GroupMember[] = [];
  #heardAt = Date.now();
  #closed = false;

  constructor(settings: KafkaSettings, partitions: number) {
    this.partitions = partitions;
    this.#settings = settings;
    this.#reader = new Reader(settings);
    this.#tail = new Tail(settings, this.#reader);
    this.#producer = new Producer(settings, (page) => this.#tail.stored(page));
    void this.#watchMetadata();
  }

  append(entry: NewEntry): Promise<void> {
    const refusal = this.#closed ? closedLog() : checkEntry(entry, this.partitions);
    return refusal ? Promise.reject(refusal) : this.#producer.append(entry);
  }

  async end(partition: number): Promise<number> {
    const refusal = checkEntry({ partition, session: "", body: "" }, this.partitions);
    if (refusal) throw refusal;
    return this.#reader.end(partition);
  }

  start(partition: number): Promise<number> {
    return this.#reader.start(partition);
  }

  read(options: ReadOptions): AsyncIterable<readonly Entry[]> {
    return this.#reader.read(options);
  }

  follow(options: FollowOptions): () => void {
    return this.#tail.follow(options);
  }

  /** Kafka shows a reader only what all replicas in step have. */
  async flushed(): Promise<void> {}

  async join(options: JoinOptions): Promise<Membership> {
    if (this.#closed) throw closedLog();
    const member = new GroupMember(this.#settings, options);
    this.#members = [...this.#members.filter(({ hasLeft }) => !hasLeft), member];
    await member.start();
    return member;
  }

  async forget(): Promise<void> {}

  /** A rebalance can keep a member waiting for one session timeout, so only twice that is abnormal. */
  healthy(): boolean {
    const members = this.#members.filter(({ hasLeft }) => !hasLeft);
    const heardAt = Math.min(this.#heardAt, this.#tail.heardAt, ...members.map((member) => member.heardAt));
    return !this.#closed && Date.now() - heardAt < 2 * this.#settings.sessionTimeoutMs;
  }

  async close(): Promise<void> {
    if (this.#closed) return;
    this.#closed = true;
    this.#tail.close();
    this.#reader.channels.close();
    await this.#producer.close(CLOSE_GRACE_MS);
    await Promise.all(this.#members.map((member) => member.leave()));
  }

  async #watchMetadata(): Promise<void> {
    const { channels } = this.#reader;
    while (!this.#closed) {
      const count = await channels
        .use(async (cluster) => {
          await cluster.refreshMetadata();
          return cluster.findTopicPartitionMetadata(this.#settings.topic).length;
        })
        .catch(() => 0);
      if (count > 0) this.#heardAt = Date.now();
      if (count > this.partitions) {
        this.partitions = count;
        for (const member of this.#members) member.rebalance();
      }
      await channels.pause(METADATA_EVERY_MS);
    }
  }
}

export function toSettings(options: KafkaLogOptions): KafkaSettings {
  const { brokers, prefix = "weir" } = options;
  if (brokers.length === 0 || brokers.some((broker) => !/^[\w.-]+:\d{1,5}$/.test(broker))) {
    throw new WeirError("invalid_input", "Give each Kafka broker as HOST:PORT, such as kafka-1:9092, with no scheme.");
  }
  if (!/^[\w.-]{1,200}$/.test(prefix)) {
    throw new WeirError(
      "invalid_input",
      `The Kafka prefix "${prefix}" may hold only letters, digits, ".", "_" and "-".`,
    );
  }
  return {
    ...options,
    prefix,
    topic: `${prefix}.log`,
    sessionTimeoutMs: options.sessionTimeoutMs ?? DEFAULT_SESSION_TIMEOUT_MS,
    outageTimeoutMs: options.outageTimeoutMs ?? DEFAULT_OUTAGE_TIMEOUT_MS,
  };
}
