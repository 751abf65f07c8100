export type * from "./context.ts";
export * from "./conversation.ts";
export * from "./define-agent.ts";
export { serviceTagOf } from "./factory/agent-table.ts";
export { CRASHES_COLLECTION } from "./factory/crash-guard.ts";
export { type SharedBudgets, SharedBudgetsSchema, userPoolOwner } from "./factory/shared-budgets.ts";
export {
  ApprovalIndexer,
  approvalId,
  approvalIndex,
  type UnsentNotice,
  unsentNotices,
} from "./gate/approval-index.ts";
export { Switches } from "./gate/switches.ts";
export {
  type KeptFor,
  type KeptValues,
  keptCollection,
  keptPrefix,
} from "./kept-values.ts";
export * from "./load-agents.ts";
export type { Logger } from "./logger.ts";
export { AgentResolver, type ResolvedAgents, type WantedAgents } from "./lookups/agent-resolver.ts";
export { discoverIn } from "./lookups/discover.ts";
export { Leases } from "./lookups/leases.ts";
export { SharedLookup } from "./lookups/shared-lookup.ts";
export { SourceCache } from "./lookups/source-cache.ts";
export { describedAs, type PortSchemas, streaming, toJsonSchema } from "./ports.ts";
export * from "./runtime/index.ts";
export * from "./selections.ts";
export * from "./serve.ts";
export * from "./service.ts";
export { storeRows, takeRows } from "./stored-rows.ts";
export { timeSlice } from "./time-slice.ts";
