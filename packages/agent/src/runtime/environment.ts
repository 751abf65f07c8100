import { randomBytes } from "node:crypto";
import type { Store } from "@weir/store";
import type { Log } from "@weir/streams";
import type { Logger } from "../logger.ts";

export interface Clock {
  now(): number;
  /** Calls back after a time, unless the returned function is called first. */
  after(ms: number, callback: () => void): () => void;
}

/**
 * Everything that the runtime needs from outside, such as the log, the store and the clock. A simulator replaces every
 * part.
 */
export interface Environment {
  readonly log: Log;
  readonly store: Store;
  readonly clock: Clock;
  readonly logger: Logger;
  /** Returns a globally unique id. */
  unique(): string;
}

/**
 * Whether an error says that Weir's own log or store is down. A handler that throws it runs again once they are back,
 * so it must not catch it. A source that is down fails its query under another code.
 */
export const isOutage = ({ code }: { readonly code: string }): boolean =>
  code === "store_unavailable" || code === "log_unavailable";

/**
 * The longest delay that Node's timers take; a longer one fires at once. A caller that is woken early finds nothing
 * due, and waits again.
 */
const MAX_TIMER_MS = 2 ** 31 - 1;

export const systemClock: Clock = {
  now: Date.now,
  after(ms, callback) {
    const timer = setTimeout(callback, Math.min(Math.max(ms, 0), MAX_TIMER_MS));
    return () => clearTimeout(timer);
  },
};

const UNIQUE_BYTES = 10;
const UNIQUES_PER_DRAW = 256;

/** Returns a generator of ids with 80 random bits each, so that one session's id cannot be guessed from another's. */
export function randomUniques(): () => string {
  let pool = "";
  let at = 0;
  return () => {
    if (at === pool.length) [pool, at] = [randomBytes(UNIQUE_BYTES * UNIQUES_PER_DRAW).toString("hex"), 0];
    at += UNIQUE_BYTES * 2;
    return pool.slice(at - UNIQUE_BYTES * 2, at);
  };
}

const MAX_BACKOFF_MS = 30_000;

/** The delay before a retry. It starts at `firstMs`, and doubles with each further failure. */
export function backoffMs(firstMs: number, failures: number): number {
  return Math.min(firstMs * 2 ** Math.max(0, failures - 1), Math.max(firstMs, MAX_BACKOFF_MS));
}
