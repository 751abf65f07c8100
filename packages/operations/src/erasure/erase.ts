import { setImmediate as nextTurn } from "node:timers/promises";
import {
  decodeRecord,
  type Environment,
  indexEntriesOf,
  keptCollection,
  keptPrefix,
  type LiveSession,
  requestIndexPrefix,
  sessionIndex,
  userDigest,
  userIndexPrefix,
} from "@weir/agent";
import { isShortLived, type SessionState, sessionNotFound, systemSessionId, WeirError } from "@weir/core";
import { dataErase, planErase, type ReplyOf, type sessionErase, usageErase } from "@weir/messages";
import { documentsOf } from "@weir/store";
import { type OperationContext, submit, withSession } from "../operation-context.ts";
import { RunLedger } from "../runs/run-ledger.ts";
import { activeSessions, listedSessions, recordsOf } from "../stored-sessions.ts";
import { erasures, purge, seal } from "./purge.ts";

const DAY_MS = 24 * 60 * 60_000;
const SESSIONS_AT_ONCE = 32;
/** How long to wait for cancelled work to report its spend before its session is erased. */
const SETTLE_MS = 3_000;
const SETTLE_POLL_MS = 10;

type Erased = ReplyOf<typeof sessionErase>;

export async function eraseSession(
  context: OperationContext,
  tenant: string,
  id: string,
  beforeSeal?: Target["beforeSeal"],
): Promise<Erased> {
  const mend = "It orders the writes to the registries, and holds no user's messages.";
  if (id === systemSessionId(tenant)) throw new WeirError("forbidden", `The system session cannot be erased. ${mend}`);
  const isUnderWay = (await erasures(context.runtime.env.store).get(id))?.value.tenant === tenant;
  const erased = await eraseAll(context, [{ id, tenant, beforeSeal }]);
  if (erased.sessions === 0 && !isUnderWay) throw sessionNotFound(id);
  return { ...erased, sessions: 1 };
}

/**
 * Erases a user: their keys, their sessions and the forks of those, the sessions in which Weir answered their requests,
 * and what agents and services have stored about them.
 */
export async function eraseUser(context: OperationContext, tenant: string, user: string): Promise<Erased> {
  const { env } = context.runtime;
  // Revoke the keys first, so that the user starts nothing new meanwhile.
  await context.eraseKeys(tenant, user);
  const sessions = new Set<string>();
  for (const id of await activeSessions(env)) {
    for await (const record of recordsOf(env, id)) {
      if (record.kind === "create" && record.settings.user === user) sessions.add(id);
      break;
    }
  }
  for (const prefix of [userIndexPrefix(tenant, user), requestIndexPrefix(tenant)]) {
    for await (const { value } of documentsOf(sessionIndex(env.store), { prefix }))
      if (value.user === user) sessions.add(value.id);
  }
  if (!context.archived) for await (const id of lookupsOf(env, user)) sessions.add(id);
  const erased = await eraseAll(
    context,
    [...sessions].map((id) => ({ id, tenant })),
  );
  // Delete stored values after the sessions, when none of the user's agents can write more.
  await keptCollection(env.store).deletePrefix(keptPrefix(tenant, { user }));
  const missed = await eraseInServices(context, tenant, user);
  context.scrub();
  return missed.length > 0 ? { ...erased, missed } : erased;
}

/**
 * Asks the services to erase what they hold about a user, and returns the names of those that are not running. Caches
 * are cleared whole, since another user's result may be about this user.
 */
async function eraseInServices(
  { runtime, request }: OperationContext,
  tenant: string,
  user: string,
): Promise<string[]> {
  const live = await runtime.presence.liveAgents();
  const missed: string[] = [];
  if (live.has(usageErase.tag)) await request(usageErase, { userSha256: userDigest(user) }, { tenant });
  else missed.push("optimizer");
  if (live.has(dataErase.tag)) await request(dataErase, {}, { tenant });
  else missed.push("data-planner");
  return missed;
}

/**
 * Scans the log for the user's short-lived sessions. They are on no list, and one that was in memory when its process
 * ended was never deleted.
 */
