import {
  agentHours,
  agentHoursOf,
  DATA_FORMAT,
  type Environment,
  encodeRecord,
  type IndexEntry,
  indexEntriesOf,
  sessionIndex,
  setDataFormat,
  userPoolOwner,
} from "@weir/agent";
import { invariant, ledgerSessionId, partitionOf } from "@weir/core";
import { RunLedger } from "./runs/run-ledger.ts";
import { listedSessions } from "./stored-sessions.ts";

interface Migration {
  /** The format that it produces. */
  readonly version: number;
  readonly does: string;
  /**
   * Runs the migration. It must be safe to interrupt and rerun, to run in two processes at once, and to run beside
   * services of the previous version.
   */
  run(env: Environment): Promise<void>;
}

/** The migrations, oldest first. Records are never rewritten, since the fold still reads old ones. */
const MIGRATIONS: readonly Migration[] = [
  {
    // It rebuilds every index of sessions, so it also adds the index of failed runs that came with format 2.
    version: 3,
    does: "listing sessions by hour, person and agent for the audit, and keying users' budgets by a hash",
    run: (env) => reindexSessions(env).then(() => rekeyUserPools(env)),
  },
];

const ENTRIES_PER_WRITE = 1_000;

async function reindexSessions(env: Environment): Promise<void> {
  const entries: { id: string; value: IndexEntry }[] = [];
  const hours = new Map<string, number>();
  for await (const { id } of listedSessions(env)) {
    const { state } = await RunLedger.of(env, id);
    for (const [key, value] of indexEntriesOf(state)) entries.push({ id: key, value });
    for (const hour of agentHoursOf(state)) hours.set(hour.id, hour.value);
    if (entries.length >= ENTRIES_PER_WRITE) await sessionIndex(env.store).putMany(entries.splice(0));
  }
  await sessionIndex(env.store).putMany(entries);
  await agentHours(env.store).putMany([...hours].map(([id, value]) => ({ id, value })));
}

/** Carries what each user has spent in the current periods over to a pool whose key does not name them. */
async function rekeyUserPools(env: Environment): Promise<void> {
  const { log, clock } = env;
  const ledgers = new Set<string>();
  for await (const { tenant } of listedSessions(env)) ledgers.add(ledgerSessionId(tenant));
  for (const session of ledgers) {
    for (const [old, { used: spend, until }] of (await RunLedger.of(env, session)).state.pools) {
      const [, user, period] = /^user\/(?!sha256:)(.+)(\/[a-z]*\/[\d-]+)$/s.exec(old) ?? [];
      if (user === undefined || until < clock.now()) continue;
      // The key is also the record's id, so the fold drops a repeat.
      const key = userPoolOwner(user) + period;
      const pools = [{ key, limit: {}, until }];
      const body = encodeRecord({ kind: "release", at: clock.now(), id: key, pools, spend, drawn: false });
      await log.append({ partition: partitionOf(session, log.partitions), session, body });
    }
  }
  await log.flushed();
}

/** Brings stored data up to this version's format, one step at a time. */
export async function migrate(env: Environment, from: number): Promise<void> {
  invariant(MIGRATIONS.at(-1)?.version === DATA_FORMAT, `a migration leads to format ${DATA_FORMAT}`);
  for (const { version, does, run } of MIGRATIONS.filter((migration) => migration.version > from)) {
    env.logger.info(`Upgrading the data to format ${version}: ${does}.`);
    await run(env);
    await setDataFormat(env.store, { version });
  }
}
