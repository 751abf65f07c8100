import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gunzipSync, gzipSync } from "node:zlib";
import { systemClock } from "@weir/agent";
import { describe, expect, it } from "vitest";
import { connect, defineAgent, type Weir, z } from "weir";
import { backUpTo, restoreFrom } from "../../packages/weir/src/node/backups.ts";
import { all, oneStep, take, values } from "../spine/harness.ts";
import { eventually } from "../support/logs.ts";
import { closedAfterTest, scratchFolder } from "../support/scratch.ts";
import { cli, hasCluster, listed, newCluster, open, settingsOf } from "./support.ts";

const LARGE = "é\u0000😀".repeat(150_000);
const policy = { rules: [{ name: "check", agent: ["wire"], decision: "ask" }] };
const agents = [
  defineAgent({
    name: "add",
    inputs: { n: z.number() },
    outputs: { n: z.number() },
    process: ({ n }) => sleep(15, { n: n + 1 }),
  }),
  defineAgent({
    name: "relay",
    inputs: { to: z.string() },
    process: ({ to }, ctx) => ctx.send(to, { value: ctx.session.id, tags: ["letter"] }),
  }),
  defineAgent({ name: "wire", effect: "once", process: () => {} }),
  defineAgent({ name: "nap", process: (_, ctx) => ctx.sleep(3_600_000) }),
];
const planFor = (inbox: string) => ({
  steps: {
    a: { agent: "add", inputs: { n: { value: 0 } } },
    b: { agent: "relay", inputs: { to: { value: inbox } } },
    c: { agent: "add", inputs: { n: { from: "a.n" } } },
  },
  outputs: { n: { from: "c.n" } },
});
const shop = (tables: number) => ({
  name: "shop",
  tables: Array.from({ length: tables }, (_, n) => ({
    name: `orders${n}`,
    columns: [{ name: "total", type: "number" }],
  })),
});

/** Work of each kind that waits. */
async function furnish(weir: Weir) {
  for (const description of ["Gives the weather", "Gives tomorrow's weather"])
    await weir.agents.register([{ name: "forecast", description }]);
  await weir.sources.describe([shop(1)]);
  const { secret } = await weir.keys.create({ user: "ada", roles: ["admin"] });
  const [inbox, waiting] = [await weir.sessions.create(), await weir.sessions.create({ user: "ada" })];
  await waiting.post({ value: LARGE, tags: ["large"] });
  await waiting.run({ id: "aborted", plan: oneStep("nap"), budget: { steps: 0 } });
  waiting.run({ id: "held", plan: oneStep("wire") }).catch(() => {});
  waiting.run({ id: "asleep", plan: oneStep("nap") }).catch(() => {});
  await eventually(async () => {
    const { firings } = await waiting.status();
    expect(firings.filter(({ agent, waiting }) => waiting && /wire|nap/.test(agent))).toHaveLength(2);
  });
  return { secret, inbox: inbox.id, waiting: waiting.id };
}

/** Starts Weir two hours later, so that the timer is due. */
async function expectFurnished(target, { secret, waiting }) {
  const clock = { now: () => Date.now() + 7_200_000, after: systemClock.after };
  const { node } = await open({ ...target, policy, gateway: { requestsPerSecond: 100_000 } }, { agents, clock });
  const weir = closedAfterTest(connect({ url: (await node.listen({ port: 0 })).url, token: secret }));
  expect(await weir.agents.show({ name: "forecast" })).toMatchObject({ versions: [1, 2] });
  expect(await weir.sources.search({ query: "orders0", level: "table" })).toContainEqual(
    expect.objectContaining({ source: "shop" }),
  );
  expect(await weir.sessions.list({ user: "ada" })).toMatchObject([{ id: waiting }]);
  expect(await listed(weir.runs.list())).toMatchObject([{ run: "aborted" }]);
  // The policy's approval comes first, and then the question whether the original has acted since.
  for (const kind of ["action", "outcome"]) {
    await eventually(async () => expect(await weir.approvals.list()).toMatchObject([{ kind }]));
    await weir.approvals.decide({ approval: (await weir.approvals.list())[0].id, decision: "allow" });
  }
  const session = await weir.sessions.open(waiting);
  expect((await values(session, "run.finished", 3)).map(({ status }) => status)).toEqual(["aborted", "done", "done"]);
  expect((await values(session, "large"))[0] === LARGE).toBe(true);
  return weir;
}

async function backUpUnderLoad(source, target) {
  const { weir, node, settings } = await open({ ...source, policy }, { agents });
  const furniture = await furnish(weir);
  const done: string[] = [];
  let isLoaded = true;
  const customer = async () => {
    while (isLoaded) {
      const session = await weir.sessions.create();
      await session.run({ plan: planFor(furniture.inbox) });
      done.push(session.id);
    }
  };
  const cataloguer = async () => {
    for (let turn = 0; isLoaded; turn++) await Promise.all([weir.sources.describe([shop(1 + (turn % 3))]), sleep(20)]);
  };
  const load = Promise.all([cataloguer(), ...Array.from({ length: 8 }, customer)]);
  await eventually(() => expect(done.length).toBeGreaterThan(15));
  const acknowledged = [...done];
  const path = join(scratchFolder(), "backup.gz");
  const { takenAt } = await backUpTo(path, settings);
  isLoaded = false;
  await load;
  const originals = await Promise.all(acknowledged.map(async (id) => all(await weir.sessions.open(id))));
  await node.stop();

  await restoreFrom(path, await settingsOf(target));
  const restored = await expectFurnished(target, furniture);
  for (const [n, id] of acknowledged.entries())
    expect(await all(await restored.sessions.open(id))).toEqual(originals[n]);
  const senders = [];
  let resumed = 0;
  for (const { id } of await restored.sessions.list({ limit: 10_000 })) {
    const session = await restored.sessions.open(id);
    if (id === furniture.waiting || (await all(session, { include: ["plan.proposed"] })).length === 0) continue;
    const [end] = await take(session, "run.finished");
    expect(end.value).toMatchObject({ status: "done", outputs: { n: 2 } });
    if (end.at > takenAt + 3_600_000) resumed++;
    senders.push(id);
  }
  expect(resumed).toBeGreaterThan(0);
  const inbox = await restored.sessions.open(furniture.inbox);
  await eventually(async () => {
    const letters = (await all(inbox, { include: ["letter"] })).map(({ value }) => value);
    expect(letters.filter((from) => senders.includes(from)).sort()).toEqual(senders.sort());
  });
}

