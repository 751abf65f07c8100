import type { TopicReport } from "@weir/streams";
import { ok, problem, type Verdict, warning } from "./check.ts";

const SAFE_REPLICAS = 3;
const MESSAGE_BYTES = 1024 * 1024;
const DAY_MS = 86_400_000;

/** What is wrong with the log's topic, or else that nothing is. */
export function judgeTopic({ topic, brokers, partitions, config }: TopicReport): Verdict[] {
  if (partitions.length === 0) return [ok(`${brokers} broker(s) answer. The first service to start creates ${topic}.`)];
  const replicas = Math.min(...partitions.map((partition) => partition.replicas));
  const needed = Number(config["min.insync.replicas"] ?? 1);
  const unwritable = partitions.filter(({ inSync }) => inSync < needed).length;
  const retentionMs = Number(config["retention.ms"]);
  const faults = [
    unwritable > 0 &&
      problem(`${unwritable} partition(s) of ${topic} have under ${needed} replicas in sync. Bring the brokers back.`),
    config["cleanup.policy"]?.includes("compact") &&
      problem(`${topic} is compacted, which loses records. Set its cleanup.policy to delete.`),
    Number(config["max.message.bytes"]) < MESSAGE_BYTES &&
      problem(`${topic} refuses large records. Set its max.message.bytes to ${MESSAGE_BYTES} or more.`),
    /snappy|lz4|zstd/.test(config["compression.type"] ?? "") &&
      problem(`Weir cannot read ${config["compression.type"]}. Set compression.type of ${topic} to uncompressed.`),
    config["unclean.leader.election.enable"] === "true" &&
      warning(`${topic} can lose acknowledged records. Set its unclean.leader.election.enable to false.`),
    (replicas < SAFE_REPLICAS || Number(config["min.insync.replicas"]) < 2) &&
      warning(`${topic} may not outlive a broker's disk. In production give it 3 replicas, and min.insync.replicas=2.`),
    retentionMs >= 0 &&
      retentionMs < DAY_MS &&
      warning(`${topic} keeps records for under a day, so a long stop of the archiver loses some. Raise retention.ms.`),
  ].filter((fault) => typeof fault === "object");
  return faults.length > 0 ? faults : [ok(`${topic} has ${partitions.length} partitions of ${replicas} replicas.`)];
}
