import kafkajs from "kafkajs";
import { Channel } from "./channel.ts";
import { permanentFailure, rootCauseOf, unavailable } from "./kafka-failure.ts";
import type { KafkaSettings } from "./options.ts";

export interface TopicReport {
  readonly topic: string;
  readonly brokers: number;
  /** The replica counts of each partition. Empty if the topic does not exist yet. */
  readonly partitions: readonly { readonly replicas: number; readonly inSync: number }[];
  /** The topic's settings. Empty if this user may not see them. */
  readonly config: Readonly<Record<string, string>>;
}

/** Reads what the brokers say of the topic, and creates nothing. */
export async function inspectTopic(settings: KafkaSettings): Promise<TopicReport> {
  const { topic } = settings;
  const channel = new Channel(settings);
  try {
    const admin = channel.kafka.admin();
    await admin.connect();
    const brokers = (await admin.describeCluster()).brokers.length;
    const metadata = await admin.fetchTopicMetadata({ topics: [topic] }).catch((error: unknown) => {
      if (rootCauseOf(error).type !== "UNKNOWN_TOPIC_OR_PARTITION") throw error;
    });
    const resources = [{ type: kafkajs.ConfigResourceTypes.TOPIC, name: topic }];
    const described = await admin.describeConfigs({ resources, includeSynonyms: false }).catch(() => {});
    const entries = described?.resources[0]?.configEntries ?? [];
    return {
      topic,
      brokers,
      partitions: (metadata?.topics[0]?.partitions ?? []).map(({ replicas, isr }) => ({
        replicas: replicas.length,
        inSync: isr.length,
      })),
      config: Object.fromEntries(entries.map(({ configName, configValue }) => [configName, configValue])),
    };
  } catch (error) {
    throw permanentFailure(error) ?? unavailable(settings.brokers, error);
  } finally {
    channel.destroy();
  }
}
