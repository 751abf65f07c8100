import { type Runtime, replayRecords } from "@weir/agent";
import { DEFAULT_TENANT, parse, systemSessionId, TRUSTED, WeirError } from "@weir/core";
import {
  type ApiKey,
  type AuditEntry,
  type AuditPage,
  type AuditQuery,
  AuditQuerySchema,
  AuditTrail,
  keyCreate,
  keyRevoke,
} from "@weir/messages";
import { type Asker, unlessErased, withTenantSession } from "./approvals.ts";
import { type AuditScope, auditCandidates, latestCandidates } from "./audit-candidates.ts";
import { Keys } from "./credentials/keys.ts";

const SESSIONS_PER_PAGE = 100;
/** A page ends with the session that takes it past this. */
const ENTRIES_PER_PAGE = 10_000;

/**
 * Builds the audit by folding sessions again, so it always agrees with the log. The index only says which sessions to
 * fold.
 */
export async function audit(runtime: Runtime, query: AuditQuery, asker: Asker): Promise<AuditPage> {
  const { tenant = DEFAULT_TENANT, principal: caller } = asker;
  if (caller && !caller.roles.includes("admin")) throw new WeirError("forbidden", "Only an admin may read the audit.");
  const { user, agent, session, after, newest, ...period } = parse(AuditQuerySchema, query, { what: "The query" });
  const from = period.from === undefined ? undefined : Date.parse(period.from);
  const to = period.to === undefined ? Number.POSITIVE_INFINITY : Date.parse(period.to);
  const scope = { tenant, user, agent, from, to };
  const isWanted = (entry: AuditEntry): boolean => {
    const at = Date.parse(entry.at);
    const concerns = user === undefined || entry.user === user || entry.by === user;
    return at >= (from ?? 0) && at < to && concerns && (agent ?? entry.agent) === entry.agent;
  };
  const entriesOf = (id: string): Promise<AuditEntry[]> => sessionEntries(runtime, tenant, id, isWanted);
  if (session !== undefined) {
    const entries = await entriesOf(session);
    return { entries: newest === undefined ? entries : entries.reverse() };
  }
  const keys = await new Keys(runtime.env).list(tenant);
  const ofKeys = keys.flatMap((key) => keyEntries(tenant, key)).filter(isWanted);
  if (newest !== undefined) return newestPage(runtime, scope, { size: newest, after, known: ofKeys, entriesOf });

  await runtime.listSessions();
  let entries = after === undefined ? ofKeys : [];
  let sessions = 0;
  for await (const { id, value } of auditCandidates(runtime.env.store, scope, after)) {
    entries = entries.concat((await entriesOf(value.id).catch(unlessErased)) ?? []);
    if (++sessions === SESSIONS_PER_PAGE || entries.length >= ENTRIES_PER_PAGE) return { entries, next: id };
  }
  return { entries };
}

export function sessionEntries(
  runtime: Runtime,
  tenant: string,
  id: string,
  isWanted: (entry: AuditEntry) => boolean,
): Promise<AuditEntry[]> {
  return withTenantSession(runtime, tenant, id, async (session) => {
    const trail = new AuditTrail(id, session.state.settings?.user);
    const pages: AuditEntry[][] = [];
    for await (const page of replayRecords(runtime.env, session))
      pages.push(page.flatMap(({ record, verdict }) => trail.entriesOf(record, verdict.effects)).filter(isWanted));
    return pages.flat();
  });
}

interface NewestPaging<Entry> {
  readonly size: number;
  /** The `next` of the page before, which is a time. Only earlier entries are given. */
  readonly after: string | undefined;
  /** Entries that are in no session. */
  readonly known?: readonly Entry[];
  entriesOf(session: string): Promise<Entry[]>;
}

/** Reads sessions, the most recently active first, until no other can hold an entry of the page. Equal times share a page. */
export async function newestPage<Entry extends { readonly at: string }>(
  runtime: Runtime,
  scope: AuditScope,
  { size, after, known = [], entriesOf }: NewestPaging<Entry>,
): Promise<{ entries: Entry[]; next?: string }> {
  const to = after === undefined ? scope.to : Number(after);
  if (Number.isNaN(to)) throw new WeirError("invalid_input", "The query's after must be the next of the page before.");
  const timeOf = ({ at }: Entry): number => Date.parse(at);
  const read = new Set<string>();
  let found = known.filter((entry) => timeOf(entry) < to);
  /** Every entry from this time on has been found. */
  let completeFrom: number | undefined;
  await runtime.listSessions();
  for await (const { id, activeAt } of latestCandidates(runtime.env.store, { ...scope, to })) {
    if (read.has(id)) continue;
    const isFull = read.size >= SESSIONS_PER_PAGE || found.filter((entry) => timeOf(entry) > activeAt).length >= size;
    if (isFull && activeAt + 1 < to) {
      completeFrom = activeAt + 1;
      break;
    }
    read.add(id);
    const entries = (await entriesOf(id).catch(unlessErased)) ?? [];
    found = found.concat(entries.filter((entry) => timeOf(entry) < to));
  }
  const sorted = found.reverse().sort((a, b) => timeOf(b) - timeOf(a));
  const last = sorted.length > size ? sorted[size - 1] : undefined;
  const end = last ? Math.max(timeOf(last), completeFrom ?? 0) : completeFrom;
  return { entries: sorted.filter((entry) => timeOf(entry) >= (end ?? 0)), next: end?.toString() };
}

/** Requests about keys never reach the log, so their lines come from the stored key. */
function keyEntries(tenant: string, key: ApiKey): AuditEntry[] {
  const { createdAt, createdBy, revokedAt, revokedBy, ...grant } = key;
  const entry = (agent: string, at: number, user: string | undefined): AuditEntry => ({
    kind: "action",
    at: new Date(at).toISOString(),
    session: systemSessionId(tenant),
    firing: `${agent}@${key.id}`,
    user,
    agent,
    arguments: JSON.parse(JSON.stringify(grant)),
    labels: TRUSTED,
    decision: "allow",
    outcome: "done",
  });
  const made = entry(keyCreate.tag, createdAt, createdBy);
  return revokedAt === undefined ? [made] : [made, entry(keyRevoke.tag, revokedAt, revokedBy)];
}
