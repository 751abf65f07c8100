// The 10-step plan on Kafka beside Restate, with the services in one process and with each in its own.
// It needs WEIR_TEST_KAFKA_BROKERS and WEIR_TEST_MONGODB_URL: eval "$(node scripts/servers.mjs start kafka mongodb)"
import { connect } from "weir";
import { Deployment } from "../test/support/deployment.ts";
import { type Contender, installPeers, interleave, startContender } from "./support/contenders.ts";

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

installPeers();
const restate = startContender("Restate");
try {
  for (const apart of [false, true]) {
    const deployment = new Deployment({ broker, mongodb, partitions: 24 });
    try {
      for (const service of apart ? SERVICES : []) await deployment.serve([service]).ready;
      const weir = startContender("Weir", { settings: { ...deployment.settings, services: apart ? [] : "all" } });
      const peak = await compare(apart ? "Each service in its own process" : "Services in one process", weir, restate);
      const url = await deployment.serve(["gateway"]).ready;
      const load = weir.series({ kind: "steady", runsPerSecond: peak / 2, ms: 14 * (TICKS.warmUp + TICKS.counted) });
      await chunkDelays(url, TICKS.warmUp);
      const delays = await chunkDelays(url, TICKS.counted);
      await load.finally(weir.close);
      const [median, tail] = [0.5, 0.99].map((share) => delays[Math.floor(share * delays.length)]?.toFixed(1));
      console.log(`  a chunk to an SSE reader, at half of that load: ${median} ms, and ${tail} at the 99th percentile`);
    } finally {
      await deployment.close();
    }
  }
} finally {
  await restate.close();
}
