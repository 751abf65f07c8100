import { archiveWatermarks } from "@weir/agent";
import { partitionOf } from "@weir/core";
import type { OperationContext } from "../operation-context.ts";
import { type RunningJob, repeatJob } from "../repeat-job.ts";
import { expireSessions } from "./erase.ts";
import { type Erasure, erasures, purge, seal } from "./purge.ts";

const PURGE_EVERY_MS = 2_000;
const ERASURES_PER_ROUND = 200;
/** The delay before the first expiry pass, so that a short CLI command exits without starting one. */
const FIRST_EXPIRY_MS = 10_000;
const EXPIRE_EVERY_MS = 60 * 60_000;

/** Erases the sessions that are past their retention. Replicas may repeat each other. */
export function startRetention(context: OperationContext, days: number): RunningJob {
  const { env } = context.runtime;
  return repeatJob(env, {
    name: "Retention",
    firstAfterMs: FIRST_EXPIRY_MS,
    everyMs: EXPIRE_EVERY_MS,
    async run(signal) {
      const { sessions } = await expireSessions(context, { days, signal });
      if (sessions > 0) env.logger.info("Sessions past their retention were erased.", { sessions });
    },
  });
}

/** Deletes erased sessions, once the archive holds all of their records. Replicas may repeat each other. */
export function startArchivePurge(context: OperationContext): RunningJob {
  const { log, store } = context.runtime.env;
  // By session: the offset that the archiver must pass before the purge. It is read one round after the session is
  // sealed, to cover late writes.
  let lastEnds = new Map<string, number | "sealed">();

  async function run(): Promise<void> {
    const ends = new Map<string, number | "sealed">();
    const due = new Map<string, Erasure>();
    const advance = async (id: string, erasure: Erasure): Promise<void> => {
      const partition = partitionOf(id, log.partitions);
      const known = lastEnds.get(id);
      if (known === undefined) await seal(context, id, erasure);
      const end = known === undefined ? "sealed" : known === "sealed" ? await log.end(partition) : known;
      ends.set(id, end);
      if (end !== "sealed" && end <= ((await archiveWatermarks(store).get(String(partition)))?.value ?? 0))
        due.set(id, erasure);
    };
    const pending = await erasures(store).list({ limit: ERASURES_PER_ROUND });
    await Promise.all(pending.map(({ id, value }) => advance(id, value)));
    lastEnds = ends;
    await purge(context, due);
  }

  return repeatJob(context.runtime.env, { name: "Deleting erased sessions", everyMs: PURGE_EVERY_MS, run });
}
