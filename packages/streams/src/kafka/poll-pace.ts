/** The pause between polls while a follower is waiting for entries. It is the most latency that backing off adds. */
const SHORT_PAUSE_MS = 4;
/** The pause between polls while no follower is waiting. Entries are then read in bulk. */
const IDLE_PAUSE_MS = 500;
/** A useless poll adds one to the score, and a useful one takes `useful` from it. Pauses start at `threshold`. */
const SCORE = { useful: 3, threshold: 6, max: 12 };

/**
 * Backs off long polls. A poll returns at every write to its partitions, and each return costs the broker and this
 * process far more than an entry does. It is useless if it brings only this process's own entries, which were
 * delivered when they were acknowledged, or entries that no follower awaits.
 */
export class PollPace {
  #score = 0;
  /** Each pause under way: the function that ends it, and its length. */
  readonly #pauses = new Map<() => void, number>();

  /** Scores a poll that returned entries, and gives the pause before the next. */
  pauseAfter({ wasUseful, isAwaited }: { wasUseful: boolean; isAwaited: boolean }): number {
    this.#score = wasUseful ? Math.max(0, this.#score - SCORE.useful) : Math.min(SCORE.max, this.#score + 1);
    if (this.#score < SCORE.threshold) return 0;
    return isAwaited ? SHORT_PAUSE_MS : IDLE_PAUSE_MS;
  }

  pause(ms: number): Promise<void> {
    return new Promise((resolve) => {
      const end = (): void => {
        clearTimeout(timer);
        this.#pauses.delete(end);
        resolve();
      };
      const timer = setTimeout(end, ms);
      this.#pauses.set(end, ms);
    });
  }

  endIdlePauses(): void {
    for (const [end, ms] of this.#pauses) if (ms === IDLE_PAUSE_MS) end();
  }

  endPauses(): void {
    for (const end of this.#pauses.keys()) end();
  }
}
