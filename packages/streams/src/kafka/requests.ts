import { groupBy } from "@weir/core";
import type { Broker, Cluster } from "kafkajs";

const NO_LEADER = -1;

export interface Leader {
  readonly broker: Broker;
  readonly partitions: readonly number[];
}

/** Throws where the metadata lacks a partition, which kafkajs would leave out in silence. */
export async function leadersOf(cluster: Cluster, topic: string, partitions: readonly number[]): Promise<Leader[]> {
  const leaders = new Map(
    cluster.findTopicPartitionMetadata(topic).map(({ partitionId, leader }) => [partitionId, leader]),
  );
  const byNode = groupBy(partitions, (partition) => leaders.get(partition) ?? NO_LEADER);
  const missing = byNode.get(NO_LEADER);
  if (missing) throw new Error(`no broker leads partition ${missing.join(", ")} of ${topic}`);
  return Promise.all(
    [...byNode].map(async ([node, led]) => ({
      broker: await cluster.findBroker({ nodeId: `${node}` }),
      partitions: led,
    })),
  );
}

/** Each partition's first offset, or the one past its last acknowledged entry. */
export async function fetchOffsets(
  cluster: Cluster,
  topic: string,
  partitions: readonly number[],
  side: "start" | "end",
): Promise<Map<number, number>> {
  await leadersOf(cluster, topic, partitions);
  const asked = { topic, partitions: partitions.map((partition) => ({ partition })), fromBeginning: side === "start" };
  const answers = (await cluster.fetchTopicsOffset([asked])).flatMap((answer) => answer.partitions);
  return new Map(answers.map(({ partition, offset }) => [partition, Number(offset)]));
}
