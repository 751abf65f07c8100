import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { messageOf, WeirError } from "@weir/core";
import { type Connection, connect, isBusy } from "./connection.ts";

/** Two that ask at the same moment can each block the other. Waiting this long lets one of them win. */
const CONTENTION_MS = 20;

export interface FolderLock {
  release(): void;
}

/** A connection that is garbage collected would give up its lock. */
const held = new Set<Connection>();

/**
 * Takes a folder for this caller alone, creating it if need be. Resolves `undefined` while anyone else holds it, in this
 * process or another. The operating system frees the lock however the process ends, so it is never stale.
 *
 * Nothing else in this process may open the file `lock`: closing any descriptor of a file drops its POSIX locks.
 */
export async function lockFolder(dir: string): Promise<FolderLock | undefined> {
  let connection: Connection | undefined;
  try {
    mkdirSync(dir, { recursive: true });
    connection = connect(join(dir, "lock"));
    connection.exec(`PRAGMA busy_timeout = ${CONTENTION_MS}; PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE`);
    return hold(connection);
  } catch (cause) {
    connection?.close();
    if (isBusy(cause)) return undefined;
    const message = `Cannot use the folder ${dir}: ${messageOf(cause)}. Choose a data folder that can be written.`;
    throw new WeirError("storage_failed", message, { cause });
  }
}

function hold(connection: Connection): FolderLock {
  held.add(connection);
  return {
    release() {
      if (!held.delete(connection)) return;
      connection.exec("ROLLBACK");
      connection.close();
    },
  };
}
