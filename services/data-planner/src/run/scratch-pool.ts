import { type DuckDb, openDuckDb } from "@weir/connectors";

const MEMORY_LIMIT_MB = 1024;
/** Matches the data planner's number of workers, so that a steady load never has to open a new database. */
const MAX_IDLE = 64;
const IDLE_MS = 30_000;

/** Scratch databases, each of which serves one request at a time. Opening one takes more CPU than most queries. */
export class ScratchPool {
  /** A stack: the most recently returned database is reused first. */
  readonly #idle: { readonly db: DuckDb; readonly expiry: NodeJS.Timeout }[] = [];
  #isClosed = false;

  async take(): Promise<DuckDb> {
    const idle = this.#idle.pop();
    clearTimeout(idle?.expiry);
    return idle?.db ?? openDuckDb({ memoryLimitMb: MEMORY_LIMIT_MB });
  }

  /** Returns a database to the pool. After a failure it is closed instead, since work may still be running on it. */
  async giveBack(db: DuckDb, succeeded: boolean): Promise<void> {
    const isClean =
      succeeded &&
      (await db.clear().then(
        () => true,
        () => false,
      ));
    if (isClean && !this.#isClosed && this.#idle.length < MAX_IDLE)
      this.#idle.push({ db, expiry: setTimeout(() => this.#closeOldest(), IDLE_MS).unref() });
    else await db.close();
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all(this.#idle.slice().map(() => this.#closeOldest()));
  }

  async #closeOldest(): Promise<void> {
    const oldest = this.#idle.shift();
    clearTimeout(oldest?.expiry);
    await oldest?.db.close();
  }
}
