export * from "./assistant.ts";
export * from "./conversation.ts";
export { type MemoryEntry, MemoryEntrySchema, type MemoryScope } from "./entry.ts";
export * from "./memory.ts";
