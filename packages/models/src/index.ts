export * from "./chat/index.ts";
export * from "./embedding/index.ts";
export type { ModelEnvironment } from "./providers/endpoint.ts";
export { suggestedModels } from "./providers/provider-table.ts";
export { rootMessage } from "./providers/root-message.ts";
