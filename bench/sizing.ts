// What one request of the running example costs a cluster: CPU time and memory by process, and bytes stored.
// It starts a Kafka and a MongoDB of its own, so that their CPU time is this load's alone. Linux only.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { DEFAULT_TENANT, systemSessionId } from "@weir/core";
import { openKafkaLog } from "@weir/streams";
import { MongoClient } from "mongodb";
import { connect, type Weir } from "weir";
import { OCCUPATIONS } from "../examples/yourjourney/world/occupations.ts";
import { REGIONS } from "../examples/yourjourney/world/regions.ts";
import { copyExample } from "../packages/cli/src/copy-example.ts";
import { SERVICE_NAMES } from "../packages/weir/src/node/services.ts";
import { Deployment } from "../test/support/deployment.ts";
import { type OwnServer, ownServer } from "../test/support/own-server.ts";

const REQUESTS = Number(process.argv[2] ?? 300);
const [AT_ONCE, PARTITIONS, SETTLE_MS, IDLE_MS, READS] = [32, 24, 3_000, 30_000, 5];
/** Until the sessions have left memory, and a process is truly idle. */
const EVICTION_MS = 35_000;
const MS_PER_TICK = 10;

type Figures = Record<string, number>;

const round = (figure: number): number => Number(figure.toPrecision(3));
const pidOf = ({ dir }: OwnServer): number => JSON.parse(readFileSync(join(dir, "state.json"), "utf8")).pid;

function cpuMs(pid: number): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11, 13);
  return (Number(user) + Number(system)) * MS_PER_TICK;
}

const peakMegabytes = (pid: number): number =>
  Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;

async function cpuDuring(pids: Figures, work: () => Promise<unknown>): Promise<Figures> {
  const before = Object.values(pids).map(cpuMs);
  await work();
  return Object.fromEntries(Object.entries(pids).map(([name, pid], at) => [name, cpuMs(pid) - before[at]]));
}

/** No two are the same, so that no cache answers. */
const QUESTIONS = REGIONS.flatMap(({ cities }) => cities).flatMap((city) =>
  OCCUPATIONS.flatMap(({ titles }) =>
    titles.map((title) => `I am looking for a ${title.toLowerCase()} position in ${city}.`),
  ),
);
let asked = 0;

async function ask(weir: Weir, count: number): Promise<void> {
  const last = asked + count;
  async function customer(): Promise<void> {
    while (asked < last) {
      // A prime stride, to spread over cities as well as titles.
      const request = QUESTIONS[(asked++ * 7919) % QUESTIONS.length];
      const run = await (await weir.sessions.create({ application: "job-search" })).ask({ request, onMissing: "fail" });
      if (run.status !== "done") throw new Error(`"${request}" ended ${run.status}: ${run.error?.message}`);
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, customer));
  await sleep(SETTLE_MS);
}

/** What the log and the database hold, and the CPU time of reading the log in bulk, which no follower can beat. */
async function stored({ settings }: Deployment): Promise<Figures> {
  const log = await openKafkaLog(settings.kafka);
  const totals = { records: 0, logBytes: 0, tenantRecords: 0 };
  let began = process.cpuUsage();
  for (let pass = 0; pass <= READS; pass++) {
    // The first pass warms the code up, and counts.
    if (pass === 1) began = process.cpuUsage();
    for (let partition = 0; partition < PARTITIONS; partition++) {
      for await (const page of log.read({ partition, from: 0, to: await log.end(partition) })) {
        if (pass > 0) continue;
        totals.records += page.length;
        totals.tenantRecords += page.filter(({ session }) => session === systemSessionId(DEFAULT_TENANT)).length;
        for (const { session, body } of page) totals.logBytes += session.length + Buffer.byteLength(body);
      }
    }
  }
  const { user, system } = process.cpuUsage(began);
  await log.close();
  const client = new MongoClient(settings.mongodb.url);
  const { dataSize, objects } = await client
    .db()
    .stats()
    .finally(() => client.close());
  return { ...totals, dataSize, objects, readMicros: (user + system) / READS / totals.records };
}

async function measure(deployment: Deployment, servers: Figures): Promise<void> {
  const config = join(deployment.dir, "example/weir.yaml");
  await copyExample("yourjourney", join(deployment.dir, "example"));
  const serve = (...args: string[]) => deployment.serve([...args, "--config", config]);
  const served = {
    ...Object.fromEntries(["gateway", ...SERVICE_NAMES].map((service) => [service, serve(service)])),
    "a factory with no work": serve("agent-factory", "--no-registry", "--agents", "bench/kafka/agents.ts"),
  };
  const [url] = await Promise.all(Object.values(served).map(({ ready }) => ready));
  const pids = { ...Object.fromEntries(Object.entries(served).map(([name, { pid }]) => [name, pid])), ...servers };
  const weir = connect({ url });
  await ask(weir, REQUESTS / 2);
  const before = await stored(deployment);
  const began = performance.now();
  const busy = await cpuDuring(pids, () => ask(weir, REQUESTS));
  const seconds = (performance.now() - began) / 1000;
  const after = await stored(deployment);
  await weir.close();
  await sleep(EVICTION_MS);
  const idle = await cpuDuring(pids, () => sleep(IDLE_MS));

  const rows = Object.entries(pids).map(([name, pid]) => ({
    process: name,
    "CPU ms a request, above idle": round((busy[name] - (idle[name] / IDLE_MS) * seconds * 1000) / REQUESTS),
    "cores when idle": round(idle[name] / IDLE_MS),
    "peak MB": Math.round(peakMegabytes(pid)),
  }));
  const each = (figure: string): number => round((after[figure] - before[figure]) / REQUESTS);
  console.table(rows);
  console.log(`${REQUESTS} requests, ${AT_ONCE} at once, in ${round(seconds)} s.`);
  console.log(`A request: ${each("records")} records and ${each("logBytes")} bytes in Kafka.`);
  console.log(`Of those records, ${each("tenantRecords")} are in the one session that a tenant's writes share.`);
  console.log(`A request: ${each("objects")} documents and ${each("dataSize")} bytes in MongoDB.`);
  console.log(`Reading the log in bulk: ${round(after.readMicros)} µs of CPU a record.`);
}

const [kafka, mongodb] = await Promise.all([ownServer("kafka"), ownServer("mongodb")]);
const deployment = new Deployment({
  broker: kafka.address,
  mongodb: mongodb.address,
  partitions: PARTITIONS,
  sessionTimeoutMs: 60_000,
  env: { WEIR_EMBEDDING: "true" },
});
try {
  await measure(deployment, { Kafka: pidOf(kafka), MongoDB: pidOf(mongodb) });
} finally {
  await deployment.close().finally(() => Promise.all([kafka.remove(), mongodb.remove()]));
}
