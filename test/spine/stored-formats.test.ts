import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { DATA_FORMAT, failureIndexPrefix, readDataFormat, sessionIndex, setDataFormat } from "@weir/agent";
import { bytesOf, connectSqlite, openSqliteStore, type Store } from "@weir/store";
import { openKafkaLog } from "@weir/streams";
import kafkajs from "kafkajs";
import { BSON, MongoClient } from "mongodb";
import { expect, it } from "vitest";
import type { Weir } from "weir";
import { hasCluster, listed, newCluster } from "../operations/support.ts";
import { closedAfterTest, scratchFolder } from "../support/scratch.ts";
import { all, openWeir, values } from "./harness.ts";
import { LARGE, storedAgents } from "./write-fixture.ts";

// A fixture is never written again. When a format changes, add another beside it with write-fixture.ts.
const FIXTURES = fileURLToPath(new URL("fixtures", import.meta.url));
const LATEST = `format-${DATA_FORMAT}`;
const FILES = ["log.sqlite", "store.sqlite"];
const unzipped = (fixture: string, file: string) => gunzipSync(readFileSync(join(FIXTURES, fixture, `${file}.gz`)));
const expectedOf = (fixture: string) => JSON.parse(readFileSync(join(FIXTURES, fixture, "expected.json"), "utf8"));

function dataFolderOf(fixture: string): string {
  const dataDir = scratchFolder();
  for (const file of FILES) writeFileSync(join(dataDir, file), unzipped(fixture, file));
  return dataDir;
}

async function inStore<T>(dataDir: string, work: (store: Store) => Promise<T>): Promise<T> {
  const store = await openSqliteStore({ path: join(dataDir, "store.sqlite") });
  return work(store).finally(() => store.close());
}

async function expectWhole(weir: Weir, stored) {
  const session = await weir.sessions.open(stored.session);

  expect(await all(session, { chunks: true })).toMatchObject(stored.messages);
  expect((await weir.sessions.list()).map(({ id }) => id)).toContain(stored.session);
  expect(await weir.agents.show({ name: "forecast" })).toMatchObject({ versions: [1, 2] });
  expect(await weir.plans.list()).toMatchObject([{ name: "confirm-plan" }]);
  expect(await weir.sources.search({ query: "orders", level: "table" })).toMatchObject([
    { source: "shop", table: "orders" },
  ]);
  expect(await weir.keys.list()).toMatchObject([{ user: "ada" }]);
  expect(await weir.usage()).toMatchObject({ costUsd: 0.25 });
  expect(await listed(weir.audit({ agent: "paid", from: "2020-01-01" }))).toContainEqual(
    expect.objectContaining({ session: stored.session }),
  );

  await session.post({ value: "R", tags: ["right"] });
  expect(await values(session, "pair")).toEqual(["LR"]);
  await session.answer({ question: (await session.questions())[0].id, value: "yes" });
  expect(await values(session, "run.finished")).toMatchObject([{ status: "done", outputs: { answer: "yes" } }]);

  if (stored.other === undefined) return;
  expect(await listed(weir.runs.list())).toMatchObject([{ session: stored.other, run: "aborted" }]);
  expect((await values(await weir.sessions.open(stored.other), "large"))[0]).toHaveLength(LARGE);
}

it.each(readdirSync(FIXTURES))("the data folder of %s opens whole, and its open work goes on", async (fixture) => {
  await expectWhole(await openWeir(storedAgents, { dataDir: dataFolderOf(fixture) }), expectedOf(fixture));
});

it
  .skipIf(!hasCluster)
  .each(readdirSync(FIXTURES).filter((name) => existsSync(join(FIXTURES, name, "cluster.json.gz"))))(
  "the Kafka records and MongoDB documents of %s open whole, and their open work goes on",
  async (fixture) => {
    const { partitions, records, collections, expected } = BSON.EJSON.parse(String(unzipped(fixture, "cluster.json")));
    const { settings, topic } = newCluster(partitions);
    await (await openKafkaLog(settings.kafka)).close();
    const kafka = new kafkajs.Kafka({ brokers: settings.kafka.brokers, logLevel: kafkajs.logLevel.NOTHING });
    const producer = kafka.producer({ createPartitioner: kafkajs.Partitioners.DefaultPartitioner });
    await producer.connect();
    await producer.send({ topic, messages: records }).finally(() => producer.disconnect());
    const db = closedAfterTest(new MongoClient(settings.mongodb.url)).db();
    for (const [name, documents] of Object.entries<object[]>(collections))
      if (documents.length > 0) await db.collection(name).insertMany(documents);
    await expectWhole(await openWeir(storedAgents, { ...settings, services: "all" }), expected);
  },
);

it("the migration to format 2 finds the runs that failed before it", async () => {
  const dataDir = dataFolderOf("format-2");
  await inStore(dataDir, async (store) => {
    await sessionIndex(store).deletePrefix(failureIndexPrefix("default"));
    await setDataFormat(store, { version: 1 });
  });
  const weir = await openWeir(storedAgents, { dataDir });
  expect(await listed(weir.runs.list())).toMatchObject([{ run: "aborted" }]);
  await weir.close();
  expect(await inStore(dataDir, readDataFormat)).toBe(DATA_FORMAT);
});

it.each([...FILES, "the data"])("where %s is from a newer Weir, it is refused untouched", async (newer) => {
  const dataDir = dataFolderOf(LATEST);
  if (newer === "the data") await inStore(dataDir, (store) => setDataFormat(store, { version: DATA_FORMAT + 1 }));
  else {
    const connection = connectSqlite(join(dataDir, newer));
    connection.exec("PRAGMA user_version = 99");
    connection.close();
  }
  const contents = () =>
    FILES.map((file) => {
      const connection = closedAfterTest(connectSqlite(join(dataDir, file)));
      const tables = connection.prepare<{ name: string }>("SELECT name FROM sqlite_master WHERE type = 'table'").all();
      const rows = tables.flatMap(({ name }) => connection.prepare(`SELECT * FROM ${name}`).all());
      return rows.map((row) =>
        Object.values(row).map((cell) => (typeof cell === "object" ? bytesOf(cell).toString() : cell)),
      );
    });
  const before = contents();
  const refusal = { code: "newer_format", message: expect.stringContaining("Upgrade Weir") };
  await expect(openWeir(storedAgents, { dataDir })).rejects.toMatchObject(refusal);
  expect(contents()).toEqual(before);
});
