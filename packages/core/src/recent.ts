import { LRUCache } from "lru-cache";

/** An LRU cache that computes a missing value on demand. An undefined value is not kept. */
export class Recent<Value> {
  readonly #values: LRUCache<string, Value & {}>;

  constructor(capacity: number) {
    // With `max`, the library would allocate the whole capacity at once.
    this.#values = new LRUCache({ maxSize: capacity, sizeCalculation: () => 1 });
  }

  get(key: string, make: () => Value): Value {
    const known = this.#values.get(key);
    if (known !== undefined) return known;
    const made = make();
    this.#values.set(key, made as Value & {});
    return made;
  }

  /** The value of a key that is cached, which then counts as recently used. */
  find(key: string): Value | undefined {
    return this.#values.get(key);
  }

  forget(key: string): void {
    this.#values.delete(key);
  }
}
