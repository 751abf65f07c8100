export type * from "./context.ts";
export * from "./define-agent.ts";
export { describedAs, type PortSchemas, streaming, toJsonSchema } from "./ports.ts";
export * from "./serve.ts";
export type * from "./service.ts";
