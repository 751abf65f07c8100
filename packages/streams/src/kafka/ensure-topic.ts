import { setTimeout as sleep } from "node:timers/promises";
import { WeirError } from "@weir/core";
import kafkajs, { type Admin, type Cluster } from "kafkajs";
import { DEFAULT_PARTITIONS } from "../log.ts";
import { Channel } from "./channel.ts";
import { permanentFailure, rootCauseOf, unavailable } from "./kafka-failure.ts";
import type { KafkaSettings } from "./options.ts";
import { createTopic } from "./wire/create-topic.ts";

const SAFE_REPLICATION = 3;
/** Shorter than the outage timeout, since at start-up no answer usually means a wrong address. */
const OPEN_TIMEOUT_MS = 15_000;
const PAUSE_MS = 200;

type TopicConfig = Readonly<Record<string, string>>;

/**
 * Creates or widens the topic, and gives the number of its partitions. Safe for many processes at once. A new topic
 * gets `extraConfig` beside the usual settings.
 */
export async function ensureTopic(settings: KafkaSettings, extraConfig: TopicConfig = {}): Promise<number> {
  const deadline = Date.now() + Math.min(OPEN_TIMEOUT_MS, settings.outageTimeoutMs);
  for (;;) {
    const channel = new Channel(settings);
    try {
      const admin = channel.kafka.admin();
      await admin.connect();
      return await reconcile(admin, channel.cluster, settings, extraConfig);
    } catch (error) {
      const permanent = permanentFailure(error);
      if (permanent) throw permanent;
      if (Date.now() >= deadline) throw unavailable(settings.brokers, error);
    } finally {
      channel.destroy();
    }
    await sleep(PAUSE_MS);
  }
}

/**
 * Returns the topic's partition count if it has enough. Otherwise it creates or widens the topic and throws, so that
 * the retry reads the result back.
 */
async function reconcile(
  admin: Admin,
  cluster: Cluster,
  settings: KafkaSettings,
  extraConfig: TopicConfig,
): Promise<number> {
  const { topic, partitions = 1 } = settings;
  const found = await countPartitions(admin, topic);
  if (found >= partitions) {
    await refuseCompaction(admin, topic);
    return found;
  }
  if (found === 0) await create(admin, cluster, settings, extraConfig);
  else await admin.createPartitions({ topicPartitions: [{ topic, count: partitions }] });
  throw new Error(`the topic ${topic} is not ready`);
}

async function countPartitions(admin: Admin, topic: string): Promise<number> {
  try {
    return (await admin.fetchTopicMetadata({ topics: [topic] })).topics[0]?.partitions.length ?? 0;
  } catch (error) {
    if (rootCauseOf(error).type === "UNKNOWN_TOPIC_OR_PARTITION") return 0;
    throw error;
  }
}

async function create(
  admin: Admin,
  cluster: Cluster,
  { topic, partitions, replication }: KafkaSettings,
  extraConfig: TopicConfig,
): Promise<void> {
  const replicationFactor = replication ?? Math.min(SAFE_REPLICATION, (await admin.describeCluster()).brokers.length);
  const config = {
    "cleanup.policy": "delete",
    "min.insync.replicas": replicationFactor >= SAFE_REPLICATION ? "2" : "1",
    "unclean.leader.election.enable": "false",
    "max.message.bytes": `${1024 * 1024}`,
    // Store batches uncompressed, since one that another producer wrote in a codec that kafkajs lacks would block its
    // partition.
    "compression.type": "uncompressed",
    ...extraConfig,
  };
  await createTopic(cluster, {
    name: topic,
    partitions: partitions ?? DEFAULT_PARTITIONS,
    replication: replicationFactor,
    config,
  });
}

async function refuseCompaction(admin: Admin, topic: string): Promise<void> {
  const resource = { type: kafkajs.ConfigResourceTypes.TOPIC, name: topic, configNames: ["cleanup.policy"] };
  // Ignore a failure: a user who may read and write the topic may lack the right to see its settings.
  const described = await admin.describeConfigs({ resources: [resource], includeSynonyms: false }).catch(() => {});
  if (!described?.resources[0]?.configEntries[0]?.configValue.includes("compact")) return;
  const message = `The topic ${topic} is compacted, which would keep only each session's last record. Set its cleanup.policy to delete.`;
  throw new WeirError("log_refused", message);
}
