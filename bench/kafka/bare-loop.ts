import kafkajs, { type Message } from "kafkajs";

export interface BareLoop {
  /** Resolves when each of these chains has been produced and consumed this many times. */
  rally(chains: number, hops: number): Promise<void>;
  close(): Promise<void>;
}

/** kafkajs alone, at its best: sends batched for each tick, no commits, and nothing kept or checked. */
export async function bareLoop(broker: string, topic: string, partitions: number, payload: string): Promise<BareLoop> {
  const kafka = new kafkajs.Kafka({ brokers: [broker], logLevel: kafkajs.logLevel.NOTHING });
  const [admin, producer, consumer] = [
    kafka.admin(),
    kafka.producer(),
    kafka.consumer({ groupId: topic, maxWaitTimeInMs: 100 }),
  ];
  await Promise.all([admin.connect(), producer.connect(), consumer.connect()]);
  await admin.createTopics({ topics: [{ topic, numPartitions: partitions }], waitForLeaders: false });

  let waiting: Message[] = [];
  let sending = false;
  async function send(partition: number, hopsLeft: number): Promise<void> {
    waiting.push({ partition, value: JSON.stringify({ hopsLeft, payload }) });
    if (sending) return;
    sending = true;
    for (await new Promise(setImmediate); waiting.length > 0; ) {
      const messages = waiting;
      waiting = [];
      await producer.send({ topic, messages, acks: -1 });
    }
    sending = false;
  }

  let chainEnded = (): void => {};
  await consumer.subscribe({ topic, fromBeginning: true });
  await consumer.run({
    autoCommit: false,
    partitionsConsumedConcurrently: partitions,
    async eachBatch({ batch }) {
      for (const { value } of batch.messages) {
        const { hopsLeft } = JSON.parse(`${value}`) as { hopsLeft: number };
        if (hopsLeft > 1) void send(batch.partition, hopsLeft - 1);
        else chainEnded();
      }
    },
  });

  return {
    rally: (chains, hops) =>
      new Promise((resolve) => {
        let open = chains;
        chainEnded = () => void (--open === 0 && resolve());
        for (let chain = 0; chain < chains; chain++) void send(chain % partitions, hops);
      }),
    async close() {
      await Promise.all([producer.disconnect(), consumer.disconnect()]);
      await admin.deleteTopics({ topics: [topic] }).finally(() => admin.disconnect());
    },
  };
}
