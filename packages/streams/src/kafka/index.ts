import type { Log } from "../log.ts";
import type { KafkaLogOptions } from "./options.ts";

export type { KafkaLogOptions, KafkaSasl } from "./options.ts";

/** The log on the Kafka topic `PREFIX.log`, which is created if need be. kafkajs is loaded only now. */
export async function openKafkaLog(options: KafkaLogOptions): Promise<Log> {
  const { connectKafkaLog } = await import("./kafka-log.ts");
  return connectKafkaLog(options);
}
