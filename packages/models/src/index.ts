export * from "./chat/index.ts";
export * from "./embedding/index.ts";
