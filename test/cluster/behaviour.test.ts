import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { archiveWatermarks, checkpoints, SET_ASIDE_COLLECTION } from "@weir/agent";
import { partitionOf } from "@weir/core";
import { openMongoStore } from "@weir/store";
import { openKafkaLog } from "@weir/streams";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { createWeir, type Session, type Weir } from "weir";
import { Deployment, type Served } from "../support/deployment.ts";
import { eventually, numbered } from "../support/logs.ts";
import { closedAfterTest } from "../support/scratch.ts";
import { testServer } from "../support/servers.ts";

const [broker, mongodb] = [await testServer("kafka"), await testServer("mongodb")];
const SESSION_TIMEOUT_MS = 6_000;
const FACTORY = ["agent-factory", "--agents", "test/cluster/agents.ts"];

async function first(session: Session, tag: string) {
  for await (const message of session.read({ include: [tag] })) return message.value;
}

describe.skipIf(!broker || !mongodb)("Weir on Kafka and MongoDB", () => {
  let deployment: Deployment;
  let weir: Weir;
  let factory: Served;
  let archiver: Served;

  const tracePath = () => join(deployment.dir, "trace");
  const traced = (event: string) =>
    readFileSync(tracePath(), "utf8")
      .split("\n")
      .filter((line) => line.endsWith(` ${event}`));
  const serveFactory = () => deployment.serve(FACTORY, { CLUSTER_TRACE: tracePath() });
  const nap = (session: Session, name: string, ms: number) => session.post({ value: { name, ms }, tags: ["nap"] });
  /** A client takes the partitions in turn. */
  async function sessionOn(partition: number, agents: string[]) {
    for (;;) {
      const session = await weir.sessions.create({ agents });
      if (partitionOf(session.id, 2) === partition) return session;
    }
  }

  beforeAll(async () => {
    deployment = new Deployment({ broker, mongodb, partitions: 2, sessionTimeoutMs: SESSION_TIMEOUT_MS });
    writeFileSync(tracePath(), "");
    await deployment.serve(["agent-registry", "coordinator", "optimizer"]).ready;
    [factory, archiver] = [serveFactory(), deployment.serve(["archiver"])];
    await Promise.all([factory.ready, archiver.ready]);
    weir = await createWeir(deployment.settings);
  });

  afterAll(async () => {
    await weir?.close();
    await deployment?.close();
  });

  it("runs a handler that outlasts the session timeout once, while its partition's other sessions go on", async () => {
    const [slow, quick] = [await sessionOn(0, ["napper"]), await sessionOn(0, ["napper"])];
    const members = () =>
      deployment.admin(async (admin) => {
        const ids = (await admin.listGroups()).groups
          .map(({ groupId }) => groupId)
          .filter((id) => id.startsWith(deployment.name));
        return (await admin.describeGroups(ids)).groups
          .flatMap((group) => group.members.map(({ memberId }) => memberId))
          .sort();
      });
    const before = await members();
    await nap(slow, "slow", 1.5 * SESSION_TIMEOUT_MS);
    await nap(quick, "quick", 0);
    expect(await first(quick, "rested")).toBe("quick");
    expect((await slow.status()).firings).toHaveLength(1);
    expect(await first(slow, "rested")).toBe("slow");
    expect([traced("began slow").length, before.length, await members()]).toEqual([1, 3, before]);
  });

  it("passes a 20 MB value between agents", async () => {
    const session = await weir.sessions.create({ agents: ["inflater", "weigher"] });
    await session.post({ value: 20_000_000, tags: ["bytes"] });
    expect(await first(session, "digest")).toBe(
      createHash("sha256").update("0123456789".repeat(2_000_000)).digest("hex"),
    );
  });

  it("refuses a value past the limit at once, from a client or an agent, and never retries it", async () => {
    const session = await weir.sessions.create({ agents: ["inflater"] });
    const post = session.post({ value: "x".repeat(70_000_000), tags: ["bulk"] });
    await expect(post).rejects.toMatchObject({ code: "too_large", retryable: false });
    await session.post({ value: 70_000_000, tags: ["bytes"] });
    expect(await first(session, "error")).toMatchObject({ code: "too_large" });
    expect(traced("inflated 70000000")).toHaveLength(1);
  });

  it("sets aside and reports a record that cannot be decoded, and goes on", async () => {
    const session = await sessionOn(0, ["napper"]);
    const log = closedAfterTest(await openKafkaLog(deployment.settings.kafka));
    const strays = ["{not json", '{"kind":"post"}', "@records/elsewhere"].map((body) => ({
      session: session.id,
      body,
    }));
    for (const stray of [...strays, { session: "", body: "" }]) await log.append({ partition: 0, ...stray });
    await nap(session, "after strays", 0);
    expect(await first(session, "rested")).toBe("after strays");
    const setAside = closedAfterTest(await openMongoStore(deployment.settings.mongodb)).collection(
      SET_ASIDE_COLLECTION,
    );
    await eventually(async () =>
      expect((await setAside.list()).map(({ value }) => value)).toMatchObject([...strays, { body: "" }]),
    );
    expect(factory.stderr).toContain("A record was set aside");
  });

  it("stops a revoked partition's work, and drains what is in hand on SIGTERM", async () => {
    const sessions = [await sessionOn(0, ["napper"]), await sessionOn(1, ["napper"])];
    for (const [partition, session] of sessions.entries()) await nap(session, `long${partition}`, 600_000);
    await eventually(() => expect([...traced("began long0"), ...traced("began long1")]).toHaveLength(2));
    const newcomer = serveFactory();
    await newcomer.ready;
    await eventually(() =>
      expect([traced("stopped long0"), traced("stopped long1")]).toEqual([[], [`${factory.pid} stopped long1`]]),
    );
    await eventually(() => expect(traced("began long1").at(-1)).toBe(`${newcomer.pid} began long1`));
    for (const session of sessions) await session.cancel();

    await nap(sessions[1], "in hand", 1_500);
    await eventually(() => expect(traced("began in hand")).toHaveLength(1));
    newcomer.signal("SIGTERM");
    expect([await newcomer.exited, await first(sessions[1], "rested")]).toEqual([0, "in hand"]);
    expect(traced("began in hand")).toEqual([`${newcomer.pid} began in hand`]);
  });

  it("reads a session from any cursor, and gives a late agent its history, after Kafka has deleted it", async () => {
    const session = await sessionOn(0, []);
    const write = (values: string[]) => Promise.all(values.map((value) => session.post({ value, tags: ["diary"] })));
    await write(numbered(700).slice(0, 600));
    await deleteWhatIsArchived();
    archiver.signal("SIGSTOP");
    await write(numbered(700).slice(600));

    const again = await closedAfterTest(await createWeir(deployment.settings)).sessions.open(session.id);
    for (const after of [0, 333, 599, 600, 699]) {
      const values = [];
      for await (const { value } of again.read({ after, follow: false })) values.push(value);
      expect(values).toEqual(numbered(700).slice(after));
    }
    await again.join("historian");
    await again.post({ value: null, tags: ["recall"] });
    expect(await first(again, "recalled")).toEqual(numbered(700));
    archiver.signal("SIGCONT");
  });

  it("fails loudly, rather than skip, where retention has overtaken the archiver", async () => {
    await archiver.kill();
    const session = await sessionOn(1, []);
    await session.post({ value: "never archived", tags: ["diary"] });
    await deleteRecords(1, "-1");
    const reader = closedAfterTest(await createWeir(deployment.settings));
    await expect(reader.sessions.open(session.id)).rejects.toMatchObject({ code: "log_truncated" });
    const successor = deployment.serve(["archiver"]);
    await eventually(() => expect(successor.stderr).toMatch(/Partition 1 is not being archived.*Retention/));
    expect(await successor.health()).toBe(503);
  });

  function deleteRecords(partition: number, offset: string) {
    return deployment.admin(async (admin) => {
      await admin.fetchTopicOffsets(deployment.topic);
      await admin.deleteTopicRecords({ topic: deployment.topic, partitions: [{ partition, offset }] });
    });
  }

  async function deleteWhatIsArchived() {
    const store = closedAfterTest(await openMongoStore(deployment.settings.mongodb));
    const end = await closedAfterTest(await openKafkaLog(deployment.settings.kafka)).end(0);
    await eventually(async () => {
      expect((await archiveWatermarks(store).get("0"))?.value).toBeGreaterThanOrEqual(end);
      expect((await checkpoints(store).get("0"))?.value.offset).toBeGreaterThanOrEqual(end);
    });
    await deleteRecords(0, `${end}`);
  }
});
