import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { encodeRecord, setDataFormat, systemClock } from "@weir/agent";
import { agentSearch, asideList, statsRecord, usageReport } from "@weir/messages";
import { MongoClient } from "mongodb";
import { describe, expect, it } from "vitest";
import { defineAgent, type Weir, z } from "weir";
import { openGateway } from "../gateway/harness.ts";
import { greeter } from "../plans/agents.ts";
import { all, oneStep } from "../spine/harness.ts";
import { eventually } from "../support/logs.ts";
import { closedAfterTest, scratchFolder } from "../support/scratch.ts";
import { hasCluster, listed, newCluster, open } from "./support.ts";

const DAY_MS = 86_400_000;
const agents = [
  greeter,
  defineAgent({ name: "confirm", process: async (_, ctx) => void (await ctx.ask({ prompt: "Go?" })) }),
  defineAgent({
    name: "judge",
    inputs: { text: z.string() },
    process: async ({ text }, ctx) =>
      void (await ctx.request(statsRecord, { observations: [{ agent: "greeter", input: text, quality: 1 }] })),
  }),
  defineAgent({ name: "wire", effect: "once", inputs: { to: z.string() }, process: () => {} }),
];
const policy = { rules: [{ name: "check", agent: ["wire"], decision: "ask" }] };
const notFound = { code: "not_found" };

/** A session that leaves the name everywhere: in records, a blob, a snapshot, an approval, and what is learned. */
async function leaveTraces(weir: Weir, name: string, user = name) {
  const session = await weir.sessions.create({ user });
  expect((await session.ask({ request: `Greet ${name} in French` })).status).toBe("done");
  await session.share({ key: "name", value: name });
  await session.post({ value: `${name} `.repeat(200_000) });
  await session.run({
    plan: oneStep("greeter", { person: { value: name }, language: { value: "French" } }),
    budget: { steps: 0 },
  });
  const held = session.run({ plan: oneStep("wire", { to: { value: name } }) });
  held.catch(() => {});
  await eventually(async () => expect(await weir.approvals.list({ session: session.id })).toHaveLength(1));
  return { session, held };
}

/** In another process, since closing a file here would drop SQLite's locks on it. */
function holds(path: string, text: string): boolean {
  const script = "fs.readFileSync(process.argv[1]).includes(process.argv[2])";
  return String(execFileSync(process.execPath, ["-p", script, path, text])).includes("true");
}

const snapshotTaken = ({ runtime }, { id }) =>
  eventually(async () => expect(await runtime.env.store.blobs.get(`snapshots/${id}/latest`)).toBeDefined());

