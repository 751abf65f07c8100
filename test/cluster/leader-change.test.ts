import { setTimeout as sleep } from "node:timers/promises";
import { openKafkaLog } from "@weir/streams";
import { expect, it, onTestFinished } from "vitest";
import { bodies, eventually, joinAndWatch, numbered, readAll, watch } from "../support/logs.ts";
import { mayOwn, ownServer } from "../support/own-server.ts";
import { closedAfterTest } from "../support/scratch.ts";

const PARTITIONS = [0, 1, 2, 3, 4, 5];

async function startBroker(setup: object) {
  const server = await ownServer("kafka", { setup: { ...setup, replicas: 3 } });
  onTestFinished(() => server.remove());
  return server;
}

it.skipIf(!mayOwn("kafka"))(
  "loses and reorders nothing when one of three brokers is killed under load",
  { timeout: 300_000 },
  async () => {
    const controller = await startBroker({ node: 1 });
    const [doomed, third] = await Promise.all([2, 3].map((node) => startBroker({ node, joins: controller.ports[2] })));
    const brokers = [doomed.address, third.address];
    const log = closedAfterTest(await openKafkaLog({ brokers, partitions: PARTITIONS.length, replication: 3 }));
    const followers = PARTITIONS.map((partition) => watch(log, partition));
    const member = await joinAndWatch(log, "workers");

    const sent = numbered(300);
    const appends = [];
    for (const body of sent) {
      appends.push(...PARTITIONS.map((partition) => log.append({ partition, session: "s", body })));
      if (body === "50") await Promise.all(appends);
      if (body === "100") void doomed.kill();
      await sleep(5);
    }
    await Promise.all(appends);

    for (const partition of PARTITIONS) {
      const stored = await readAll(log, partition);
      expect([...new Set(bodies(stored))]).toEqual(sent);
      await eventually(() => expect(followers[partition].entries).toEqual(stored));
    }
    await eventually(() => expect([member.owned(), log.healthy()]).toEqual([PARTITIONS, true]));
  },
);
