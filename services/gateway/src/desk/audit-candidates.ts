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
import { isServiceAddress } from "@weir/core";
import type { Store, Stored } from "@weir/store";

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
  const { tenant, user, agent, from, to } = scope;
  const index = sessionIndex(store);
  const filters = [
    ...(user === undefined ? [] : [personIndexPrefix(tenant, user)]),
    ...(agent === undefined || isServiceAddress(agent) ? [] : [agentIndexPrefix(tenant, agent)]),
  ];
  const passes = async (entry: IndexEntry, prefixes: readonly string[]): Promise<boolean> =>
    (await Promise.all(prefixes.map((prefix) => index.get(prefix + indexKeyOf(entry))))).every(Boolean);

  if (from !== undefined) {
    const prefix = hourIndexPrefix(tenant);
    const lastHour = Number.isFinite(to) ? prefix + hourKeyOf(to) : undefined;
    for await (const listed of listFrom(store, prefix, after ?? prefix + hourKeyOf(Math.max(0, from)))) {
      if (lastHour !== undefined && listed.id > lastHour && !listed.id.startsWith(lastHour)) return;
      // A session is taken at the first of its hours that is late enough.
      const { activeAt = 0, earlierAt = Number.NEGATIVE_INFINITY } = listed.value;
      if (activeAt >= from && earlierAt < from && (await passes(listed.value, filters))) yield listed;
    }
    return;
  }
  const prefixes = filters.length > 0 ? filters.slice(0, 1) : [`${tenant}/`, requestIndexPrefix(tenant)];
  for (const prefix of prefixes) {
    for await (const listed of listFrom(store, prefix, after)) {
      if (listed.value.createdAt >= to) break;
      if (await passes(listed.value, filters.slice(1))) yield listed;
    }
  }
}

async function* listFrom(store: Store, prefix: string, start: string | undefined): AsyncGenerator<Stored<IndexEntry>> {
  let after = start;
  do {
    const page = await sessionIndex(store).list({ prefix, after, limit: ENTRIES_PER_READ });
    yield* page;
    after = page[ENTRIES_PER_READ - 1]?.id;
  } while (after !== undefined);
}
