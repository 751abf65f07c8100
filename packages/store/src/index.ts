export * from "./store.ts";
export * from "./vectors.ts";
