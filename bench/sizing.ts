// What one request costs a cluster: CPU time and memory by process, and bytes stored. The request is the HR example's,
// or with `--model`, a turn of the `turn` benchmark. `WEIR_TEST_CLI` may name the `dist/cli.js` of another checkout.
// It starts a Kafka and a MongoDB of its own, so that their CPU time is this load's alone. Linux only.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { DEFAULT_TENANT, systemSessionId } from "@weir/core";
import { openKafkaLog } from "@weir/streams";
import Database from "libsql";
import { MongoClient } from "mongodb";
import { connect, type Session, type Weir } from "weir";
import { OCCUPATIONS } from "../examples/yourjourney/world/occupations.ts";
import { REGIONS } from "../examples/yourjourney/world/regions.ts";
import { SERVICE_NAMES } from "../packages/weir/src/node/services.ts";
import { CLI, Deployment } from "../test/support/deployment.ts";
import { type OwnServer, ownServer } from "../test/support/own-server.ts";
import { startServers } from "./peers/turn/servers.mjs";
import { FILL_ORDERS, INSTRUCTIONS, ORDERS, questionAbout, replyAbout, trackingAgent } from "./peers/turn/shop.mjs";
import { cpuMs, round } from "./support/cpu-time.ts";

const { values: flags, positionals } = parseArgs({ options: { model: { type: "boolean" } }, allowPositionals: true });
const REQUESTS = Number(positionals[0] ?? 200);
const [AT_ONCE, PARTITIONS, SETTLE_MS, IDLE_MS, READS] = [32, 24, 3_000, 8_000, 5];
/** The load for which replicas are counted, and how busy each may be. */
const [PEAK_PER_SECOND, UTILIZATION] = [350, 0.7];
const TURNS_PER_CONVERSATION = 5;

type Figures = Record<string, number>;

interface Workload {
  /** The path of its `weir.yaml`. */
  readonly config: string;
  prepare?(weir: Weir): Promise<void>;
  /** Gives one customer's way of making the request with a given number. */
  customer(weir: Weir): (number: number) => Promise<void>;
  close?(): void;
}

const pidOf = ({ dir }: OwnServer): number => JSON.parse(readFileSync(join(dir, "state.json"), "utf8")).pid;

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

function jobSearch(folder: string): Workload {
  execFileSync(process.execPath, [...CLI, "init", join(folder, "example"), "--example", "yourjourney"]);
  return {
    config: join(folder, "example/weir.yaml"),
    customer: (weir) => async (number) => {
      // A prime stride, to spread over cities as well as titles.
      const request = QUESTIONS[(number * 7919) % QUESTIONS.length];
      const run = await (await weir.sessions.create({ application: "job-search" })).ask({ request, onMissing: "fail" });
      if (run.status !== "done") throw new Error(`"${request}" ended ${run.status}: ${run.error?.message}`);
    },
  };
}

async function modelTurns(folder: string): Promise<Workload> {
  const { url, close } = await startServers();
  const [config, database] = [join(folder, "weir.yaml"), join(folder, "shop.sqlite")];
  new Database(database).exec(FILL_ORDERS);
  writeFileSync(config, JSON.stringify({ model: "instant", models: { instant: { baseUrl: `${url}/v1` } } }));
  return {
    config,
    async prepare(weir) {
      await weir.sources.add({ name: "shop", url: database });
      await weir.agents.register([trackingAgent(url)]);
    },
    customer(weir) {
      let [session, turns] = [undefined as Session | undefined, 0];
      return async (number) => {
        if (turns++ % TURNS_PER_CONVERSATION === 0 || !session)
          session = await weir.sessions.create({ instructions: INSTRUCTIONS });
        const order = 1 + (number % ORDERS);
        const { text, error } = await session.chat({ message: questionAbout(order), onText: () => {} });
        if (text !== replyAbout(order))
          throw new Error(`The reply about order ${order} was: ${text}`, { cause: error });
      };
    },
    close,
  };
}

let asked = 0;

async function ask(weir: Weir, workload: Workload, count: number): Promise<void> {
  const last = asked + count;
  async function keepAsking(): Promise<void> {
    const request = workload.customer(weir);
    while (asked < last) await request(asked++);
  }
  await Promise.all(Array.from({ length: AT_ONCE }, keepAsking));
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

async function measure(deployment: Deployment, workload: Workload, servers: Figures): Promise<void> {
  const serve = (...args: string[]) => deployment.serve([...args, "--config", workload.config]);
  const served = {
    ...Object.fromEntries(["gateway", ...SERVICE_NAMES].map((service) => [service, serve(service)])),
    "a factory with no work": serve("agent-factory", "--no-registry", "--agents", "bench/kafka/agents.ts"),
  };
  const [url] = await Promise.all(Object.values(served).map(({ ready }) => ready));
  const pids = { ...Object.fromEntries(Object.entries(served).map(([name, { pid }]) => [name, pid])), ...servers };
  const weir = connect({ url });
  await workload.prepare?.(weir);
  await sleep(SETTLE_MS);
  const idleBefore = await cpuDuring(pids, () => sleep(IDLE_MS));
  await ask(weir, workload, REQUESTS / 2);
  const before = await stored(deployment);
  const began = performance.now();
  const busy = await cpuDuring(pids, () => ask(weir, workload, REQUESTS));
  const seconds = (performance.now() - began) / 1000;
  const after = await stored(deployment);
  await weir.close();
  const idleAfter = await cpuDuring(pids, () => sleep(IDLE_MS));
  // Work that is left over from the start or from the load can only add to an idle figure.
  const idle = Object.fromEntries(Object.keys(pids).map((name) => [name, Math.min(idleBefore[name], idleAfter[name])]));

  const msPerRequest = (name: string): number => (busy[name] - (idle[name] / IDLE_MS) * seconds * 1000) / REQUESTS;
  const weirMs = Object.keys(served).reduce((sum, name) => sum + msPerRequest(name), 0);
  const rows = Object.entries(pids).map(([name, pid]) => ({
    process: name,
    "CPU ms a request, above idle": round(msPerRequest(name)),
    "cores when idle": round(idle[name] / IDLE_MS),
    replicas: Math.max(1, Math.ceil((PEAK_PER_SECOND * msPerRequest(name)) / 1000 / UTILIZATION)),
    "peak MB": Math.round(peakMegabytes(pid)),
  }));
  const each = (figure: string): number => round((after[figure] - before[figure]) / REQUESTS);
  console.table(rows);
  console.log(`${REQUESTS} requests, ${AT_ONCE} at once, in ${round(seconds)} s.`);
  console.log(`A request: ${round(weirMs)} ms of CPU in all of Weir's processes.`);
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
let workload: Workload | undefined;
try {
  workload = flags.model ? await modelTurns(deployment.dir) : jobSearch(deployment.dir);
  await measure(deployment, workload, { Kafka: pidOf(kafka), MongoDB: pidOf(mongodb) });
} finally {
  workload?.close?.();
  await deployment.close().finally(() => Promise.all([kafka.remove(), mongodb.remove()]));
}
