import { type Runtime, replayRecords } from "@weir/agent";
import {
  type AuditEntry,
  type AuditPage,
  type AuditQuery,
  AuditQuerySchema,
  AuditTrail,
  DEFAULT_TENANT,
  parse,
  WeirError,
} from "@weir/core";
import { type Asker, unlessErased, withTenantSession } from "./approvals.ts";
import { auditCandidates } from "./audit-candidates.ts";

const SESSIONS_PER_PAGE = 100;
/** A page ends with the session that takes it past this. */
const ENTRIES_PER_PAGE = 10_000;

/** Folds sessions again, so the audit can say nothing that the log does not. The index only says which to fold. */
export async function audit(runtime: Runtime, query: AuditQuery, asker: Asker): Promise<AuditPage> {
  const { tenant = DEFAULT_TENANT, principal: caller } = asker;
  if (caller && !caller.roles.includes("admin")) throw new WeirError("forbidden", "Only an admin may read the audit.");
  const asked = parse(AuditQuerySchema, query, { what: "The query" });
  const { user, agent, after } = asked;
  const from = asked.from === undefined ? 0 : Date.parse(asked.from);
  const to = asked.to === undefined ? Number.POSITIVE_INFINITY : Date.parse(asked.to);
  const isWanted = (entry: AuditEntry): boolean => {
    const at = Date.parse(entry.at);
    const concerns = user === undefined || entry.user === user || entry.by === user;
    return at >= from && at < to && concerns && (agent ?? entry.agent) === entry.agent;
  };
  const entriesOf = (id: string): Promise<AuditEntry[]> =>
    withTenantSession(runtime, tenant, id, async (session) => {
      const trail = new AuditTrail(id, session.state.settings?.user);
      const pages: AuditEntry[][] = [];
      for await (const page of replayRecords(runtime.env, session))
        pages.push(page.flatMap(({ record, verdict }) => trail.entriesOf(record, verdict.effects)).filter(isWanted));
      return pages.flat();
    });
  if (asked.session !== undefined) return { entries: await entriesOf(asked.session) };

  await runtime.listSessions();
  const scope = { tenant, user, agent, from: asked.from === undefined ? undefined : from, to };
  let entries: AuditEntry[] = [];
  let sessions = 0;
  for await (const { id, value } of auditCandidates(runtime.env.store, scope, after)) {
    entries = entries.concat((await entriesOf(value.id).catch(unlessErased)) ?? []);
    if (++sessions === SESSIONS_PER_PAGE || entries.length >= ENTRIES_PER_PAGE) return { entries, next: id };
  }
  return { entries };
}
