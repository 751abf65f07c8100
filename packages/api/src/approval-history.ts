import type { Runtime } from "@weir/agent";
import { CONFIRM_WRITE, DEFAULT_TENANT, parse } from "@weir/core";
import { type AuditEntry, approvalHistory, type PastApproval, type ReplyOf, type RequestOf } from "@weir/messages";
import { type Asker, requireApprover } from "./approvals.ts";
import { newestPage, sessionEntries } from "./audit.ts";

const DECISIONS_PER_PAGE = 50;

/** The part of the audit that an approver may read: their own decisions. The operator gets everyone's. */
export async function listPastApprovals(
  runtime: Runtime,
  query: RequestOf<typeof approvalHistory>,
  { tenant = DEFAULT_TENANT, principal }: Asker,
): Promise<ReplyOf<typeof approvalHistory>> {
  requireApprover(principal);
  const { session, after } = parse(approvalHistory.request, query, { what: "The query" });
  const user = principal?.user;
  const entriesOf = async (id: string): Promise<PastApproval[]> =>
    decisionsIn(
      await sessionEntries(runtime, tenant, id, ({ kind }) => kind === "approval" || kind === "action"),
      user,
    );
  if (session !== undefined) return { decisions: (await entriesOf(session)).reverse() };
  const scope = { tenant, user, agent: undefined, from: undefined, to: Number.POSITIVE_INFINITY };
  const { entries, next } = await newestPage(runtime, scope, { size: DECISIONS_PER_PAGE, after, entriesOf });
  return { decisions: entries, next };
}

function decisionsIn(entries: readonly AuditEntry[], approver: string | undefined): PastApproval[] {
  const actions = new Map(entries.filter(({ kind }) => kind === "action").map((action) => [action.firing, action]));
  return entries
    .filter(({ kind, rule, decision }) => kind === "approval" && rule !== CONFIRM_WRITE && decision !== "none")
    .filter(({ by }) => approver === undefined || by === approver)
    .map(({ at, session, firing, user, agent, decision, by, detail }) => {
      const { arguments: given, outcome } = actions.get(firing) ?? {};
      return { at, session, firing, user, agent, decision, by, detail, arguments: given, outcome };
    });
}
