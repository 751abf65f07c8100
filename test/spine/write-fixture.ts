/**
 * `node --import tsx test/spine/write-fixture.ts NAME` stores today's data folder, and today's Kafka records and MongoDB
 * documents, as a fixture that every later Weir must open. It needs WEIR_TEST_KAFKA_BROKERS and WEIR_TEST_MONGODB_URL.
 */
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { emptyWriteAheadLog } from "@weir/store";
import { openKafkaLog } from "@weir/streams";
import { BSON, MongoClient } from "mongodb";
import { createWeir, defineAgent, type WeirOptions, z } from "weir";
import { Deployment } from "../support/deployment.ts";

export const storedAgents = [
  defineAgent({
    name: "pair",
    inputs: { left: z.string(), right: z.string() },
    outputs: { pair: z.string() },
    listen: { left: { include: ["left"] }, right: { include: ["right"] } },
    process: ({ left, right }) => ({ pair: left + right }),
  }),
  defineAgent({
    name: "paid",
    outputs: { text: z.string() },
    maxCostUsd: 1,
    process(_, ctx) {
      ctx.charge({ costUsd: 0.25 });
      ctx.emit("text", "Go on?");
    },
  }),
  defineAgent({
    name: "confirm",
    inputs: { prompt: z.string() },
    outputs: { answer: z.string() },
    process: async ({ prompt }, ctx) => ({ answer: await ctx.ask({ prompt }) }),
  }),
];

/** Too long for the log, so it is stored as a blob. */
export const LARGE = 1_100_000;

const plan = {
  steps: { a: { agent: "paid" }, b: { agent: "confirm", inputs: { prompt: { from: "a.text" } } } },
  outputs: { answer: { from: "b.answer" } },
};

async function fill(options: WeirOptions) {
  const weir = await createWeir({ ...options, config: false, embedding: false, agents: storedAgents, services: "all" });
  for (const description of ["Gives the weather", "Gives tomorrow's weather"])
    await weir.agents.register([{ name: "forecast", description }]);
  await weir.plans.save({ name: "confirm-plan", plan });
  await weir.sources.describe([
    { name: "shop", tables: [{ name: "orders", columns: [{ name: "total", type: "number" }] }] },
  ]);
  await weir.keys.create({ user: "ada" });
  const other = await weir.sessions.create({ user: "ada" });
  await other.post({ value: "x".repeat(LARGE), tags: ["large"] });
  await other.run({ id: "aborted", plan, budget: { steps: 0 } });
  const session = await weir.sessions.create({ agents: ["pair"] });
  await session.post({ value: "L", tags: ["left"] });
  session.run({ plan }).catch(() => {});
  while ((await session.questions()).length === 0 || (await weir.usage()).costUsd === 0) await sleep(20);
  const { messages } = await session.replay();
  await weir.close();
  return { session: session.id, messages, other: other.id };
}

async function writeDataFolder(target: string) {
  const dataDir = mkdtempSync(join(tmpdir(), "weir-fixture-"));
  writeFileSync(join(target, "expected.json"), `${JSON.stringify(await fill({ dataDir }))}\n`, { flag: "wx" });
  for (const file of ["log.sqlite", "store.sqlite"]) {
    emptyWriteAheadLog(join(dataDir, file));
    writeFileSync(join(target, `${file}.gz`), gzipSync(readFileSync(join(dataDir, file))));
  }
  rmSync(dataDir, { recursive: true });
}

async function writeCluster(target: string, deployment: Deployment) {
  const { kafka, mongodb } = deployment.settings;
  // Extended JSON would write what is undefined as null.
  const expected = JSON.parse(JSON.stringify(await fill(deployment.settings)));
  const log = await openKafkaLog(kafka);
  const records = [];
  for (let partition = 0; partition < log.partitions; partition++) {
    for await (const page of log.read({ partition, from: 0, to: await log.end(partition) }))
      records.push(...page.map(({ session, body }) => ({ partition, key: session, value: body })));
  }
  const client = new MongoClient(mongodb.url);
  const collections = {};
  for (const collection of await client.db().collections())
    collections[collection.collectionName] = await collection.find().toArray();
  await Promise.all([log.close(), client.close()]);
  const cluster = BSON.EJSON.stringify({ partitions: log.partitions, records, collections, expected });
  writeFileSync(join(target, "cluster.json.gz"), gzipSync(cluster), { flag: "wx" });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { WEIR_TEST_KAFKA_BROKERS: broker, WEIR_TEST_MONGODB_URL: mongodb } = process.env;
  if (!process.argv[2] || !broker || !mongodb) throw new Error("Give a name, and start Kafka and MongoDB first.");
  const target = fileURLToPath(new URL(`fixtures/${process.argv[2]}`, import.meta.url));
  mkdirSync(target);
  await writeDataFolder(target);
  const deployment = new Deployment({ broker, mongodb, partitions: 3 });
  await writeCluster(target, deployment).finally(() => deployment.close());
}
