import { WeirError } from "@weir/core";
import { closedLog } from "../check-entry.ts";
import {
  type Entry,
  type JoinOptions,
  type Log,
  type Membership,
  type ReadOptions,
  WAKE_UP_PARTITIONS,
} from "../log.ts";
import { ensureTopic } from "./ensure-topic.ts";
import { GroupMember } from "./group-member.ts";
import type { KafkaLogOptions, KafkaSettings } from "./options.ts";
import { KafkaTopic } from "./topic.ts";

const DEFAULT_SESSION_TIMEOUT_MS = 10_000;
const DEFAULT_OUTAGE_TIMEOUT_MS = 60_000;
/**
 * The long-poll timeout of each topic. The log's is short, since a poll in flight cannot be changed and the partitions
 * that a process follows change often.
 */
const POLL_MS = { log: 250, wakeUps: 2000 };
const METADATA_EVERY_MS = 1000;
/** Wake-ups are kept only briefly, since each is useful for about a second. */
const WAKE_UP_RETENTION_MS = 60 * 60_000;

export async function connectKafkaLog(options: KafkaLogOptions): Promise<Log> {
  const settings = toSettings(options);
  const partitions = await ensureTopic(settings);
  const wakeUps = {
    ...settings,
    topic: `${settings.prefix}.wake-ups`,
    partitions: WAKE_UP_PARTITIONS,
    pollMs: POLL_MS.wakeUps,
  };
  const kept = await ensureTopic(wakeUps, { "retention.ms": `${WAKE_UP_RETENTION_MS}` });
  return new KafkaLog(settings, partitions, new KafkaTopic(wakeUps, kept));
}

class KafkaLog extends KafkaTopic implements Log {
  readonly wakeUps: KafkaTopic;
  readonly #settings: KafkaSettings;
  #members: GroupMember[] = [];
  #heardAt = Date.now();

  constructor(settings: KafkaSettings, partitions: number, wakeUps: KafkaTopic) {
    super(settings, partitions);
    this.#settings = settings;
    this.wakeUps = wakeUps;
    void this.#watchMetadata();
  }

  start(partition: number): Promise<number> {
    return this.reader.start(partition);
  }

  read(options: ReadOptions): AsyncIterable<readonly Entry[]> {
    return this.reader.read(options);
  }

  hurry(): void {
    this.tail.hurry();
  }

  /** Nothing to wait for: Kafka delivers only entries that all in-sync replicas have. */
  async flushed(): Promise<void> {}

  async join(options: JoinOptions): Promise<Membership> {
    if (this.closed) throw closedLog();
    const member = new GroupMember(this.#settings, options);
    this.#members = [...this.#members.filter(({ hasLeft }) => !hasLeft), member];
    await member.start();
    return member;
  }

  async forget(): Promise<void> {}

  /** A rebalance can keep a member waiting for one session timeout, so only twice that is abnormal. */
  healthy(): boolean {
    const members = this.#members.filter(({ hasLeft }) => !hasLeft);
    const heardAt = Math.min(this.#heardAt, this.tail.heardAt, ...members.map((member) => member.heardAt));
    return !this.closed && Date.now() - heardAt < 2 * this.#settings.sessionTimeoutMs;
  }

  override async close(): Promise<void> {
    if (this.closed) return;
    await Promise.all([super.close(), this.wakeUps.close()]);
    await Promise.all(this.#members.map((member) => member.leave()));
  }

  async #watchMetadata(): Promise<void> {
    const { channels } = this.reader;
    while (!this.closed) {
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
    pollMs: POLL_MS.log,
    sessionTimeoutMs: options.sessionTimeoutMs ?? DEFAULT_SESSION_TIMEOUT_MS,
    outageTimeoutMs: options.outageTimeoutMs ?? DEFAULT_OUTAGE_TIMEOUT_MS,
  };
}
