import { type Runtime, replayRecords, requestIndexPrefix, sessionIndex } from "@weir/agent";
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

const SESSIONS_PER_PAGE = 100;
/** A page ends with the session that takes it past this. */
const ENTRIES_PER_PAGE = 10_000;

/** Folds sessions again, so the audit can say nothing that the log does not. Users' sessions come first, oldest first. */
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
  const requests = requestIndexPrefix(tenant);
  const prefix = after?.startsWith(requests) ? requests : `${tenant}/`;
  const listed = await sessionIndex(runtime.env.store).list({ prefix, after, limit: SESSIONS_PER_PAGE });
  let entries: AuditEntry[] = [];
  for (const { id, value } of listed) {
    if (value.createdAt < to) entries = entries.concat((await entriesOf(value.id).catch(unlessErased)) ?? []);
    if (entries.length >= ENTRIES_PER_PAGE) return { entries, next: id };
  }
  if (listed.length === SESSIONS_PER_PAGE) return { entries, next: listed.at(-1)?.id };
  return { entries, next: prefix === requests ? undefined : requests };
}
