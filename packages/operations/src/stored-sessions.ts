import {
  checkpoints,
  decodeRecord,
  type Environment,
  type IndexEntry,
  readHistory,
  sessionIndex,
  textOf,
} from "@weir/agent";
import { isShortLived, partitionOf, type SessionRecord } from "@weir/core";
import { documentsOf } from "@weir/store";

/** Sorts after every character of an id. */
const LAST = "\u{10FFFF}";

/** A session's records up to now, read without bringing it into memory. */
export async function* recordsOf(env: Environment, session: string): AsyncGenerator<SessionRecord> {
  const partition = partitionOf(session, env.log.partitions);
  const to = await env.log.end(partition);
  await env.log.flushed();
  for await (const page of readHistory(env, { session, partition, from: 0, to })) {
    for (const entry of page) {
      const record = decodeRecord(await textOf(env, entry));
      if (typeof record !== "string") yield record;
    }
  }
}

export interface ListedSession extends IndexEntry {
  readonly tenant: string;
}

/** Each listed session once, Weir's own too: of one tenant or of all, and only those made before a time. */
export async function* listedSessions(
  { store }: Environment,
  { tenant, before = Number.POSITIVE_INFINITY }: { readonly tenant?: string; readonly before?: number } = {},
): AsyncGenerator<ListedSession> {
  const index = sessionIndex(store);
  for (let [next] = await index.list({ limit: 1 }); next; ) {
    // Skip the secondary indexes (by user, by failure and for the audit), which list the same sessions again.
    const isRepeat = /^[!@]/.test(next.id);
    const prefix = next.id.slice(0, isRepeat ? 1 : next.id.indexOf("/") + 1);
    const owner = prefix.replace(/^~|\/$/g, "");
    // Fix the end of the list now, or a slow reader could chase new sessions for ever.
    const [last] =
      isRepeat || (tenant ?? owner) !== owner ? [] : await index.list({ prefix, limit: 1, descending: true });
    for await (const { value } of last ? documentsOf(index, { prefix }) : []) {
      if (value.createdAt >= before || value.createdAt > (last?.value.createdAt ?? 0)) break;
      yield { ...value, tenant: owner };
    }
    [next] = await index.list({ after: prefix + LAST, limit: 1 });
  }
}

/**
 * The persistent sessions that had open work at their partition's checkpoint, or have been written to since. Every
 * other session is idle and already in the session index, so call this first and read the index afterwards.
 */
export async function activeSessions({ log, store }: Environment): Promise<Set<string>> {
  const byPartition = new Map((await checkpoints(store).list()).map(({ id, value }) => [Number(id), value]));
  const sessions = new Set<string>();
  for (let partition = 0; partition < log.partitions; partition++) {
    const { offset: from = 0, open = [] } = byPartition.get(partition) ?? {};
    for (const session of open) if (isKeptOn(partition, session)) sessions.add(session);
    for await (const page of log.read({ partition, from, to: await log.end(partition) })) {
      for (const { session } of page) if (isKeptOn(partition, session)) sessions.add(session);
    }
  }
  return sessions;
}

/**
 * Whether a record's key is the id of a persistent session of this partition. Another Kafka producer may have written
 * any key.
 */
export function isKeptOn(partition: number, session: string): boolean {
  try {
    return !isShortLived(session) && partitionOf(session, partition + 1) === partition;
  } catch {
    return false;
  }
}