describe("erasure", () => {
  it("of a user leaves no byte of theirs in the data folder, and all of everyone else's", async () => {
    const dataDir = scratchFolder();
    const { weir, node } = await open({ dataDir, policy }, { agents });
    const [gone, kept] = [await leaveTraces(weir, "Zebulon"), await leaveTraces(weir, "Quincy")];
    const judged = await gone.session.run({ plan: oneStep("judge", { text: { value: "Zebulon's sum" } }) });
    expect(judged.status).toBe("done");
    const fork = await gone.session.fork({ at: 3 });
    await snapshotTaken(node, gone.session);
    const before = await all(kept.session);
    const holders = (name: string) =>
      readdirSync(dataDir).filter(
        (file) => file.includes("sqlite") && !file.endsWith("shm") && holds(join(dataDir, file), name),
      );
    expect(holders("Zebulon")).not.toEqual([]);

    expect(await weir.erase({ user: "Zebulon" })).toEqual({ sessions: 2, deleted: true });
    expect(holders("Zebulon")).toEqual([]);
    expect((await gone.held).status).toBe("cancelled");
    for (const session of [gone.session, fork])
      await expect(session.post({ value: 1 })).rejects.toMatchObject(notFound);
    expect((await weir.sessions.list()).map(({ id }) => id)).toEqual([kept.session.id]);
    expect(await weir.approvals.list()).toMatchObject([{ session: kept.session.id }]);
    expect(await listed(weir.runs.list())).toMatchObject([{ session: kept.session.id }]);
    await node.stop();
    const again = (await open({ dataDir, policy }, { agents })).weir;
    await expect(again.sessions.open(gone.session.id)).rejects.toMatchObject(notFound);
    expect(await all(await again.sessions.open(kept.session.id))).toEqual(before);
    expect(holders("Zebulon")).toEqual([]);
  });

  it.skipIf(!hasCluster)(
    "on a cluster hides a session at once, and the archiver then takes it out of MongoDB",
    async () => {
      const settings = { ...newCluster().settings, policy };
      const services = ["agent-registry", "data-registry", "task-planner", "optimizer", "coordinator"] as const;
      const { node } = await open(settings, { agents, services });
      const archiver = await open(settings, { services: ["archiver"] });
      const { weir } = await open(settings, { services: [] });
      const [gone, kept] = [await leaveTraces(weir, "Zebulon"), await leaveTraces(weir, "Quincy")];
      await Promise.all([gone, kept].map(({ session }) => snapshotTaken(node, session)));
      const db = closedAfterTest(new MongoClient(settings.mongodb.url)).db();
      async function holders(name: string) {
        const found = [];
        for (const collection of await db.collections()) {
          const documents = await collection.find({}, { raw: true }).toArray();
          if (documents.some((bytes) => Buffer.from(bytes as never).includes(name)))
            found.push(collection.collectionName);
        }
        return found.sort();
      }
      const everywhere = [
        "agent-registry",
        "archiver",
        "records.chunks",
        "runtime",
        "snapshots.chunks",
        "task-planner",
      ];
      await eventually(async () => expect(await holders("Zebulon")).toEqual(everywhere));

      await archiver.node.stop();
      expect(await weir.erase({ session: gone.session.id })).toEqual({ sessions: 1, deleted: false });
      await expect(weir.sessions.open(gone.session.id)).rejects.toMatchObject(notFound);
      await open(settings, { services: ["archiver"] });
      await eventually(async () => expect(await holders("Zebulon")).toEqual([]));
      expect(await holders("Quincy")).toEqual(everywhere);
      const stranger = await open(settings, { services: [] });
      await expect(stranger.weir.sessions.open(gone.session.id)).rejects.toMatchObject(notFound);
    },
  );

  it("that a crash cut short is finished by asking again", async () => {
    const dataDir = scratchFolder();
    const first = await open({ dataDir });
    const session = await first.weir.sessions.create();
    await session.post({ value: "Zebulon" });
    first.node.runtime.env.log.forget = () => Promise.reject(new Error("Power cut"));
    await expect(first.weir.erase({ session: session.id })).rejects.toThrow("Power cut");
    await first.node.stop();
    const { weir } = await open({ dataDir });
    expect(await weir.erase({ session: session.id })).toEqual({ sessions: 1, deleted: true });
    expect(holds(join(dataDir, "log.sqlite"), "Zebulon")).toBe(false);
    await expect(weir.erase({ session: session.id })).rejects.toMatchObject(notFound);
  });

  it("of a user reaches a search that they made just before a restart", async () => {
    const dataDir = scratchFolder();
    const first = await open({ dataDir });
    const principal = { user: "ada", roles: ["member"], groups: [], attributes: {} };
    await first.weir.request(agentSearch, { query: "Zebulon" }, { principal });
    await first.node.stop();
    await (await open({ dataDir })).weir.erase({ user: "ada" });
    expect(holds(join(dataDir, "log.sqlite"), "Zebulon")).toBe(false);
  });

  it("works while a tenant is stopped", async () => {
    const { weir } = await open({ policy }, { agents });
    const { session } = await leaveTraces(weir, "Zebulon");
    await weir.stopRuns();
    expect(await weir.erase({ session: session.id })).toMatchObject({ sessions: 1 });
  });

  it("of a user ends their keys, empties the caches, and keeps their spend under no name", async () => {
    const paid = defineAgent({ name: "paid", maxCostUsd: 1, process: (_, ctx) => ctx.charge({ costUsd: 0.25 }) });
    const { operator, node, as, call } = await openGateway([paid]);
    const { store } = node.runtime.env;
    const ida = await as("ida");
    await (await ida.sessions.create()).run({ plan: oneStep("paid") });
    await (await operator.sessions.create({ user: "tom" })).run({ plan: oneStep("paid") });
    const spenders = async () =>
      (await operator.request(usageReport, {})).users.map(({ name, costUsd }) => [name, costUsd]);
    await eventually(async () => expect(await spenders()).toHaveLength(2));
    const caches = ["optimizer.results", "data-planner.answers"].map((name) => store.collection(name));
    for (const cache of caches) await cache.putMany(["default/1", "other/1"].map((id) => ({ id, value: {} })));

    expect(await operator.erase({ user: "ida" })).toEqual({ sessions: 1, deleted: true });
    expect(await spenders()).toEqual([
      ["(erased)", 0.25],
      ["tom", 0.25],
    ]);
    for (const cache of caches) expect(await cache.list()).toMatchObject([{ id: "other/1" }]);
    expect(await operator.keys.list()).toMatchObject([{ user: "(erased)", revokedAt: expect.any(Number) }]);
    for (const token of [ida.token, undefined]) expect((await call(token, "POST", "/v1/sessions")).status).toBe(401);
  });

  describe("of a user who has a shared budget", () => {
    const paid = defineAgent({ name: "paid", maxCostUsd: 1, process: (_, ctx) => ctx.charge({ costUsd: 1 }) });
    const budgets = { user: { costUsd: 1.5, per: "month" } };
    const spend = async (weir, user) =>
      (await (await weir.sessions.create({ user })).run({ plan: oneStep("paid") })).error;

    it("leaves no name in the log", async () => {
      const { weir, settings } = await open({ budgets }, { agents: [paid] });
      expect(await spend(weir, "Zebulon")).toBeUndefined();
      await weir.erase({ user: "Zebulon" });
      expect(holds(join(settings.dataDir, "log.sqlite"), "Zebulon")).toBe(false);
    });

    it("is prepared by an upgrade, which keeps what they spent under their name", async () => {
      const { weir, node, settings } = await open({ budgets }, { agents: [paid] });
      await spend(weir, "tom");
      const { log, store } = node.runtime.env;
      const key = `user/ada/cost/${new Date().toISOString().slice(0, 7)}`;
      const pools = [{ key, limit: {}, until: Date.now() + DAY_MS }];
      const spent = { at: Date.now(), id: "old", pools, spend: { costNanos: 1e9, tokens: 0 }, drawn: false };
      await log.append({
        partition: 0,
        session: "s0-ledger.default",
        body: encodeRecord({ kind: "release", ...spent }),
      });
      await setDataFormat(store, { version: 2 });
      await node.stop();
      const after = (await open({ budgets, dataDir: settings.dataDir }, { agents: [paid] })).weir;
      expect([(await spend(after, "ada"))?.code, await spend(after, "eve")]).toEqual(["budget_exceeded", undefined]);
    });
  });

  it("of a user names the services that could not take part", async () => {
    const { weir } = await open({ dataDir: scratchFolder() }, { services: ["optimizer"] });
    expect(await weir.erase({ user: "ida" })).toMatchObject({ missed: ["data-planner"] });
  });

  it("stays within the caller's tenant, and spares the system session", async () => {
    const { operator, as } = await openGateway();
    const session = await operator.sessions.create({ user: "ada" });
    const stranger = await as("bo", { roles: ["admin"], tenant: "other" });
    await expect(stranger.erase({ session: session.id })).rejects.toMatchObject(notFound);
    expect(await stranger.erase({ user: "ada" })).toMatchObject({ sessions: 0 });
    expect(await stranger.expire({ days: 1e-9 })).toMatchObject({ sessions: 0 });
    await expect(stranger.request(asideList, {})).rejects.toMatchObject({ code: "forbidden" });
    await expect(operator.erase({ session: "s0-system.default" })).rejects.toMatchObject({ code: "forbidden" });
    await expect(operator.erase({})).rejects.toThrow("give a session or a user");
    expect((await session.status()).id).toBe(session.id);
  });
});

