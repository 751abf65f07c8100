import { setTimeout as sleep } from "node:timers/promises";
import { openMongoStore } from "@weir/store";
import { MongoClient } from "mongodb";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { defineAgent, z } from "weir";
import { open } from "../operations/support.ts";
import { eventually } from "../support/logs.ts";
import { mayOwn, type OwnServer, ownServer } from "../support/own-server.ts";
import { closedAfterTest } from "../support/scratch.ts";
import { uniqueName } from "../support/servers.ts";

const hostOf = ({ ports }: OwnServer) => `127.0.0.1:${ports[0]}`;

describe.skipIf(!mayOwn("mongodb"))("on a replica set of three", { timeout: 300_000 }, () => {
  let members: OwnServer[] = [];
  const urlWith = (options: string) =>
    `mongodb://${members.map(hostOf)}/${uniqueName("set")}?replicaSet=weir&heartbeatFrequencyMS=500&${options}`;

  async function primary() {
    const client = await MongoClient.connect(urlWith("serverSelectionTimeoutMS=120000"));
    const { me } = await client
      .db()
      .command({ hello: 1 })
      .finally(() => client.close());
    return members.find((member) => hostOf(member) === me) as OwnServer;
  }

  beforeAll(async () => {
    members = await Promise.all([1, 2, 3].map(() => ownServer("mongodb", { args: ["--replSet", "weir"] })));
    const client = await MongoClient.connect(`${members[0]?.address}/?directConnection=true`);
    const config = { _id: "weir", members: members.map((member, _id) => ({ _id, host: hostOf(member) })) };
    await client
      .db("admin")
      .command({ replSetInitiate: config })
      .finally(() => client.close());
    await primary();
  }, 300_000);

  afterAll(() => Promise.all(members.map((member) => member.remove())));

  it("a write to a frozen primary times out, and the store says that it is out of reach", async () => {
    const store = closedAfterTest(
      await openMongoStore({ url: urlWith("socketTimeoutMS=2000&serverSelectionTimeoutMS=2000&retryWrites=false") }),
    );
    const notes = store.collection("test.notes");
    await notes.put("a", 1);
    const frozen = await primary();
    frozen.signal("SIGSTOP");
    try {
      await expect(notes.put("a", 2)).rejects.toMatchObject({ code: "store_unavailable", retryable: true });
      await eventually(() => expect(store.reachability?.().reachable).toBe(false));
      await eventually(() => notes.put("a", 3));
      await eventually(() => expect(store.reachability?.().reachable).toBe(true));
    } finally {
      frozen.signal("SIGCONT");
    }
  });

  it("runs wait while no majority is up, the health check says so, and they then finish", async () => {
    const ports = { inputs: { key: z.string() }, outputs: { key: z.string() } };
    const agents = [
      defineAgent({ ...ports, name: "echo", process: ({ key }) => ({ key }) }),
      defineAgent({
        ...ports,
        name: "file",
        effect: "once",
        process: async ({ key }, ctx) => ({ key: `${key} ${await ctx.store("files").put(key, 1)}` }),
      }),
    ];
    const url = urlWith("socketTimeoutMS=3000&serverSelectionTimeoutMS=1000");
    const { weir, node } = await open({ mongodb: { url } }, { agents });
    const sessions = await Promise.all([1, 2].map(() => weir.sessions.create()));
    const down = [await primary()];
    down.push(members.find((member) => member !== down[0]) as OwnServer);
    await Promise.all(down.map((member) => member.kill()));

    const runs = ["echo", "file"].map((agent, at) =>
      sessions[at]?.run({
        plan: { steps: { a: { agent, inputs: { key: { value: "k" } } } }, outputs: { key: { from: "a.key" } } },
      }),
    );
    await eventually(() => expect(node.healthy()).toBe(false));
    expect(await Promise.race([...runs, sleep(3_000, "waiting")])).toBe("waiting");
    await Promise.all(down.map((member) => member.restart()));
    expect(await Promise.all(runs)).toMatchObject([{ outputs: { key: "k" } }, { outputs: { key: "k true" } }]);
    await eventually(() => expect(node.healthy()).toBe(true));
  });
});