describe("a backup taken under load restores whole", () => {
  it("in one process", () => backUpUnderLoad({}, { dataDir: scratchFolder() }));
  it.skipIf(!hasCluster)("on a cluster", () => backUpUnderLoad(newCluster().settings, newCluster().settings));
});

it.skipIf(!hasCluster)("a data folder moves to a cluster with its registries, keys and sessions", async () => {
  const dataDir = scratchFolder();
  const { weir, node } = await open({ dataDir, policy }, { agents });
  const furniture = await furnish(weir);
  for (let n = 0; n < 24; n++) await weir.sessions.create();
  const narrow = await settingsOf(newCluster().settings);
  await expect(restoreFrom(dataDir, narrow)).rejects.toMatchObject({ code: "folder_in_use" });
  await node.stop();
  await expect(restoreFrom(dataDir, narrow)).rejects.toThrow("WEIR_KAFKA_PARTITIONS=24");
  const target = { ...narrow, kafka: { ...narrow.kafka, partitions: 24 } };
  await restoreFrom(dataDir, target);
  const moved = await expectFurnished({ kafka: target.kafka, mongodb: target.mongodb }, furniture);
  expect(await moved.sessions.list()).toHaveLength(26);
});

it("the CLI backs up privately, and restores what waited", async () => {
  const [dataDir, folder] = [scratchFolder(), scratchFolder()];
  const { weir, node } = await open({ dataDir, policy }, { agents });
  const { secret } = await furnish(weir);
  const [path, restored] = [join(folder, "backup.gz"), join(folder, "restored")];
  expect((await cli(["backup", path, "--data-dir", dataDir])).out).toContain("Backed up 3 sessions");
  expect(statSync(path).mode & 0o077).toBe(0);
  const { url } = await node.listen({ port: 0 });
  expect((await fetch(`${url}/v1/backup`, { headers: { authorization: `Bearer ${secret}` } })).status).toBe(403);
  expect((await cli(["restore", path, "--data-dir", restored])).code).toBe(0);
  const again = (await open({ dataDir: restored, policy }, { agents })).weir;
  expect(await again.approvals.list()).toMatchObject([{ run: "held" }]);
});

it("a restore refuses what is not a whole backup before it writes, and never overwrites", async () => {
  const folder = scratchFolder();
  const { weir, node, settings } = await open();
  await (await weir.sessions.create()).post({ value: "kept" });
  await node.stop();
  const path = join(folder, "backup.gz");
  await backUpTo(path, settings);
  const bytes = readFileSync(path);
  const lines = String(gunzipSync(bytes)).trimEnd().split("\n");
  const zipped = (some: string[]) => gzipSync(some.join("\n"));
  const target = await settingsOf({ dataDir: join(folder, "new") });
  for (const [code, damaged] of [
    ["invalid_backup", ""],
    ["invalid_backup", "agents: []"],
    ["invalid_backup", bytes.subarray(0, -9)],
    ["invalid_backup", bytes.map((byte, at) => (at === 200 ? byte ^ 1 : byte))],
    ["invalid_backup", zipped(lines.slice(0, -1))],
    ["invalid_backup", zipped(lines.slice(1))],
    ["invalid_backup", zipped(lines.toSpliced(-2, 1))],
    ["newer_format", zipped(lines.with(0, '{"kind":"weir-backup","format":2}'))],
    ["newer_format", zipped(lines.with(0, lines[0].replace(/"dataFormat":\d+/, '"dataFormat":99')))],
  ]) {
    writeFileSync(join(folder, "damaged"), damaged);
    await expect(restoreFrom(join(folder, "damaged"), target)).rejects.toMatchObject({ code });
  }
  await expect(restoreFrom(join(folder, "absent"), target)).rejects.toMatchObject({ code: "not_found" });
  await expect(backUpTo(join(folder, "nothing"), target)).rejects.toMatchObject({ code: "not_found" });
  await expect(backUpTo(join(folder, "no/folder"), settings)).rejects.toMatchObject({ code: "storage_failed" });
  expect([existsSync(target.dataDir), readdirSync(folder).sort()]).toEqual([false, ["backup.gz", "damaged"]]);
  await expect(restoreFrom(path, settings)).rejects.toMatchObject({ code: "conflict" });

  // A document that comes twice stops a restore halfway.
  const twice = lines.findIndex((line) => line.startsWith('{"kind":"document"'));
  const end = JSON.parse(lines.at(-1));
  const halfway = lines
    .with(-1, JSON.stringify({ ...end, documents: end.documents + 1 }))
    .toSpliced(twice, 0, lines[twice]);
  writeFileSync(join(folder, "damaged"), zipped(halfway));
  await expect(restoreFrom(join(folder, "damaged"), target)).rejects.toThrow();
  await expect(open({ dataDir: target.dataDir })).rejects.toMatchObject({ code: "restore_unfinished" });
});
