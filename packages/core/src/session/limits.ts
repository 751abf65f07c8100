/** The version of the fold's rules. A session keeps the one it was created with. The limits below are part of it. */
export const FOLD_VERSION = 1;

/** Firings in one chain of cause and effect, unless the session sets `maxDepth`. */
export const DEFAULT_MAX_DEPTH = 256;
export const MAX_OPEN_FIRINGS = 100_000;
export const MAX_MEMBERS = 1_000;
export const MAX_OPEN_STREAMS = 1_000;
/** Recorded steps, calls and questions of one firing. */
export const MAX_STEPS = 1_000_000;
/** How many of a session's latest record ids are remembered, so that a copy is known as one. */
export const REMEMBERED_IDS = 200_000;
/** How many agents of a chain are kept, to name a cycle. */
export const TRAIL_LENGTH = 12;
