/** Undoes a start, last step first, whether it finished or failed halfway. */
export class Closers {
  readonly #steps: (() => unknown)[] = [];
  #closing: Promise<void> | undefined;

  add(step: () => unknown): void {
    this.#steps.push(step);
  }

  own<T extends { close?(): unknown }>(resource: T): T {
    this.add(() => resource.close?.());
    return resource;
  }

  /** Runs every step, once. Throws the first error after the last step. */
  close(): Promise<void> {
    this.#closing ??= this.#run();
    return this.#closing;
  }

  async #run(): Promise<void> {
    const errors: unknown[] = [];
    for (const step of this.#steps.toReversed()) {
      try {
        await step();
      } catch (error) {
        errors.push(error);
      }
    }
    if (errors.length > 0) throw errors[0];
  }
}
