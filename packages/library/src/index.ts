export { inParallel } from "@weir/core";
export * from "./agents/index.ts";
export * from "./documents/index.ts";
export type { AgentOptions, Member } from "./member.ts";
export * from "./memory/index.ts";
export * from "./patterns/index.ts";
export * from "./validators/index.ts";
