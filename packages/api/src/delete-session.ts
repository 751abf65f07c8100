import type { LiveSession, Runtime } from "@weir/agent";
import { DEFAULT_TENANT, isServiceAddress, parse, sessionNotFound, TRUSTED } from "@weir/core";
import { type AuditEntry, type ReplyOf, sessionDelete } from "@weir/messages";
import type { OperationContext } from "@weir/operations";
import type { Asker } from "./approvals.ts";
import { sessionEntries } from "./audit.ts";
import { creation, submitDurably } from "./submit.ts";

/**
 * Erases a session as its user may: all of it but its lines in the audit, which nobody may remove for themselves. Those
 * move to a session of Weir's own, which retention and the erasure of the user reach as they would have this one.
 */
export async function deleteSession(
  context: OperationContext,
  request: unknown,
  { tenant = DEFAULT_TENANT, principal }: Asker,
): Promise<ReplyOf<typeof sessionDelete>> {
  const { session: id } = parse(sessionDelete.request, request, { what: "The request" });
  const { eraseSession } = await import("@weir/operations");
  await eraseSession(context, tenant, id, (session) => keepAudit(context.runtime, session, tenant, principal?.user));
  return null;
}

async function keepAudit(
  runtime: Runtime,
  { id, state }: LiveSession,
  tenant: string,
  deletedBy: string | undefined,
): Promise<void> {
  const { clock, unique } = runtime.env;
  const { user, purpose } = state.settings ?? {};
  if (purpose !== undefined && purpose !== "replay") throw sessionNotFound(id);
  const deletion: AuditEntry = {
    kind: "action",
    at: new Date(clock.now()).toISOString(),
    session: id,
    firing: `${sessionDelete.tag}@${state.seq}`,
    user: deletedBy,
    agent: sessionDelete.tag,
    labels: TRUSTED,
    decision: "allow",
    outcome: "done",
  };
  const entries = [...(await sessionEntries(runtime, tenant, id, () => true)).map(withoutUserText), deletion];
  const { session: holder, notBefore } = await runtime.host.pinNew("kept");
  try {
    // The audit passes over a session that was made after the period in question.
    const made = creation(runtime, { tenant, user, purpose: sessionDelete.tag }, [], notBefore);
    await submitDurably(runtime, holder, { ...made, at: state.createdAt });
    const record = { at: clock.now(), id: unique(), entries: JSON.parse(JSON.stringify(entries)) };
    await submitDurably(runtime, holder, { kind: "audit", ...record });
  } finally {
    runtime.host.unpin(holder);
  }
}

/** A query's arguments hold the user's question. Its line still names the sources that it read. */
const withoutUserText = (entry: AuditEntry): AuditEntry =>
  isServiceAddress(entry.agent) ? { ...entry, arguments: undefined } : entry;
