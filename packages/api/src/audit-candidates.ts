import {
  agentHours,
  agentHoursPrefix,
  hourIndexPrefix,
  hourKeyOf,
  type IndexEntry,
  indexKeyOf,
  personIndexPrefix,
  requestIndexPrefix,
  sessionIndex,
} from "@weir/agent";
import { HOUR_MS, isServiceAddress } from "@weir/core";
import { documentsOf, type Store, type Stored } from "@weir/store";

const ENTRIES_PER_READ = 500;

export interface AuditScope {
  readonly tenant: string;
  readonly user: string | undefined;
  readonly agent: string | undefined;
  readonly from: number | undefined;
  readonly to: number;
}

/** The sessions that can hold an audit's entries, each once, from the index alone. An entry's id resumes after it. */
export async function* auditCandidates(
  store: Store,
  scope: AuditScope,
  after: string | undefined,
): AsyncGenerator<Stored<IndexEntry>> {
  const { tenant, from, to } = scope;
  if (from !== undefined) {
    const prefix = hourIndexPrefix(tenant);
    const lastHour = Number.isFinite(to) ? prefix + hourKeyOf(to) : undefined;
    for await (const listed of listFrom(store, prefix, after ?? prefix + hourKeyOf(Math.max(0, from)))) {
      if (lastHour !== undefined && listed.id > lastHour && !listed.id.startsWith(lastHour)) return;
      // A session is listed once for each active hour. Only the first such hour in the range counts.
      const { activeAt = 0, earlierAt = Number.NEGATIVE_INFINITY } = listed.value;
      if (activeAt >= from && earlierAt < from && (await passes(store, listed.value, scope))) yield listed;
    }
    return;
  }
  const { user } = scope;
  const agent = indexedAgent(scope);
  if (user === undefined && agent !== undefined) return yield* sessionsOfAgent(store, { ...scope, agent }, after);
  for (const prefix of user === undefined
    ? [`${tenant}/`, requestIndexPrefix(tenant)]
    : [personIndexPrefix(tenant, user)]) {
    for await (const listed of listFrom(store, prefix, after)) {
      if (listed.value.createdAt >= to) break;
      if (await passes(store, listed.value, { ...scope, user: undefined })) yield listed;
    }
  }
}

async function* sessionsOfAgent(
  store: Store,
  { tenant, agent, to }: AuditScope & { readonly agent: string },
  after = "",
): AsyncGenerator<Stored<IndexEntry>> {
  for await (const { value: hour } of documentsOf(agentHours(store), { prefix: agentHoursPrefix(tenant, agent) })) {
    if (hour >= to) return;
    const prefix = hourIndexPrefix(tenant) + hourKeyOf(hour);
    const isResumed = after.startsWith(prefix);
    if (after > prefix && !isResumed) continue;
    for await (const listed of listFrom(store, prefix, isResumed ? after : undefined))
      if (listed.value.earlierAt === undefined && listed.value.agents?.includes(agent)) yield listed;
  }
}

/** Each session once for each hour in which it was active, by the time of its last record in that hour, the latest first. */
export async function* latestCandidates(
  store: Store,
  scope: AuditScope,
): AsyncGenerator<Required<Pick<IndexEntry, "id" | "activeAt">>> {
  const { tenant, from = 0, to } = scope;
  const prefix = hourIndexPrefix(tenant);
  const start = Number.isFinite(to) ? prefix + hourKeyOf(to + HOUR_MS) : undefined;
  const latestFirst = (entries: IndexEntry[]) =>
    entries.map(({ id, activeAt = 0 }) => ({ id, activeAt })).sort((a, b) => b.activeAt - a.activeAt);
  let hour = { key: "", entries: [] as IndexEntry[] };
  for await (const { value } of listFrom(store, prefix, start, true)) {
    const key = hourKeyOf(value.activeAt ?? 0);
    if (key < hourKeyOf(Math.max(0, from))) break;
    if (key !== hour.key) {
      yield* latestFirst(hour.entries);
      hour = { key, entries: [] };
    }
    if (value.createdAt < to && (await passes(store, value, scope))) hour.entries.push(value);
  }
  yield* latestFirst(hour.entries);
}

/** Weir's own services are in nearly every session, so they are not indexed. */
const indexedAgent = ({ agent }: AuditScope): string | undefined =>
  agent === undefined || isServiceAddress(agent) ? undefined : agent;

async function passes(store: Store, entry: IndexEntry, scope: AuditScope): Promise<boolean> {
  const { tenant, user } = scope;
  const agent = indexedAgent(scope);
  if (agent !== undefined && !entry.agents?.includes(agent)) return false;
  if (user === undefined) return true;
  return (await sessionIndex(store).get(personIndexPrefix(tenant, user) + indexKeyOf(entry))) !== undefined;
}

function listFrom(
  store: Store,
  prefix: string,
  start: string | undefined,
  descending = false,
): AsyncGenerator<Stored<IndexEntry>> {
  return documentsOf(sessionIndex(store), { prefix, after: start, limit: ENTRIES_PER_READ, descending });
}
