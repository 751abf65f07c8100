import type { Broker, Cluster } from "kafkajs";
import type { Entry } from "../log.ts";
import { rootOf, truncated } from "./kafka-failure.ts";

const MAX_FETCH_BYTES_PER_PARTITION = 1024 * 1024;
const READ_UNCOMMITTED = 0;

export interface Leader {
  readonly broker: Broker;
  readonly partitions: readonly number[];
}

export interface Page {
  readonly partition: number;
  readonly entries: readonly Entry[];
  /** Where the next fetch starts. */
  readonly next: number;
}

export interface FetchOptions {
  readonly topic: string;
  /** The first offset wanted, by partition. */
  readonly from: ReadonlyMap<number, number>;
  readonly waitMs: number;
  /** For each partition. Kafka sends the first batch whole, whatever its size. */
  readonly maxBytes?: number;
}

interface FetchedMessage {
  readonly offset: string;
  readonly key: Buffer | null;
  readonly value: Buffer | null;
  readonly isControlRecord: boolean;
}

interface FetchResponse {
  readonly responses: { partitions: { partition: number; messages: FetchedMessage[] }[] }[];
}

/** Throws where the metadata lacks a partition, which kafkajs would leave out in silence. */
export async function leadersOf(cluster: Cluster, topic: string, partitions: readonly number[]): Promise<Leader[]> {
  const byNode = Object.entries(cluster.findLeaderForPartitions(topic, [...partitions]));
  const led = new Set(byNode.flatMap(([, ofNode]) => ofNode));
  const missing = partitions.filter((partition) => !led.has(partition));
  if (missing.length > 0) throw new Error(`no broker leads partition ${missing.join(", ")} of ${topic}`);
  return Promise.all(
    byNode.map(async ([nodeId, ofNode]) => ({ broker: await cluster.findBroker({ nodeId }), partitions: ofNode })),
  );
}

/** The pages of those partitions that had anything. Throws `log_truncated` where one lacks the offset. */
export async function fetchPages(broker: Broker, options: FetchOptions): Promise<Page[]> {
  const { topic, from, waitMs, maxBytes = MAX_FETCH_BYTES_PER_PARTITION } = options;
  const partitions = [...from].map(([partition, offset]) => ({
    partition,
    fetchOffset: `${offset}`,
    maxBytes: Math.min(maxBytes, MAX_FETCH_BYTES_PER_PARTITION),
  }));
  try {
    const request = { topics: [{ topic, partitions }], maxWaitTime: waitMs, isolationLevel: READ_UNCOMMITTED };
    const { responses }: FetchResponse = await broker.fetch(request);
    return responses
      .flatMap((response) => response.partitions)
      .filter(({ messages }) => messages.length > 0)
      .map(({ partition, messages }) => toPage(partition, messages, from.get(partition) ?? 0));
  } catch (error) {
    const { name, partition = -1 } = rootOf(error);
    throw name === "KafkaJSOffsetOutOfRange" ? truncated(partition, from.get(partition) ?? 0) : error;
  }
}

/** The offset past each partition's last acknowledged entry. */
export async function fetchEnds(
  cluster: Cluster,
  topic: string,
  partitions: readonly number[],
): Promise<Map<number, number>> {
  await leadersOf(cluster, topic, partitions);
  const asked = { topic, partitions: partitions.map((partition) => ({ partition })), fromBeginning: false };
  const answers = (await cluster.fetchTopicsOffset([asked])).flatMap((answer) => answer.partitions);
  return new Map(answers.map(({ partition, offset }) => [partition, Number(offset)]));
}

/** Whole batches come back, so it drops what lies before `from`. A record that others wrote may lack a key or a value. */
function toPage(partition: number, messages: readonly FetchedMessage[], from: number): Page {
  const entries: Entry[] = [];
  let next = from;
  for (const { offset: digits, key, value, isControlRecord } of messages) {
    const offset = Number(digits);
    if (offset < from) continue;
    next = offset + 1;
    if (!isControlRecord) entries.push({ partition, session: `${key ?? ""}`, body: `${value ?? ""}`, offset });
  }
  return { partition, entries, next };
}
