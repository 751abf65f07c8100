import type { Page } from "./wire/record-batch.ts";

/** The most that a rest adds to the wait for another process's entry. */
const REST_MS = 4;
/** Each needless poll adds one to a count, and each that brings news takes `forNews` from it. */
const COUNT = { forNews: 3, toRest: 6, most: 12 };

/**
 * A poll wakes at every write, also at those of this process, which has them already. Where that is nearly all that
 * polls bring, they rest in between, which spares the broker a third of its work.
 */
export class PollPace {
  #needless = 0;
  readonly #resting = new Set<() => void>();

  after(pages: readonly Page[]): Promise<void> | undefined {
    if (pages.length === 0) return undefined;
    const hasNews = pages.some(({ from, next }) => next > from);
    this.#needless = hasNews ? Math.max(0, this.#needless - COUNT.forNews) : Math.min(COUNT.most, this.#needless + 1);
    if (this.#needless < COUNT.toRest) return undefined;
    return new Promise((resolve) => {
      const wake = (): void => {
        clearTimeout(timer);
        this.#resting.delete(wake);
        resolve();
      };
      const timer = setTimeout(wake, REST_MS);
      this.#resting.add(wake);
    });
  }

  /** Ends the rests, since something is known to wait. */
  hurry(): void {
    for (const wake of this.#resting) wake();
  }
}
