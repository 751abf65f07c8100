import { archiveWatermarks, checkpoints } from "@weir/agent";
import { saveSnapshot } from "../../packages/agent/src/runtime/snapshots.ts";
import type { Cluster, Node } from "./cluster.ts";
import { PARTITIONS } from "./fake-broker.ts";
import { CALM } from "./world.ts";

const anyNode = ({ world, living }: Cluster): Node | undefined => world.random.pick(living);

function pause(cluster: Cluster, node: Node | undefined, ms: number): void {
  if (!node || node.process.pausedUntil > cluster.world.now) return;
  node.process.pausedUntil = cluster.world.now + ms;
  cluster.broker.groups.notePause(node.process, ms);
}

const FAULTS = {
  kill: (cluster) => anyNode(cluster)?.process.kill(),
  killRole({ world, living }) {
    const role = world.random.pick(living)?.role;
    for (const node of living) if (node.role === role) node.process.kill();
  },
  async terminate(cluster) {
    const node = anyNode(cluster);
    const stop = node?.stop;
    if (!stop) return;
    node.stop = undefined;
    await stop();
    node.process.kill();
  },
  zombie: (cluster) => pause(cluster, anyNode(cluster), cluster.world.random.pick([500, 4_000, 12_000])),
  rebalance: ({ broker }) => broker.groups.rebalanceOne(),
  twoOwners: ({ broker, world }) => broker.groups.deceiveOne(world.random.between(500, 10_000)),
  brokenFollower: ({ broker }) => broker.breakOneFollower(),
  archiverLag(cluster) {
    for (const node of cluster.living) if (node.role === "archiver") pause(cluster, node, 15_000);
  },
  /** The hardest retention that an operator may set: all that is archived and checkpointed goes at once. */
  async retention({ broker, store, world }) {
    const partition = world.random.between(0, PARTITIONS - 1);
    const watermark = await archiveWatermarks(store.direct).get(`${partition}`);
    const checkpoint = await checkpoints(store.direct).get(`${partition}`);
    const start = Math.min(watermark?.value ?? 0, checkpoint?.value.offset ?? 0);
    broker.starts[partition] = Math.max(broker.starts[partition], start);
  },
  /** These sessions are too short for the supervisor to snapshot, so it is done for it, at any moment. */
  async snapshot(cluster) {
    const node = anyNode(cluster);
    const sessions = [...(node?.runtime?.host.partitions.values() ?? [])].flatMap(({ sessions }) => [
      ...sessions.values(),
    ]);
    for (const session of sessions) if (node && !session.loading) await saveSnapshot(node.env, session).catch(() => {});
  },
} satisfies Record<string, (cluster: Cluster) => unknown>;

/** A few kinds of fault, each striking often within a span of time. */
export interface Storm {
  readonly faults: readonly (keyof typeof FAULTS)[];
  /** They hold until `toMs`. */
  readonly rates?: Partial<typeof CALM>;
  readonly fromMs: number;
  readonly toMs: number;
}

const STRIKES = 20;

export function repeatFaults(cluster: Cluster, { faults, rates, fromMs, toMs }: Storm): void {
  const { world } = cluster;
  world.rates = { ...CALM, ...rates };
  world.schedule(toMs, () => {
    world.rates = CALM;
  });
  for (const name of faults) {
    for (let left = STRIKES; left > 0; left--)
      world.schedule(world.random.between(fromMs, toMs), () => FAULTS[name](cluster));
  }
}

/** Each seed has its own mix, some faults being absent, since one fault can hide another. Then the world heals. */
export function injectFaults(cluster: Cluster, durationMs: number): void {
  const { world } = cluster;
  const { random } = world;
  const rate = (high: number) => random.pick([0, high / 4, high]);
  world.rates = {
    crash: rate(0.03),
    refusal: rate(0.1),
    lostAck: rate(0.1),
    copy: rate(0.2),
    lostWakeUp: rate(1),
    storeFault: rate(0.08),
    slowness: rate(0.04),
  };
  for (const fault of Object.values(FAULTS)) {
    for (let left = random.pick([0, 2, 7]); left > 0; left--)
      world.schedule(random.between(0, durationMs), () => fault(cluster));
  }
  world.schedule(durationMs, () => {
    world.rates = CALM;
  });
}
