import type { Log } from "../log.ts";
import type { TopicReport } from "./inspect-topic.ts";
import type { KafkaLogOptions } from "./options.ts";

export type { TopicReport } from "./inspect-topic.ts";
export type { KafkaLogOptions, KafkaSasl } from "./options.ts";

/** The log on the Kafka topics `PREFIX.log` and `PREFIX.wake-ups`, which are created if need be. kafkajs is loaded only now. */
export async function openKafkaLog(options: KafkaLogOptions): Promise<Log> {
  const { connectKafkaLog } = await import("./kafka-log.ts");
  return connectKafkaLog(options);
}

/** Reports the state of the log's topic, without creating it. */
export async function inspectKafkaLog(options: KafkaLogOptions): Promise<TopicReport> {
  const [{ toSettings }, { inspectTopic }] = await Promise.all([
    import("./kafka-log.ts"),
    import("./inspect-topic.ts"),
  ]);
  return inspectTopic(toSettings(options));
}
