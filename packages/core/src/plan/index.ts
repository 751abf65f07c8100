/** @public */
export { definePlan, type PlanBuilder, type StepOptions, type Wire, type Wires } from "./define-plan.ts";
export * from "./known-plans.ts";
export * from "./pin-agents.ts";
export * from "./plan.ts";
export * from "./plan-flows.ts";
export * from "./port-types.ts";
export * from "./print-plan.ts";
export * from "./references.ts";
export * from "./verify-plan.ts";
