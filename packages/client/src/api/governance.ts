import {
  type Approval,
  type ApprovalDecision,
  type ApprovalQuery,
  type AuditEntry,
  type AuditQuery,
  approvalDecide,
  approvalList,
  auditRead,
  planStop,
  type Requester,
  type RequestOptions,
  type TenantSwitches,
} from "@weir/messages";
import { pages } from "./pages.ts";

const DEFAULT_APPROVALS = 100;

export interface GovernanceApi {
  readonly approvals: {
    /** The open ones that the caller may decide, the oldest first: 100 of them, unless `limit` says otherwise. */
    list(query?: Omit<ApprovalQuery, "after">, options?: RequestOptions): Promise<Approval[]>;
    /** @example await weir.approvals.decide({ approval: id, decision: "edit", arguments: { amount: 20 } }); */
    decide(decision: ApprovalDecision, options?: RequestOptions): Promise<{ seq: number }>;
  };
  /** Who did what, on which data, under which decision, session by session. */
  audit(query?: Omit<AuditQuery, "after">, options?: RequestOptions): AsyncIterable<AuditEntry>;
  /** Stops a tenant's runs and agents until it is called with `stopped: false`. Gives all that is switched off. */
  stopRuns(request?: { readonly stopped?: boolean }, options?: RequestOptions): Promise<TenantSwitches>;
}

export function governanceApi(request: Requester): GovernanceApi {
  return {
    approvals: {
      async list({ limit = DEFAULT_APPROVALS, session } = {}, options) {
        const found: Approval[] = [];
        for await (const page of pages((after) => request(approvalList, { session, after }, options)))
          if (found.push(...page.approvals) >= limit) break;
        return found.slice(0, limit);
      },
      decide: ({ id = crypto.randomUUID(), ...decision }, options) =>
        request(approvalDecide, { id, ...decision }, options),
    },
    async *audit(query = {}, options) {
      for await (const page of pages((after) => request(auditRead, { ...query, after }, options))) yield* page.entries;
    },
    stopRuns: (switched = {}, options) => request(planStop, switched, options),
  };
}
