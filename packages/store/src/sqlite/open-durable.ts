import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { messageOf, WeirError } from "@weir/core";
import { refuseNewerFormat } from "../format.ts";
import { type Connection, connect } from "./connection.ts";

const BUSY_TIMEOUT_MS = 5000;

export interface DurableOptions {
  /** A file, whose folder is created if need be, or `:memory:`. */
  readonly path: string;
  readonly format: number;
  /** Creates whatever tables are missing. */
  readonly schema: string;
}

/** Opens one of Weir's own databases, in which a commit has reached the disk when it returns. */
export function openDurable({ path, format, schema }: DurableOptions): Connection {
  let opened: Connection | undefined;
  try {
    mkdirSync(dirname(path), { recursive: true });
    const connection = connect(path);
    opened = connection;
    connection.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
    const found = connection.prepare<{ user_version: number }>("PRAGMA user_version").all()[0]?.user_version ?? 0;
    refuseNewerFormat({ place: path, found, supported: format });
    // What is erased must not linger in the free pages.
    connection.exec("PRAGMA secure_delete = ON");
    connection.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL");
    if (found < format) connection.transaction(() => connection.exec(`${schema}; PRAGMA user_version = ${format}`));
    return { ...connection, close: () => closeCompactly(connection) };
  } catch (cause) {
    opened?.close();
    if (cause instanceof WeirError) throw cause;
    const mend = "Check that the folder can be written and that the file is Weir's, or choose another data folder.";
    throw new WeirError("storage_failed", `Cannot open ${path}: ${messageOf(cause)}. ${mend}`, { cause });
  }
}

/** libsql would leave the write-ahead log behind, at the 4 MB to which it grows. */
function closeCompactly(connection: Connection): void {
  try {
    connection.exec("PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)");
  } catch {
    // As on a full disk. The log then stays, and the next opening reads it.
  }
  connection.close();
}

/** Moves a database's write-ahead log into it and empties that log, which may hold old copies of deleted rows. */
export function emptyWriteAheadLog(path: string): void {
  const connection = connect(path);
  try {
    connection.exec("PRAGMA wal_checkpoint(TRUNCATE)");
  } finally {
    connection.close();
  }
}

/** The error for a commit that SQLite refused. */
export function writeFailure(path: string, cause: unknown): WeirError {
  const message = `Cannot write to ${path}: ${messageOf(cause)}. Check the disk's free space, then try again.`;
  return new WeirError("storage_failed", message, { cause, retryable: true });
}
