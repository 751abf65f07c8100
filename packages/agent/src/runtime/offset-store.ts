import type { Collection } from "@weir/store";

/** Stores a position in the log for each partition. A stored offset never decreases. */
export class OffsetStore<T> {
  readonly #stored: Collection<T>;
  readonly #offsetOf: (position: T) => number;
  /** What this process last wrote. It saves a read, unless another process has written since. */
  readonly #written = new Map<number, { readonly value: T; readonly revision: number }>();

  constructor(stored: Collection<T>, offsetOf: (position: T) => number) {
    this.#stored = stored;
    this.#offsetOf = offsetOf;
  }

  /** Stores a position, unless the stored one is at the same offset or later. */
  async raise(partition: number, position: T): Promise<void> {
    const id = String(partition);
    // A conditional write fails only if another process has raised the offset, so the loop ends.
    for (let known = this.#written.get(partition); ; known = undefined) {
      const { value, revision = 0 } = known ?? (await this.#stored.get(id)) ?? {};
      if (value !== undefined && this.#offsetOf(value) >= this.#offsetOf(position)) return;
      if (!(await this.#stored.putIf(id, position, revision))) continue;
      this.#written.set(partition, { value: position, revision: revision + 1 });
      return;
    }
  }
}
