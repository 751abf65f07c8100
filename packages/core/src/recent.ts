/** Remembers the values of the keys that were last asked for. */
export class Recent<Value> {
  readonly #values = new Map<string, Value>();
  readonly #capacity: number;

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  get(key: string, make: () => Value): Value {
    const value = this.#values.get(key) ?? make();
    this.#values.delete(key);
    this.#values.set(key, value);
    if (this.#values.size > this.#capacity) this.#values.delete(this.#values.keys().next().value as string);
    return value;
  }

  /** The value of a key that is remembered, which then counts as asked for. */
  find(key: string): Value | undefined {
    const value = this.#values.get(key);
    return value === undefined ? undefined : this.get(key, () => value);
  }

  forget(key: string): void {
    this.#values.delete(key);
  }
}
