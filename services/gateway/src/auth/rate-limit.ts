import { WeirError } from "@weir/core";
import { LRUCache } from "lru-cache";

const BURST_SECONDS = 10;
const MAX_BUCKETS = 100_000;

/** A token bucket for each user, and a count of the streams that each has open. */
export class RateLimit {
  readonly #perSecond: number;
  readonly #maxStreams: number;
  readonly #buckets = new LRUCache<string, { tokens: number; at: number }>({
    maxSize: MAX_BUCKETS,
    sizeCalculation: () => 1,
  });
  readonly #streams = new Map<string, number>();

  constructor(perSecond: number, maxStreams: number) {
    this.#perSecond = perSecond;
    this.#maxStreams = maxStreams;
  }

  /** Counts a request, or throws `overloaded`. */
  admit(user: string, now: number): void {
    const full = Math.max(1, this.#perSecond * BURST_SECONDS);
    const bucket = this.#buckets.get(user) ?? { tokens: full, at: now };
    this.#buckets.set(user, bucket);
    bucket.tokens = Math.min(full, bucket.tokens + ((now - bucket.at) / 1000) * this.#perSecond);
    bucket.at = now;
    if (bucket.tokens >= 1) bucket.tokens--;
    else throw refusal(`make ${this.#perSecond} requests a second`, Math.ceil((1 - bucket.tokens) / this.#perSecond));
  }

  /** Counts a stream until the returned function is called, or throws `overloaded`. */
  openStream(user: string): () => void {
    const open = this.#streams.get(user) ?? 0;
    if (open >= this.#maxStreams) throw refusal(`have ${this.#maxStreams} streams open`, 1);
    this.#streams.set(user, open + 1);
    return () => {
      const left = (this.#streams.get(user) ?? 1) - 1;
      if (left > 0) this.#streams.set(user, left);
      else this.#streams.delete(user);
    };
  }
}

function refusal(limit: string, retryAfterSeconds: number): WeirError {
  return new WeirError("overloaded", `One user may ${limit}. Try again in ${retryAfterSeconds} s.`, {
    retryable: true,
    details: { retryAfterSeconds },
  });
}
