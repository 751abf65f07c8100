// The 10-step plan on Kafka beside Restate, with the services in one process and with each in its own.
// It needs WEIR_TEST_KAFKA_BROKERS and WEIR_TEST_MONGODB_URL: eval "$(node scripts/servers.mjs start kafka mongodb)"
// With --beside FOLDER it measures only the peak rate, beside another built checkout's: apart, or with --together in one process.
import { join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { connect } from "weir";
import { Deployment } from "../test/support/deployment.ts";
import { type Contender, installPeers, interleave, startContender } from "./support/contenders.ts";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const SERVICES = ["agent-registry", "optimizer", "coordinator", "archiver"];
const [STEPS, ROUND_MS] = [10, 4_000];
/** About 11 ms apart. The first ones warm up the gateway, and are not counted. */
const TICKS = { warmUp: 500, counted: 3_000 };

const { WEIR_TEST_KAFKA_BROKERS: broker, WEIR_TEST_MONGODB_URL: mongodb } = process.env;
if (!broker || !mongodb) throw new Error("Set WEIR_TEST_KAFKA_BROKERS and WEIR_TEST_MONGODB_URL.");

/** The milliseconds from `emit` in one process to an SSE reader of a gateway in another, in order. */
async function chunkDelays(url: string, ticks: number): Promise<number[]> {
  const weir = connect({ url });
  const session = await weir.sessions.create({ agents: ["clock"] });
  const delays: number[] = [];
  const reading = (async () => {
    for await (const { kind, value } of session.read({ include: ["times"], chunks: true })) {
      if (kind !== "chunk") return;
      delays.push(performance.timeOrigin + performance.now() - Number(value));
    }
  })();
  await session.post({ value: ticks, tags: ["tick"] });
  await reading.finally(() => weir.close());
  return delays.sort((a, b) => a - b);
}

/** Gives Weir's peak, in runs a second. */
async function compare(title: string, weir: Contender, peer: Contender): Promise<number> {
  const rates = (inFlight: number) =>
    interleave([weir, peer], { kind: "repeat", workload: "chain", inFlight, ms: ROUND_MS });
  const [busy = 0, peerBusy = 0] = (await rates(64)).values();
  const [alone = 0, peerAlone = 0] = (await rates(1)).values();
  console.log(title);
  const ratio = (busy / peerBusy).toFixed(2);
  console.log(`  64 in flight: ${(busy * STEPS).toFixed()} steps/s, ${ratio} times ${peer.name}'s`);
  console.log(`  one at a time: ${(1000 / alone).toFixed(1)} ms a run, ${peer.name} ${(1000 / peerAlone).toFixed(1)}`);
  return busy;
}

/** Runs `use` on a new deployment, of this checkout or of another built one, with a client that hosts the steps. */
async function onKafka(
  { apart, checkout }: { apart: boolean; checkout?: string },
  use: (weir: Contender, deployment: Deployment) => Promise<void>,
): Promise<void> {
  const cli = [join(checkout ?? ROOT, "dist/cli.js")];
  const deployment = new Deployment({ broker, mongodb, partitions: 24, cli });
  try {
    await Promise.all((apart ? SERVICES : []).map((service) => deployment.serve([service]).ready));
    const settings = { ...deployment.settings, services: apart ? [] : "all" };
    const within = checkout && `${relative(join(ROOT, "bench/peers"), join(checkout, "bench/peers"))}/`;
    const weir = startContender("Weir", { settings }, within);
    await use({ ...weir, name: checkout ?? weir.name }, deployment).finally(weir.close);
  } finally {
    await deployment.close();
  }
}

function measureAll(apart: boolean, restate: Contender): Promise<void> {
  return onKafka({ apart }, async (weir, deployment) => {
    const peak = await compare(apart ? "Each service in its own process" : "Services in one process", weir, restate);
    const url = await deployment.serve(["gateway"]).ready;
    const load = weir.series({ kind: "steady", runsPerSecond: peak / 2, ms: 14 * (TICKS.warmUp + TICKS.counted) });
    await chunkDelays(url, TICKS.warmUp);
    const delays = await chunkDelays(url, TICKS.counted);
    await load;
    const [median, tail] = [0.5, 0.99].map((share) => delays[Math.floor(share * delays.length)]?.toFixed(1));
    console.log(`  a chunk to an SSE reader, at half of that load: ${median} ms, and ${tail} at the 99th percentile`);
  });
}

function measureBeside(checkout: string, apart: boolean, restate: Contender): Promise<void> {
  return onKafka({ apart }, (weir) =>
    onKafka({ apart, checkout }, async (other) => {
      const task = { kind: "repeat", workload: "chain", inFlight: 64, ms: ROUND_MS } as const;
      const rates = await interleave([weir, other, restate], task);
      for (const [name, rate] of rates)
        console.log(
          `${name}: ${(rate * STEPS).toFixed()} steps/s, ${(rate / rates.get(restate.name)).toFixed(2)} times Restate's`,
        );
    }),
  );
}

const { values } = parseArgs({ options: { beside: { type: "string" }, together: { type: "boolean" } } });
installPeers();
const restate = startContender("Restate");
try {
  if (values.beside) await measureBeside(resolve(values.beside), !values.together, restate);
  else for (const apart of [false, true]) await measureAll(apart, restate);
} finally {
  await restate.close();
}
