export * from "./agent-registry.ts";
export * from "./data-planner.ts";
export * from "./data-registry.ts";
export * from "./define-request.ts";
export * from "./optimizer.ts";
export * from "./planning.ts";
export type * from "./requester.ts";
export * from "./run.ts";
export * from "./service-tags.ts";
