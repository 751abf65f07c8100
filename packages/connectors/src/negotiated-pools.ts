/** The pools of one server, one for each way to connect that its URL allows. It keeps to the first that works. */
export class NegotiatedPools<Pool> {
  readonly all: readonly Pool[];
  readonly #mayTryNext: (error: unknown) => boolean;
  #chosen: Pool | undefined;

  /** @param mayTryNext Whether another way to connect could mend this failure. */
  constructor(all: readonly Pool[], mayTryNext: (error: unknown) => boolean) {
    this.all = all;
    this.#mayTryNext = mayTryNext;
  }

  /** Where every way fails, it throws the last failure. */
  async connect<Connection>(connect: (pool: Pool) => Promise<Connection>): Promise<[Connection, Pool]> {
    const failures: unknown[] = [];
    for (const pool of new Set([...(this.#chosen ? [this.#chosen] : []), ...this.all])) {
      try {
        const connection = await connect(pool);
        this.#chosen = pool;
        return [connection, pool];
      } catch (error) {
        failures.push(error);
        if (!this.#mayTryNext(error)) break;
      }
    }
    throw failures.at(-1);
  }
}
