import { LibsqlDatabase } from "./libsql-database.ts";

/** No booleans: libsql aborts the process on one. */
export type SqlValue = string | number | Uint8Array | null;

export interface Statement<Row> {
  /** Returns how many rows changed. */
  run(...parameters: SqlValue[]): number;
  all(...parameters: SqlValue[]): Row[];
}

export interface Connection {
  exec(sql: string): void;
  prepare<Row = never>(sql: string): Statement<Row>;
  /** Commits what `work` wrote, or nothing if it throws. */
  transaction<T>(work: () => T): T;
  close(): void;
}

interface DriverStatement {
  run(...parameters: unknown[]): { changes: number | bigint };
  all(...parameters: unknown[]): unknown[];
}

interface DriverDatabase {
  exec(sql: string): void;
  prepare(sql: string): DriverStatement;
  close(): void;
}

interface Driver {
  readonly Database: new (path: string) => DriverDatabase;
  bind(parameters: SqlValue[]): unknown[];
}

const SQLITE_BUSY = 5;

let driver: Driver | undefined;

/** Opens an SQLite file with `node:sqlite` where Node has it, else with libsql. */
export function connect(path: string): Connection {
  driver ??= builtInDriver() ?? libsqlDriver();
  const { Database, bind } = driver;
  const database = new Database(path);
  return {
    exec: (sql) => database.exec(sql),
    prepare<Row>(sql: string): Statement<Row> {
      const statement = database.prepare(sql);
      return {
        run: (...parameters) => Number(statement.run(...bind(parameters)).changes),
        all: (...parameters) => statement.all(...bind(parameters)) as Row[],
      };
    },
    transaction: (work) => inTransaction(database, work),
    close: () => database.close(),
  };
}

/** A blob as the drivers return it, as bytes. */
export function bytesOf(blob: ArrayBuffer | Uint8Array): Buffer {
  return blob instanceof Uint8Array ? Buffer.from(blob.buffer, blob.byteOffset, blob.byteLength) : Buffer.from(blob);
}

/** Whether another connection holds the lock that a statement needed. */
export function isBusy(error: unknown): boolean {
  const { errcode, rawCode } = error as { errcode?: number; rawCode?: number };
  return ((errcode ?? rawCode ?? 0) & 0xff) === SQLITE_BUSY;
}

function inTransaction<T>(database: DriverDatabase, work: () => T): T {
  database.exec("BEGIN IMMEDIATE");
  try {
    const result = work();
    database.exec("COMMIT");
    return result;
  } catch (error) {
    try {
      database.exec("ROLLBACK");
    } catch {
      // After a full disk or an I/O error, SQLite has rolled back by itself.
    }
    throw error;
  }
}

function builtInDriver(): Driver | undefined {
  const { emitWarning } = process;
  // Loading the module warns that it is experimental, which a user can do nothing about.
  process.emitWarning = () => {};
  try {
    const sqlite = process.getBuiltinModule("node:sqlite") as { DatabaseSync: Driver["Database"] } | undefined;
    return sqlite && { Database: sqlite.DatabaseSync, bind: (parameters) => parameters };
  } finally {
    process.emitWarning = emitWarning;
  }
}

function libsqlDriver(): Driver {
  return {
    Database: LibsqlDatabase,
    // Always one array: libsql reads a lone object as named parameters, and aborts if that is a Buffer.
    bind: (parameters) => [parameters.map((value) => (value instanceof Uint8Array ? bytesOf(value) : value))],
  };
}
