import { toNanos, toUsd } from "@weir/core";

/**
 * Divides a spending limit among the runs in flight. Each session enforces its share, so together they cannot pass it.
 */
export class SpendLimit {
  readonly #limitNanos: number | undefined;
  #spentNanos = 0;
  #lentNanos = 0;
  #loans = 0;

  constructor(limitUsd: number | undefined) {
    this.#limitNanos = limitUsd === undefined ? undefined : toNanos(limitUsd);
  }

  get spentUsd(): number {
    return toUsd(this.#spentNanos);
  }

  covers(usd: number): boolean {
    return this.#limitNanos === undefined || this.#spentNanos + toNanos(usd) <= this.#limitNanos;
  }

  /** Gives `work` an even share of what is left for one of `ways` runs, and takes back what it did not spend. */
  async lend<Spent extends { readonly costUsd: number }>(
    ways: number,
    work: (allowanceUsd: number | undefined) => Promise<Spent>,
  ): Promise<Spent> {
    const leftNanos = Math.max(0, (this.#limitNanos ?? 0) - this.#spentNanos - this.#lentNanos);
    const shareNanos = Math.floor(leftNanos / Math.max(1, ways - this.#loans));
    this.#lentNanos += shareNanos;
    this.#loans++;
    try {
      const spent = await work(this.#limitNanos === undefined ? undefined : toUsd(shareNanos));
      this.#spentNanos += toNanos(spent.costUsd);
      return spent;
    } finally {
      this.#lentNanos -= shareNanos;
      this.#loans--;
    }
  }
}
