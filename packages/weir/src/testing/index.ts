export { type ScriptedModel, type ScriptedModelOptions, type ScriptedReply, scriptedModel } from "@weir/models";
export * from "./connector-conformance.ts";
export * from "./fake-clock.ts";
export * from "./test-session.ts";
