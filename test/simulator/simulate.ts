import { messageOf } from "@weir/core";
import { LISTENERS } from "./agents.ts";
import { ASSISTANT } from "./assistant.ts";
import { CHECKS } from "./checks.ts";
import { Cluster } from "./cluster.ts";
import type { CrashPoint } from "./fake-broker.ts";
import { injectFaults, repeatFaults } from "./faults.ts";
import { replay } from "./replays.ts";
import { SCENARIOS } from "./scenarios.ts";
import { Users } from "./users.ts";
import { World } from "./world.ts";

/** Longer than a late copy, a user's slowest answer, and an agent's longest sleep. */
const QUIET_MS = 50_000;
const MAX_HEALING_MS = 600_000;

export interface Outcome {
  readonly failures: { readonly check: string; readonly detail: string }[];
  readonly appends: number;
  readonly cluster: Cluster;
}

/** One history: faults for a time, then calm until nothing more happens, then every check. A crash point is the only fault. */
export async function simulate(seed: number, scenarioName: string, crashPoint?: CrashPoint): Promise<Outcome> {
  const world = new World(seed);
  const { random } = world;
  const scenario = SCENARIOS[scenarioName](random);
  const budgets = scenario.tenantUsd ? { tenant: { costUsd: scenario.tenantUsd, per: "day" as const } } : undefined;
  const cluster = new Cluster(world, scenario.hasAssistant ? ASSISTANT : LISTENERS, budgets, crashPoint);
  const stormMs = scenario.storm?.toMs ?? random.pick([5_000, 15_000, 60_000]);
  const users = new Users(cluster, scenario, stormMs / 2);
  if (scenario.storm) repeatFaults(cluster, scenario.storm);
  else if (!crashPoint) injectFaults(cluster, stormMs);

  const failures: Outcome["failures"] = [];
  const crashed = (error: unknown) =>
    void failures.push({ check: "nothing throws", detail: `${(error as Error).stack}` });
  process.on("unhandledRejection", crashed);
  await runUntilQuiet(cluster, users, stormMs).catch(crashed);
  process.off("unhandledRejection", crashed);

  for (const conversation of users.conversations) {
    const evidence = { ...conversation, ...replay(cluster, conversation.id), cluster, users };
    for (const [check, verify] of Object.entries(CHECKS)) {
      try {
        await verify(evidence);
      } catch (error) {
        failures.push({ check, detail: `${conversation.id}: ${messageOf(error)}` });
      }
    }
  }
  return { failures, appends: cluster.broker.appends, cluster };
}

async function runUntilQuiet({ world, broker }: Cluster, users: Users, stormMs: number): Promise<void> {
  const stored = () => broker.entries.reduce((count, entries) => count + entries.length, 0);
  await world.advance(stormMs);
  const deadline = world.now + MAX_HEALING_MS;
  let [before, changedAt] = [stored(), world.now];
  while (world.now < deadline && (users.unfinished > 0 || world.now - changedAt < QUIET_MS)) {
    if (!(await world.advance(1_000))) throw new Error("Events follow each other without end.");
    if (stored() !== before) [before, changedAt] = [stored(), world.now];
  }
}
