export * from "./adapter-config.ts";
export * from "./endpoint.ts";
export * from "./secret-reference.ts";
