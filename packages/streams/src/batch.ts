import type { NewEntry } from "./log.ts";

/** Entries that share one write, and the one promise that all their callers wait on. */
export class Batch<Item extends NewEntry> {
  readonly entries: Item[] = [];
  readonly stored: Promise<void>;
  resolve!: () => void;
  reject!: (error: Error) => void;

  constructor() {
    this.stored = new Promise((resolve, reject) => {
      this.resolve = resolve;
      this.reject = reject;
    });
    // Avoid an unhandled rejection: a caller may ignore this promise and rely on its follower's `onBroken`.
    this.stored.catch(() => {});
  }
}
