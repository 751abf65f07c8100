import {
  agentIndexPrefix,
  hourIndexPrefix,
  hourKeyOf,
  type IndexEntry,
  indexKeyOf,
  personIndexPrefix,
  requestIndexPrefix,
  sessionIndex,
} from "@weir/agent";
import { HOUR_MS, isServiceAddress } from "@weir/core";
import type { Store, Stored } from "@weir/store";
import { documentsOf } from "@weir/store";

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
  const filters = filtersOf(scope);
  if (from !== undefined) {
    const prefix = hourIndexPrefix(tenant);
    const lastHour = Number.isFinite(to) ? prefix + hourKeyOf(to) : undefined;
    for await (const listed of listFrom(store, prefix, after ?? prefix + hourKeyOf(Math.max(0, from)))) {
      if (lastHour !== undefined && listed.id > lastHour && !listed.id.startsWith(lastHour)) return;
      // A session is listed once for each active hour. Only the first such hour in the range counts.
      const { activeAt = 0, earlierAt = Number.NEGATIVE_INFINITY } = listed.value;
      if (activeAt >= from && earlierAt < from && (await passes(store, listed.value, filters))) yield listed;
    }
    return;
  }
  const prefixes = filters.length > 0 ? filters.slice(0, 1) : [`${tenant}/`, requestIndexPrefix(tenant)];
  for (const prefix of prefixes) {
    for await (const listed of listFrom(store, prefix, after)) {
      if (listed.value.createdAt >= to) break;
      if (await passes(store, listed.value, filters.slice(1))) yield listed;
    }
  }
}

/** Each session once for each hour in which it was active, by the time of its last record in that hour, the latest first. */
export async function* latestCandidates(
  store: Store,
  scope: AuditScope,
): AsyncGenerator<Required<Pick<IndexEntry, "id" | "activeAt">>> {
  const { tenant, from = 0, to } = scope;
  const prefix = hourIndexPrefix(tenant);
  const filters = filtersOf(scope);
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
    if (value.createdAt < to && (await passes(store, value, filters))) hour.entries.push(value);
  }
  yield* latestFirst(hour.entries);
}

const filtersOf = ({ tenant, user, agent }: AuditScope): string[] => [
  ...(user === undefined ? [] : [personIndexPrefix(tenant, user)]),
  ...(agent === undefined || isServiceAddress(agent) ? [] : [agentIndexPrefix(tenant, agent)]),
];

async function passes(store: Store, entry: IndexEntry, prefixes: readonly string[]): Promise<boolean> {
  const index = sessionIndex(store);
  return (await Promise.all(prefixes.map((prefix) => index.get(prefix + indexKeyOf(entry))))).every(Boolean);
}

async function* listFrom(
  store: Store,
  prefix: string,
  start: string | undefined,
  descending = false,
): AsyncGenerator<Stored<IndexEntry>> {
  yield* documentsOf(sessionIndex(store), { prefix, after: start, limit: ENTRIES_PER_READ, descending });
}