async function* lookupsOf({ log }: Environment, user: string): AsyncGenerator<string> {
  for (let partition = 0; partition < log.partitions; partition++) {
    for await (const page of log.read({ partition, from: 0, to: await log.end(partition) })) {
      for (const { session, body } of page.filter((entry) => isShortLived(entry.session))) {
        const record = decodeRecord(body);
        if (typeof record !== "string" && record.kind === "create" && record.settings.user === user) yield session;
      }
      await nextTurn();
    }
  }
}

export interface Expiry {
  /** The tenant whose sessions to expire. All tenants by default. */
  readonly tenant?: string;
  readonly days: number;
  readonly dryRun?: boolean;
  readonly signal?: AbortSignal;
}

/** Erases sessions past their retention. One that waits for a person or a timer has open work, and is kept. */
export async function expireSessions(
  context: OperationContext,
  { tenant, days, dryRun, signal }: Expiry,
): Promise<Erased> {
  const { env } = context.runtime;
  const before = env.clock.now() - days * DAY_MS;
  await context.runtime.listSessions();
  async function* expired(): AsyncGenerator<Target> {
    for await (const listed of listedSessions(env, { tenant, before })) {
      if (signal?.aborted) return;
      if (listed.id === systemSessionId(listed.tenant)) continue;
      const { activeAt, state } = await RunLedger.of(env, listed.id);
      if (state.settings && activeAt < before && !isBusy(state)) yield { ...listed, unlessPast: state.seq };
    }
  }
  if (!dryRun) return eraseAll(context, expired());
  let sessions = 0;
  for await (const _ of expired()) sessions++;
  return { sessions, deleted: false };
}

interface Target {
  readonly id: string;
  readonly tenant: string;
  /** Skip the erasure if the session has a message after this `seq` by then. */
  readonly unlessPast?: number;
  /** Called once the session's work has stopped, while its records can still be read. */
  beforeSeal?(session: LiveSession): Promise<void>;
}

const isBusy = ({ firings, outbox }: SessionState): boolean => firings.size + outbox.size > 0;

async function eraseAll(context: OperationContext, targets: Iterable<Target> | AsyncIterable<Target>): Promise<Erased> {
  let sessions = 0;
  const waiting: Target[] = [];
  const eraseWaiting = async (): Promise<void> => {
    const erased = await Promise.all(waiting.splice(0).map((session) => eraseOne(context, session)));
    sessions += erased.filter(Boolean).length;
    if (!context.archived) await purgeNow(context);
  };
  for await (const session of targets) if (waiting.push(session) === SESSIONS_AT_ONCE) await eraseWaiting();
  await eraseWaiting();
  return { sessions, deleted: !context.archived };
}

/** Also finishes any erasure that a crash cut short. */
async function purgeNow(context: OperationContext): Promise<void> {
  const pending = await erasures(context.runtime.env.store).list();
  await Promise.all(pending.map(({ id, value }) => seal(context, id, value)));
  await purge(context, new Map(pending.map(({ id, value }) => [id, value])));
}

/** Erases one session, and returns whether the tenant had it. */
function eraseOne(
  context: OperationContext,
  { id, tenant, unlessPast = Number.POSITIVE_INFINITY, beforeSeal }: Target,
): Promise<boolean> {
  const { env } = context.runtime;
  return withSession(context.runtime, id, async (session) => {
    const { state } = session;
    if (state.settings?.tenant !== tenant || state.seq > unlessPast) return false;
    // Include the index of failed runs among the entries to delete, since a run may still fail.
    const listedAs = indexEntriesOf({ ...state, failedAt: 1 }).map(([key]) => key);
    await cancelOpenWork(context, session);
    const { planned } = await RunLedger.of(env, id);
    if (planned.size > 0) await context.instruct(session, planErase.tag, { runs: [...planned] });
    await beforeSeal?.(session);
    await erasures(env.store).put(id, { tenant, listedAs });
    await seal(context, id, { tenant, listedAs });
    return true;
  });
}

async function cancelOpenWork({ runtime }: OperationContext, session: LiveSession): Promise<void> {
  const { clock, unique } = runtime.env;
  if (!isBusy(session.state)) return;
  await submit(runtime, session, { kind: "cancel", at: clock.now(), id: unique() });
  for (let waitedMs = 0; isBusy(session.state) && waitedMs < SETTLE_MS; waitedMs += SETTLE_POLL_MS)
    await new Promise<void>((resolve) => clock.after(SETTLE_POLL_MS, resolve));
}
