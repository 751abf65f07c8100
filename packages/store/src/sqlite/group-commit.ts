import { WeirError } from "@weir/core";
import type { Connection } from "./connection.ts";
import { writeFailure } from "./open-durable.ts";

const MAX_WRITES_PER_COMMIT = 1024;

interface Write {
  run(): unknown;
  resolve(result: unknown): void;
  reject(error: Error): void;
}

/** Runs the writes of one turn of the event loop in one transaction, in order, so that they share an fsync. */
export class GroupCommit {
  readonly #connection: Connection;
  readonly #path: string;
  #waiting: Write[] = [];
  #closed = false;

  constructor(connection: Connection, path: string) {
    this.#connection = connection;
    this.#path = path;
  }

  /** Resolves with what `run` returned, once that is durable. */
  write<T>(run: () => T): Promise<T> {
    return new Promise<T>((resolve, reject) => {
      this.requireOpen();
      const waiting = this.#waiting.push({ run, resolve, reject });
      if (waiting === 1) setImmediate(() => this.#commit());
      if (waiting >= MAX_WRITES_PER_COMMIT) this.#commit();
    });
  }

  requireOpen(): void {
    if (this.#closed) throw new WeirError("closed", `The store at ${this.#path} has been closed.`);
  }

  close(): void {
    if (this.#closed) return;
    this.#commit();
    this.#closed = true;
    this.#connection.close();
  }

  #commit(): void {
    const writes = this.#waiting;
    if (writes.length === 0) return;
    this.#waiting = [];
    try {
      const results = this.#connection.transaction(() => writes.map((write) => write.run()));
      for (const [index, write] of writes.entries()) write.resolve(results[index]);
    } catch (cause) {
      for (const write of writes) write.reject(writeFailure(this.#path, cause));
    }
  }
}
