export * from "./access.ts";
export * from "./graph.ts";
export * from "./may-hold-table.ts";
export * from "./source.ts";
export * from "./source-spec.ts";
export * from "./split-password.ts";
export * from "./table.ts";
export * from "./vocabulary.ts";
