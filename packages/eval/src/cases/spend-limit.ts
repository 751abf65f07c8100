import { toNanos, toUsd } from "@weir/core";

/**
 * Divides a spending limit among the runs in flight. Each session enforces its share, so together they cannot pass it.
 */
export class SpendLimit {
  readonly #limitNanos: number | undefined;
  #spentNanos = 0;
  #reservedNanos = 0;
  #running = 0;

  constructor(limitUsd: number | undefined) {
    this.#limitNanos = limitUsd === undefined ? undefined : toNanos(limitUsd);
  }

  get spentUsd(): number {
    return toUsd(this.#spentNanos);
  }

  covers(usd: number): boolean {
    return this.#limitNanos === undefined || this.#spentNanos + toNanos(usd) <= this.#limitNanos;
  }

  /** Reserves an even share of the remaining limit for `work`, and releases what it did not spend. */
  async withShare<Spent extends { readonly costUsd: number }>(
    concurrentRuns: number,
    work: (allowanceUsd: number | undefined) => Promise<Spent>,
  ): Promise<Spent> {
    const leftNanos = Math.max(0, (this.#limitNanos ?? 0) - this.#spentNanos - this.#reservedNanos);
    const shareNanos = Math.floor(leftNanos / Math.max(1, concurrentRuns - this.#running));
    this.#reservedNanos += shareNanos;
    this.#running++;
    try {
      const spent = await work(this.#limitNanos === undefined ? undefined : toUsd(shareNanos));
      this.#spentNanos += toNanos(spent.costUsd);
      return spent;
    } finally {
      this.#reservedNanos -= shareNanos;
      this.#running--;
    }
  }
}
