export * from "./archive.ts";
export * from "./checkpoints.ts";
export { MAX_RECORD_BYTES, SET_ASIDE_COLLECTION } from "./codec.ts";
export { type Clock, type Environment, randomUniques, systemClock } from "./environment.ts";
export type { LiveSession } from "./live-session.ts";
export * from "./read-messages.ts";
export * from "./runtime.ts";
export { closedError, type SessionHost } from "./session-host.ts";
export { requestIndexPrefix, sessionIndex, userIndexPrefix } from "./session-index.ts";