it("retention erases idle sessions of every tenant, and keeps those in use or waiting", async () => {
  const dataDir = scratchFolder();
  const clockAt = (days: number) => ({ ...systemClock, now: () => Date.now() - days * DAY_MS });
  const past = await open({ dataDir }, { agents, clock: clockAt(40) });
  const create = (tenant?: string) => past.weir.sessions.create({ tenant });
  const [idle, foreign, used, waiting] = [await create(), await create("other"), await create(), await create()];
  waiting.run({ plan: oneStep("confirm") }).catch(() => {});
  await eventually(async () => expect(await waiting.questions()).toHaveLength(1));
  await past.node.stop();

  const recent = await open({ dataDir }, { agents, clock: clockAt(29) });
  await (await recent.weir.sessions.open(used.id)).post({ value: "still here" });
  expect(await recent.weir.expire({ days: 10, dryRun: true })).toEqual({ sessions: 1, deleted: false });
  await recent.weir.sessions.open(idle.id);
  await recent.node.stop();

  const hasty = { ...systemClock, after: (ms, work) => systemClock.after(Math.min(ms, 200), work) };
  const { weir } = await open({ dataDir, retentionDays: 30 }, { agents, clock: hasty });
  await eventually(() => expect(weir.sessions.open(foreign.id)).rejects.toMatchObject(notFound));
  await eventually(async () =>
    expect((await weir.sessions.list()).map(({ id }) => id).sort()).toEqual([used.id, waiting.id].sort()),
  );
  expect(await weir.agents.show({ name: "confirm" })).toBeDefined();
});
