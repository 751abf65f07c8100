import { setTimeout as sleep } from "node:timers/promises";
import { WeirError } from "@weir/core";
import { cancelled } from "../chat/checked-model.ts";
import type { ModelSettings } from "../chat/model-settings.ts";
import { CircuitBreaker } from "./circuit-breaker.ts";

/** A call that would wait longer than this for its turn fails, so that a fallback can take it. */
const MAX_WAIT_MS = 60_000;
const FIRST_BACKOFF_MS = 250;
const DEFAULT_RETRIES = 2;

/**
 * Sends a request when the rate limit allows. `healthOf` judges from a result whether the server is up, which is
 * assumed without it.
 */
export type Pacer = <T>(
  signal: AbortSignal | undefined,
  send: () => Promise<T>,
  healthOf?: (result: T) => "up" | "down" | undefined,
) => Promise<T>;

/**
 * Rate-limits requests, retries those that failed before any output, and pauses all callers while the server asks for a
 * delay.
 */
export function createPacer(name: string, settings: Pick<ModelSettings, "retries" | "rateLimit">): Pacer {
  const { retries = DEFAULT_RETRIES, rateLimit } = settings;
  const breaker = new CircuitBreaker();
  const gapMs = rateLimit ? 60_000 / rateLimit.requestsPerMinute : 0;
  let nextStartAt = 0;

  async function takeTurn(notBefore: number, signal: AbortSignal | undefined): Promise<void> {
    const now = Date.now();
    const openMs = breaker.admit(now);
    if (openMs > 0) throw retryLater("model_unavailable", `The model "${name}" keeps failing`, openMs);
    const turnAt = Math.max(now, nextStartAt);
    if (turnAt - now > MAX_WAIT_MS)
      throw retryLater("rate_limited", `The model "${name}" is over its rate limit`, turnAt - now);
    nextStartAt = turnAt + gapMs;
    const waitMs = Math.max(turnAt, notBefore) - now;
    if (waitMs > 0) await sleep(waitMs, undefined, { signal }).catch(() => Promise.reject(cancelled(name)));
  }

  return async (signal, send, healthOf = () => "up") => {
    for (let attempt = 0, notBefore = 0; ; attempt++) {
      await takeTurn(notBefore, signal);
      try {
        const result = await send();
        const health = healthOf(result);
        if (health) breaker.record(health, Date.now());
        return result;
      } catch (error) {
        if (!(error instanceof WeirError)) throw error;
        const now = Date.now();
        breaker.record(error.code === "model_unavailable" ? "down" : "up", now);
        const askedMs = error.details?.retryAfterMs;
        if (typeof askedMs === "number") nextStartAt = Math.max(nextStartAt, now + askedMs);
        else notBefore = now + FIRST_BACKOFF_MS * 2 ** attempt * (1 + Math.random());
        if (!error.retryable || attempt >= retries) throw error;
      }
    }
  };
}

function retryLater(code: string, why: string, retryAfterMs: number): WeirError {
  const message = `${why}, so it is not called for ${Math.ceil(retryAfterMs / 1000)} s. Try later, or give it fallbacks.`;
  return new WeirError(code, message, { retryable: true, details: { retryAfterMs } });
}
