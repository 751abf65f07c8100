import { type DuckDb, openDuckDb } from "@weir/connectors";

const MEMORY_LIMIT_MB = 1024;
const MAX_IDLE = 4;

/** Scratch databases, each of which serves one request at a time. Opening one takes more CPU than most queries. */
export class ScratchPool {
  readonly #idle: DuckDb[] = [];
  #isClosed = false;

  async take(): Promise<DuckDb> {
    return this.#idle.pop() ?? openDuckDb({ memoryLimitMb: MEMORY_LIMIT_MB });
  }

  /** After a failure it is closed instead, since work may still be running on it. */
  async giveBack(db: DuckDb, succeeded: boolean): Promise<void> {
    const isClean =
      succeeded &&
      (await db.clear().then(
        () => true,
        () => false,
      ));
    if (isClean && !this.#isClosed && this.#idle.length < MAX_IDLE) this.#idle.push(db);
    else await db.close();
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all(this.#idle.splice(0).map((db) => db.close()));
  }
}
