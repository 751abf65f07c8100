import type { Runtime } from "@weir/agent";
import { approvalDecide, approvalHistory, approvalList, auditRead } from "@weir/messages";
import { listPastApprovals } from "./approval-history.ts";
import { type Asker, decideApproval, listApprovals } from "./approvals.ts";
import { audit } from "./audit.ts";

type Answer = (runtime: Runtime, request: never, asker: Asker) => Promise<unknown>;

/** The requests that reach across sessions. The API answers them itself, so no agent can send one. */
export const OVERSIGHT: ReadonlyMap<string, Answer> = new Map<string, Answer>([
  [approvalList.tag, listApprovals],
  [approvalDecide.tag, decideApproval],
  [approvalHistory.tag, listPastApprovals],
  [auditRead.tag, audit],
]);
