export type { Imported } from "./adapter.ts";
export { completeAgentsInFile } from "./agent-file.ts";
export * from "./agent-from-spec.ts";
export * from "./agents-in-document.ts";
export * from "./complete-agent.ts";
export * from "./create-adapters.ts";
export { AccessTokens } from "./http/access-tokens.ts";
export * from "./import-agents.ts";
