export { type Conversation, type ConversationLimits, conversation, type Exchange as Turn } from "@weir/agent";
export * from "./assistant.ts";
export { type MemoryEntry, MemoryEntrySchema, type MemoryScope } from "./entry.ts";
export * from "./memory.ts";
