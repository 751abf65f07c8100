import type { Collection } from "@weir/store";

/** Each partition's place in the log, which only ever moves on. */
export class Places<T> {
  readonly #stored: Collection<T>;
  readonly #offsetOf: (place: T) => number;
  /** What this process last wrote. While no other writes, that spares a read. */
  readonly #written = new Map<number, { readonly value: T; readonly revision: number }>();

  constructor(stored: Collection<T>, offsetOf: (place: T) => number) {
    this.#stored = stored;
    this.#offsetOf = offsetOf;
  }

  /** Stores a place, unless one that is as late is there. */
  async raise(partition: number, place: T): Promise<void> {
    const id = String(partition);
    // A write is lost only to another, which raises the offset too, so this ends.
    for (let known = this.#written.get(partition); ; known = undefined) {
      const { value, revision = 0 } = known ?? (await this.#stored.get(id)) ?? {};
      if (value !== undefined && this.#offsetOf(value) >= this.#offsetOf(place)) return;
      if (!(await this.#stored.putIf(id, place, revision))) continue;
      this.#written.set(partition, { value: place, revision: revision + 1 });
      return;
    }
  }
}
