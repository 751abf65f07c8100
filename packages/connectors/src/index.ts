export * from "./capabilities.ts";
export type * from "./connector.ts";
export * from "./saved-text/index.ts";
export * from "./sql-dialect.ts";
