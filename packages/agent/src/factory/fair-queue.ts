type Key = string | undefined;

/** Round robin over nested groups, and first in, first out within the innermost. Every path must be equally long. */
export class FairQueue<T> {
  /** The non-empty groups, in the order in which they will be served. */
  readonly #groups = new Map<Key, FairQueue<T>>();
  #items: T[] = [];
  #head = 0;

  push(path: readonly Key[], item: T): void {
    if (path.length === 0) {
      this.#items.push(item);
      return;
    }
    const group = this.#groups.get(path[0]) ?? new FairQueue<T>();
    this.#groups.set(path[0], group);
    group.push(path.slice(1), item);
  }

  shift(): T | undefined {
    for (const [key, group] of this.#groups) {
      const item = group.shift();
      this.#groups.delete(key);
      if (group.#groups.size > 0 || group.#items.length > 0) this.#groups.set(key, group);
      return item;
    }
    if (this.#items.length === 0) return undefined;
    const item = this.#items[this.#head++];
    if (this.#head * 2 >= this.#items.length) [this.#items, this.#head] = [this.#items.slice(this.#head), 0];
    return item;
  }
}
