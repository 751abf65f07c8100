export * from "./archive.ts";
export * from "./checkpoints.ts";
export * from "./codec.ts";
export * from "./data-format.ts";
export { type Clock, type Environment, isOutage, randomUniques, systemClock } from "./environment.ts";
export type { LiveSession } from "./live-session.ts";
export { OffsetStore } from "./offset-store.ts";
export { liveAgentsIn } from "./presence.ts";
export * from "./read-messages.ts";
export * from "./runtime.ts";

export * from "./session-index.ts";
export { sessionTies, tieToSession } from "./session-ties.ts";
export { snapshotBlobId } from "./snapshots.ts";
