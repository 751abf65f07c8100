export type { AgentOptions, Member } from "./member.ts";
export * from "./validators/index.ts";
