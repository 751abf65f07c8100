import { checkEntry, closedLog } from "../check-entry.ts";
import type { FollowOptions, NewEntry, Topic } from "../log.ts";
import type { KafkaSettings } from "./options.ts";
import { Producer } from "./producer.ts";
import { Reader } from "./reader.ts";
import { Tail } from "./tail.ts";

const CLOSE_GRACE_MS = 5000;

/** Writes and follows one Kafka topic, in which a record's key is its session. It connects on first use. */
export class KafkaTopic implements Topic {
  partitions: number;
  protected readonly reader: Reader;
  protected readonly tail: Tail;
  protected closed = false;
  readonly #producer: Producer;

  constructor(settings: KafkaSettings, partitions: number) {
    this.partitions = partitions;
    this.reader = new Reader(settings);
    this.tail = new Tail(settings, this.reader);
    this.#producer = new Producer(settings, (page) => this.tail.stored(page));
  }

  append(entry: NewEntry): Promise<void> {
    const refusal = this.closed ? closedLog() : checkEntry(entry, this.partitions);
    return refusal ? Promise.reject(refusal) : this.#producer.append(entry);
  }

  async end(partition: number): Promise<number> {
    const refusal = checkEntry({ partition, session: "", body: "" }, this.partitions);
    if (refusal) throw refusal;
    return this.reader.end(partition);
  }

  follow(options: FollowOptions): () => void {
    return this.tail.follow(options);
  }

  async close(): Promise<void> {
    this.closed = true;
    this.tail.close();
    this.reader.channels.close();
    await this.#producer.close(CLOSE_GRACE_MS);
  }
}
