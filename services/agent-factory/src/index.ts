export * from "./create-agent-factory.ts";
