export { type ScriptedModel, type ScriptedModelOptions, type ScriptedReply, scriptedModel } from "@weir/models";
export * from "./fake-clock.ts";
export * from "./test-session.ts";
