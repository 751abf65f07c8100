import { archiveWatermarks, type Environment, type Runtime, SET_ASIDE_COLLECTION } from "@weir/agent";
import { isRunnable } from "@weir/core";
import type { GaugeSamples, Metrics } from "./metrics.ts";

const MAX_SET_ASIDE_COUNTED = 100;

export interface GaugeSources {
  readonly runtime: Runtime;
  /** Whether this process is in the coordinator's group, which reports the gauges for the whole deployment. */
  readonly supervises: boolean;
  /** Whether an archiver should be copying the log. */
  readonly archived: boolean;
  healthy(): boolean;
}

const only = (value: number): GaugeSamples => [[{}, value]];

/** Registers the gauges that are read from the process at each scrape, and so cost nothing between scrapes. */
export function addGauges(metrics: Metrics, { runtime, supervises, archived, healthy }: GaugeSources): void {
  const load = (part: "waiting" | "running") => (): GaugeSamples =>
    [...runtime.factory.load()].map(([agent, counts]) => [{ agent }, counts[part]]);
  metrics.gauge("healthy", "1 while /healthz answers 200.", [], () => only(Number(healthy())));
  metrics.gauge("firings_backlog", "Firings that wait for one of this replica's workers.", ["agent"], load("waiting"));
  metrics.gauge("firings_running", "Firings that this replica's workers hold.", ["agent"], load("running"));
  if (!supervises) return;
  metrics.gauge(
    "oldest_firing_age_seconds",
    "Of the open firings that have recorded no step, and wait for no person.",
    [],
    () => only(oldestFiringMs(runtime) / 1000),
  );
  metrics.gauge(
    "set_aside_records",
    `Records that could not be decoded, up to ${MAX_SET_ASIDE_COUNTED}.`,
    [],
    async () =>
      only((await runtime.env.store.collection(SET_ASIDE_COLLECTION).list({ limit: MAX_SET_ASIDE_COUNTED })).length),
  );
  if (archived)
    metrics.gauge("archive_lag_records", "Records that are only in Kafka.", ["partition"], () =>
      archiveLag(runtime.env),
    );
}

function oldestFiringMs({ host, env }: Runtime): number {
  const now = env.clock.now();
  let oldest = now;
  for (const { owned, sessions } of host.partitions.values()) {
    for (const { state } of owned ? sessions.values() : []) {
      for (const firing of state.firings.values())
        if (firing.stepCount === 0 && isRunnable(state, firing)) oldest = Math.min(oldest, firing.openedAt);
    }
  }
  return now - oldest;
}

async function archiveLag({ log, store }: Environment): Promise<GaugeSamples> {
  const watermarks = new Map((await archiveWatermarks(store).list()).map(({ id, value }) => [id, value]));
  const ends = await Promise.all(Array.from({ length: log.partitions }, (_, partition) => log.end(partition)));
  return ends.map((end, index) => [{ partition: String(index) }, end - (watermarks.get(String(index)) ?? 0)]);
}
