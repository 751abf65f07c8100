// Weir on Kafka: speed beside a bare kafkajs loop, what more factories add, and how long a takeover takes.
// It needs WEIR_TEST_KAFKA_BROKERS and WEIR_TEST_MONGODB_URL: eval "$(node scripts/servers.mjs start kafka mongodb)"
import { setTimeout as sleep } from "node:timers/promises";
import { createWeir, type Json, type Session, type Weir } from "weir";
import { Deployment } from "../test/support/deployment.ts";
import { bareLoop } from "./kafka/bare-loop.ts";

const [PARTITIONS, SESSIONS, HOPS, SESSION_TIMEOUT_MS] = [24, 240, 200, 6_000];
const STORED_SESSIONS = 100_000;
const TASKS_PER_SESSION_AND_FACTORY = 3;
const PAYLOAD = "x".repeat(200);
const FACTORY = ["agent-factory", "--agents", "bench/kafka/agents.ts"];

const { WEIR_TEST_KAFKA_BROKERS: broker, WEIR_TEST_MONGODB_URL: mongodb } = process.env;
if (!broker || !mongodb) throw new Error("Set WEIR_TEST_KAFKA_BROKERS and WEIR_TEST_MONGODB_URL.");

const show = (figure: number, digits = 0): string => figure.toLocaleString("en-US", { maximumFractionDigits: digits });

async function seconds(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** Posts a value some times, and waits until each has led to a `done`. */
async function finish(session: Session, tag: string, value: Json, times = 1): Promise<void> {
  const posts = await Promise.all(Array.from({ length: times }, () => session.post({ value, tags: [tag] })));
  let left = times;
  for await (const _ of session.read({ include: ["done"], after: posts[0]?.seq })) if (--left === 0) return;
}

async function reportSpeed(name: string, rally: (chains: number, hops: number) => Promise<unknown>): Promise<void> {
  await rally(SESSIONS, HOPS / 2);
  const busy = await seconds(() => rally(SESSIONS, HOPS));
  const alone = await seconds(() => rally(1, HOPS));
  console.log(
    `${name}: ${show((SESSIONS * HOPS) / busy)} steps a second in ${SESSIONS} chains, ${show((1000 * alone) / HOPS, 2)} ms a hop in one`,
  );
}

const deployment = new Deployment({ broker, mongodb, partitions: PARTITIONS, sessionTimeoutMs: SESSION_TIMEOUT_MS });
try {
  const bare = await bareLoop(broker, `${deployment.name}.bare`, PARTITIONS, PAYLOAD);
  await reportSpeed("Bare kafkajs", bare.rally).finally(bare.close);

  await deployment.serve(["agent-registry", "coordinator", "archiver"]).ready;
  await deployment.serve(FACTORY).ready;
  const weir = await createWeir(deployment.settings);
  try {
    const agents = ["pinger", "ponger", "waiter"];
    await measure(weir, await Promise.all(Array.from({ length: SESSIONS }, () => weir.sessions.create({ agents }))));
  } finally {
    await weir.close();
  }
} finally {
  await deployment.close();
}

async function measure(weir: Weir, sessions: readonly Session[]): Promise<void> {
  const everyone = (times: number) =>
    seconds(() => Promise.all(sessions.map((session) => finish(session, "task", null, times))));
  async function rateOf(factories: number): Promise<number> {
    await everyone(1);
    const times = factories * TASKS_PER_SESSION_AND_FACTORY;
    return (SESSIONS * times) / (await everyone(times));
  }

  await reportSpeed("Weir", (chains, hopsLeft) =>
    Promise.all(sessions.slice(0, chains).map((session) => finish(session, "ping", { hopsLeft, payload: PAYLOAD }))),
  );

  const one = await rateOf(1);
  const more = [1, 2, 3].map(() => deployment.serve(FACTORY));
  await Promise.all(more.map(({ ready }) => ready));
  const four = await rateOf(4);
  console.log(
    `Agents that wait 100 ms: ${show(one)} steps a second on 1 factory, ${show(four)} on 4: ${show(four / one, 2)} times`,
  );

  let left = STORED_SESSIONS;
  await Promise.all(
    sessions.map(async () => {
      while (left-- > 0) await weir.sessions.create();
    }),
  );
  // Long enough for the checkpoints and the archive to catch up.
  await sleep(10_000);
  console.log(`With ${show(STORED_SESSIONS)} more sessions stored:`);

  // A session on each partition, so the last answer comes when the victim's share has been taken over.
  const probes = [...new Map(sessions.map((session) => [session.id.split("-")[0], session])).values()];
  for (const [victim, signal] of [
    [more[0], "SIGKILL"],
    [more[1], "SIGTERM"],
  ] as const) {
    const took = await seconds(async () => {
      victim?.signal(signal);
      await sleep(20);
      await Promise.all(probes.map((session) => finish(session, "ping", { hopsLeft: 1, payload: PAYLOAD })));
    });
    console.log(
      `After ${signal}, every partition answers again in ${show(took, 2)} s (session timeout ${SESSION_TIMEOUT_MS / 1000} s)`,
    );
  }
}
