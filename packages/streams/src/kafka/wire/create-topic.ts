import { WeirError } from "@weir/core";
import type { Cluster } from "kafkajs";
import { remedyOf } from "../kafka-failure.ts";
import { errorOfCode, sendRequest } from "../kafkajs-internals.ts";
import { ByteReader, ByteWriter } from "./bytes.ts";

/** See https://kafka.apache.org/protocol#The_Messages_CreateTopics. */
const CREATE_TOPICS = { apiKey: 19, apiVersion: 2, apiName: "CreateTopics" };
const TIMEOUT_MS = 10_000;
const TOPIC_ALREADY_EXISTS = 36;

export interface NewTopic {
  readonly name: string;
  readonly partitions: number;
  readonly replication: number;
  readonly config: Readonly<Record<string, string>>;
}

/**
 * Creates a topic unless it exists. kafkajs's own call drops the broker's message, which is the only place that says
 * which setting was refused.
 */
export async function createTopic(
  cluster: Cluster,
  { name, partitions, replication, config }: NewTopic,
): Promise<void> {
  const settings = Object.entries(config);
  const out = new ByteWriter(25 + name.length + Buffer.byteLength(JSON.stringify(config)));
  out.int32(1).string(name).int32(partitions).int16(replication).int32(0).int32(settings.length);
  for (const [key, value] of settings) out.string(key).string(value);
  out.int32(TIMEOUT_MS).int8(0);

  await cluster.connect();
  await cluster.refreshMetadata();
  const answer = new ByteReader(await sendRequest(await cluster.findControllerBroker(), CREATE_TOPICS, out.written));
  const code = answer.skip(8).skip(answer.int16()).int16();
  if (code === 0 || code === TOPIC_ALREADY_EXISTS) return;
  const error = errorOfCode(code);
  const remedy = remedyOf(error);
  if (!remedy) throw error;
  const reason = answer.text(Math.max(0, answer.int16())) || error.message;
  const asked = settings.map(([key, value]) => `${key}=${value}`).join(", ");
  throw new WeirError("log_refused", `Kafka refused to create ${name}: ${reason}\nWeir asked for ${asked}. ${remedy}`);
}
