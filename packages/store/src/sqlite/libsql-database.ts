import { createRequire } from "node:module";

type Handle = object;

/** The part of libsql's native addon that Weir uses. It is not libsql's public API, so its version is pinned. */
interface Addon {
  databaseOpen(path: string, token: "", cipher: "aes256cbc", key: "", timeoutMs: 0, remoteKey: ""): Handle;
  databaseExecSync(this: Handle, sql: string): void;
  databasePrepareSync(this: Handle, sql: string): Handle;
  databaseClose(this: Handle): void;
  statementRun(this: Handle, parameters: unknown[]): { changes: number };
  statementRowsSync(this: Handle, parameters: unknown[]): Handle;
  /** Fills the page from its start, and leaves the rest empty at the end of the rows. */
  rowsNext(this: Handle, page: unknown[]): void;
}

const ROWS_PER_PAGE = 100;
/** What follows the platform and the architecture in the names of the addon's packages. */
const ABIS = ["-gnu", "-musl", "", "-msvc", "-gnueabihf", "-musleabihf"];

let addon: Addon | undefined;

/** The first that loads. libsql's own wrapper chooses by a diagnostic report, which takes longer than opening a folder. */
function loadAddon(): Addon {
  const requireBesideLibsql = createRequire(createRequire(import.meta.url).resolve("libsql"));
  const platform = `${process.platform}-${process.arch}`;
  const failures: unknown[] = [];
  for (const abi of ABIS) {
    try {
      return requireBesideLibsql(`@libsql/${platform}${abi}`) as Addon;
    } catch (error) {
      failures.push(error);
    }
  }
  throw new AggregateError(
    failures,
    `libsql has no build that loads on ${platform}, and Node before 22.13 has no SQLite`,
  );
}

/** libsql in the shape of `node:sqlite`'s `DatabaseSync`, except that a statement's parameters come as one array. */
export class LibsqlDatabase {
  readonly #addon: Addon;
  readonly #database: Handle;

  constructor(path: string) {
    addon ??= loadAddon();
    this.#addon = addon;
    this.#database = addon.databaseOpen(path, "", "aes256cbc", "", 0, "");
  }

  exec(sql: string): void {
    this.#addon.databaseExecSync.call(this.#database, sql);
  }

  prepare(sql: string): { run(parameters: unknown[]): { changes: number }; all(parameters: unknown[]): unknown[] } {
    const { databasePrepareSync, statementRun, statementRowsSync } = this.#addon;
    const statement = databasePrepareSync.call(this.#database, sql);
    return {
      run: (parameters) => statementRun.call(statement, parameters),
      all: (parameters) => this.#readAll(statementRowsSync.call(statement, parameters)),
    };
  }

  close(): void {
    this.#addon.databaseClose.call(this.#database);
  }

  #readAll(cursor: Handle): unknown[] {
    const rows: unknown[] = [];
    for (;;) {
      const page = new Array<unknown>(ROWS_PER_PAGE);
      this.#addon.rowsNext.call(cursor, page);
      for (const row of page) {
        if (!row) return rows;
        rows.push(row);
      }
    }
  }
}
