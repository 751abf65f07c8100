export type { AttachOptions, AttachServer } from "./attach/attach-server.ts";
export * from "./create-agent-factory.ts";
