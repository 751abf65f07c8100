import {
  archivePages,
  archiveWatermarks,
  checkpoints,
  decodeRecord,
  type Environment,
  encodeRecord,
  NO_CHECKPOINT,
  readHistory,
  textOf,
} from "@weir/agent";
import { emptySession, fold, type SessionState } from "@weir/core";
import type { Entry } from "@weir/streams";
import { restoreRecordFor, SessionLists } from "./session-lists.ts";
import { isKeptOn } from "./stored-sessions.ts";

/** A partition from which retention has deleted records that the archiver or the coordinator had not read yet. */
export interface Truncation {
  readonly partition: number;
  /** The first offset that the log still has. */
  readonly start: number;
  /** How many offsets were deleted before they were archived. At 0, nothing is lost. */
  readonly lost: number;
}

export async function findTruncations({ log, store }: Environment): Promise<Truncation[]> {
  const found: Truncation[] = [];
  for (let partition = 0; partition < log.partitions; partition++) {
    const start = (await log.start?.(partition)) ?? 0;
    const archived = (await archiveWatermarks(store).get(String(partition)))?.value ?? 0;
    const recovered = (await checkpoints(store).get(String(partition)))?.value.offset ?? 0;
    if (Math.min(archived, recovered) < start) found.push({ partition, start, lost: Math.max(0, start - archived) });
  }
  return found;
}

/**
 * Makes a truncated partition readable again. Its open work is rebuilt from the remaining records. Where records were
 * lost, `once` actions wait for a person, since they may have happened. The watermark moves last, so an interrupted
 * repair can be run again.
 */
export async function repairPartition(env: Environment, { partition, start, lost }: Truncation): Promise<void> {
  const { log, store } = env;
  const end = await log.end(partition);
  const states = new Map<string, SessionState>();
  for await (const page of log.read({ partition, from: start, to: end })) {
    for (const entry of page.filter(({ session }) => isKeptOn(partition, session))) {
      const state = states.get(entry.session) ?? (await foldArchive(env, entry.session, partition, start - lost));
      states.set(entry.session, state);
      await foldEntry(env, state, entry);
    }
  }
  const lists = new SessionLists(env);
  const settle = async (state: SessionState): Promise<void> => {
    const mark = lost > 0 ? restoreRecordFor(env, state) : undefined;
    if (mark) await log.append({ partition, session: state.id, body: encodeRecord(mark) });
    lists.add(state);
    await lists.flush();
  };
  for (const state of states.values()) await settle(state);
  for await (const session of archivedSessions(env, partition))
    if (!states.has(session)) await settle(await foldArchive(env, session, partition, start - lost));
  // Include the sessions that the checkpoint lists: a snapshot may span the gap, and hold open work that the remaining
  // records do not show.
  const known = (await checkpoints(store).get(String(partition)))?.value ?? NO_CHECKPOINT;
  const { open, due } = lists.openWorkOf(partition);
  const checkpoint = { offset: end, open: [...new Set([...known.open, ...open])], due: [...known.due, ...due] };
  await checkpoints(store).put(String(partition), checkpoint);
  if (lost > 0) await archiveWatermarks(store).put(String(partition), start);
}

async function foldArchive(env: Environment, session: string, partition: number, to: number): Promise<SessionState> {
  const state = emptySession(session);
  for await (const page of readHistory(env, { session, partition, from: 0, to }))
    for (const entry of page) await foldEntry(env, state, entry);
  return state;
}

async function foldEntry(env: Environment, state: SessionState, entry: Entry): Promise<void> {
  const record = decodeRecord(await textOf(env, entry));
  if (typeof record !== "string") fold(state, record);
}

/** Lists a partition's archived sessions, by skipping from one session's pages to the next's. */
async function* archivedSessions({ store }: Environment, partition: number): AsyncGenerator<string> {
  for (let after: string | undefined; ; ) {
    const [next] = await archivePages(store).list({ prefix: `s${partition}-`, after, limit: 1 });
    if (!next) return;
    const session = next.id.slice(0, next.id.indexOf("/"));
    yield session;
    // Skip the rest of this session's pages: "0" sorts right after "/".
    after = `${session}0`;
  }
}
