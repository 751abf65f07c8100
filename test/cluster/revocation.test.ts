import { Runtime, randomUniques, systemClock } from "@weir/agent";
import { DEFAULT_TENANT, FOLD_VERSION } from "@weir/core";
import { openSqliteStore } from "@weir/store";
import { openKafkaLog } from "@weir/streams";
import { expect, it, onTestFinished } from "vitest";
import { eventually, joinAndWatch } from "../support/logs.ts";
import { closedAfterTest } from "../support/scratch.ts";
import { testServer, uniqueName } from "../support/servers.ts";

const broker = await testServer("kafka");

it.skipIf(!broker)("drops a revoked partition's sessions from memory, and keeps the others'", async () => {
  const log = closedAfterTest(await openKafkaLog({ brokers: [broker], prefix: uniqueName("revoked"), partitions: 2 }));
  const store = closedAfterTest(await openSqliteStore({ path: ":memory:" }));
  const env = { log, store, clock: systemClock, unique: randomUniques(), logger: console };
  const runtime = new Runtime(env, { group: "owners", supervises: true, agents: [], models: undefined });
  onTestFinished(() => runtime.stop({ drainMs: 0, graceMs: 0, final: true }));
  await runtime.start();
  const inMemory = () => [...runtime.host.partitions.values()].flatMap(({ sessions }) => [...sessions.keys()]).sort();

  const create = {
    kind: "create",
    at: Date.now(),
    id: "c",
    fold: FOLD_VERSION,
    settings: { tenant: DEFAULT_TENANT },
    members: [],
  };
  for (const partition of [0, 1])
    await log.append({ partition, session: `s${partition}-a`, body: JSON.stringify(create) });
  await eventually(() => expect(inMemory()).toEqual(["s0-a", "s1-a"]));

  const rival = await joinAndWatch(log, "owners");
  // Sooner than an idle session would leave by itself.
  await eventually(() => expect([rival.owned(), inMemory()]).toEqual([[1], ["s0-a"]]), 15_000);
});
