import { type Agent, defineAgent, Runtime, randomUniques, systemClock } from "@weir/agent";
import { DEFAULT_TENANT, FOLD_VERSION, partitionOf, TRUSTED } from "@weir/core";
import { openSqliteStore } from "@weir/store";
import { openKafkaLog } from "@weir/streams";
import { describe, expect, it, onTestFinished } from "vitest";
import { z } from "zod";
import { eventually } from "../support/logs.ts";
import { closedAfterTest } from "../support/scratch.ts";
import { testServer, uniqueName } from "../support/servers.ts";

const broker = await testServer("kafka");

const CREATE = { kind: "create", id: "c", fold: FOLD_VERSION, settings: { tenant: DEFAULT_TENANT }, members: [] };
const execute = (agent, text = "hi") => ({ kind: "execute", id: agent, agent, inputs: { text }, labels: TRUSTED });
const inMemory = ({ host }: Runtime) => [...host.partitions.values()].flatMap(({ sessions }) => [...sessions.keys()]);

/** Runtimes that share a topic and a store, each with connections of its own. */
async function cluster() {
  const prefix = uniqueName("woken");
  const store = closedAfterTest(await openSqliteStore({ path: ":memory:" }));
  const ran: string[] = [];
  const agent = (name: string): Agent =>
    defineAgent({ name, inputs: { text: z.string() }, process: (_, ctx) => void ran.push(ctx.session.id) });
  async function start(group: string, options = {}) {
    const log = closedAfterTest(await openKafkaLog({ brokers: [broker], prefix, partitions: 4 }));
    const env = { log, store, clock: systemClock, unique: randomUniques(), logger: console };
    const runtime = new Runtime(env, { group, supervises: false, agents: [], models: undefined, ...options });
    onTestFinished(() => runtime.stop({ drainMs: 0, graceMs: 0, final: true }));
    await runtime.start();
    return runtime;
  }
  return { start, ran, factory: (name: string) => start(name, { agents: [agent(name)] }) };
}

async function newSession({ host }: Runtime, ...records: object[]): Promise<string> {
  const { session, notBefore } = await host.pinNew("kept");
  for (const record of [{ ...CREATE, notBefore }, ...records]) await session.submit({ ...record, at: Date.now() });
  host.unpin(session);
  return session.id;
}

describe.skipIf(!broker)("a replica on Kafka", () => {
  it("folds only the sessions that have work for it, and needs no coordinator to hear of them", async () => {
    const { start, factory, ran } = await cluster();
    const [client, busy, idle] = [await start("client"), await factory("busy"), await factory("idle")];
    const wanted: string[] = [];
    // The last is too large for the log, and for the entries that a replica keeps unfolded.
    for (const text of ["a", "b", "c".repeat(300_000), "d".repeat(600_000)]) {
      await newSession(client, execute("someone-else"));
      wanted.push(await newSession(client, execute("busy", text)));
    }
    await eventually(() => expect(ran.toSorted()).toEqual(wanted.toSorted()));
    for (const [index, partition] of idle.host.partitions) {
      const end = await client.env.log.end(index);
      await eventually(() => expect(partition.position).toBeGreaterThanOrEqual(end));
    }
    expect([inMemory(busy).sort(), inMemory(idle)]).toEqual([wanted.sort(), []]);
  });

  it("is woken by the coordinator's group where the writer sent no wake-up, as the last release does", async () => {
    const { start, factory, ran } = await cluster();
    const { env } = await factory("busy");
    await start("coordinator", { supervises: true });
    for (const record of [CREATE, execute("busy")])
      await env.log.append({ partition: 1, session: "s1-a", body: JSON.stringify({ ...record, at: Date.now() }) });
    await eventually(() => expect(ran).toEqual(["s1-a"]));
  });

  it("creates sessions on its own partitions if it is a gateway, and follows no others", async () => {
    const { start } = await cluster();
    const other = await start("gateway", { ownsNewSessions: true });
    const gateway = await start("gateway", { ownsNewSessions: true });
    const partitionsUsed = async (runtime: Runtime) => {
      const sessions = await Promise.all(Array.from({ length: 8 }, () => newSession(runtime)));
      return [...new Set(sessions.map((session) => partitionOf(session, 4)))].sort();
    };
    await eventually(async () => expect(await partitionsUsed(other)).toHaveLength(2));
    const used = await partitionsUsed(gateway);
    expect([...used, ...(await partitionsUsed(other))].sort()).toEqual([0, 1, 2, 3]);
    expect([...gateway.host.partitions.keys()].sort()).toEqual(used);
  });
});
