import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type {
  DuckDBConnection,
  DuckDBInstance,
  DuckDBResult,
  DuckDBType,
  DuckDBValueConverter,
} from "@duckdb/node-api";
import {
  exactNumber,
  isJsonObject,
  type Json,
  type JsonObject,
  messageOf,
  parseExactJson,
  Slots,
  WeirError,
} from "@weir/core";
import type { ColumnType } from "@weir/messages";
import { columnTypeOf, isoTimestamp } from "../column-type.ts";
import type { Rows, Scalar } from "../connector.ts";
import { type Limits, RowCollector, stoppable } from "../driver.ts";
import { notOneSelect, selectStatement } from "../select-statement.ts";
import { SQL_DIALECTS } from "../sql-dialect.ts";

const DEFAULT_MEMORY_LIMIT_MB = 512;
const DEFAULT_SPILL_LIMIT_MB = 4096;
const INTERRUPT_EVERY_MS = 50;

/** A running query holds one of Node's worker threads. One is always left for files, name look-ups and parsing. */
const threads = new Slots(Math.max(1, (Number(process.env.UV_THREADPOOL_SIZE) || 4) - 1));

type DuckDbModule = typeof import("@duckdb/node-api");

export const { quote } = SQL_DIALECTS.duckdb;
export const literal = (text: string): string => `'${text.replaceAll("'", "''")}'`;

export interface EngineOptions {
  /** Beyond this, a query spills to a temporary folder or fails with `too_large`. */
  readonly memoryLimitMb?: number;
  /** A query that needs more than this in the temporary folder fails with `too_large`. */
  readonly spillLimitMb?: number;
  /** All its queries are known to be brief, so they do not wait behind those of other engines. */
  readonly brief?: boolean;
  /** The only files that it can open. */
  readonly files?: readonly string[];
}

export interface TypedRows extends Rows {
  readonly types: readonly ColumnType[];
}

/** An in-memory DuckDB that reaches no network, loads no extension, and cannot be told otherwise. */
export class Engine {
  readonly #duckdb: DuckDbModule;
  readonly #instance: DuckDBInstance;
  readonly #spillFolder: string;
  readonly #isBrief: boolean;

  private constructor(duckdb: DuckDbModule, instance: DuckDBInstance, spillFolder: string, isBrief: boolean) {
    this.#duckdb = duckdb;
    this.#instance = instance;
    this.#spillFolder = spillFolder;
    this.#isBrief = isBrief;
  }

  static async open(options: EngineOptions = {}): Promise<Engine> {
    const { memoryLimitMb = DEFAULT_MEMORY_LIMIT_MB, spillLimitMb = DEFAULT_SPILL_LIMIT_MB, files = [] } = options;
    const duckdb = await import("@duckdb/node-api");
    const spillFolder = join(tmpdir(), `weir-duckdb-${randomUUID()}`);
    const instance = await duckdb.DuckDBInstance.create(":memory:", {
      memory_limit: `${memoryLimitMb}MiB`,
      temp_directory: spillFolder,
      autoinstall_known_extensions: "false",
      autoload_known_extensions: "false",
    });
    const engine = new Engine(duckdb, instance, spillFolder, options.brief ?? false);
    // DuckDB ignores a limit on temporary files that is given with the options above.
    await engine.run(`SET max_temp_directory_size = '${spillLimitMb}MiB';
      SET GLOBAL TimeZone = 'UTC'; SET GLOBAL error_on_division_by_zero = false;
      SET GLOBAL ieee_floating_point_ops = false; SET allowed_paths = [${files.map(literal)}];
      SET enable_external_access = false; SET lock_configuration = true`);
    return engine;
  }

  /** Runs our own statements, which may write. Never pass it a user's or a model's text. */
  run(sql: string, signal?: AbortSignal): Promise<Json[][]> {
    return this.#connected(signal, async (connection) => {
      const result = await connection.run(sql);
      return result.convertRows<Json>(this.#toJson).finally(() => result.closeSync());
    });
  }

  /** Appends rows to a table whose columns are all text. */
  append(table: string, width: number, rows: readonly (readonly (string | null | undefined)[])[]): Promise<void> {
    return this.#connected(undefined, async (connection) => {
      const appender = await connection.createAppender(table);
      for (const row of rows) {
        for (let at = 0; at < width; at++) {
          const cell = row[at];
          if (typeof cell === "string") appender.appendVarchar(cell);
          else appender.appendNull();
        }
        appender.endRow();
      }
      appender.closeSync();
    });
  }

  /** Runs anyone's query: one SELECT, in a read-only transaction. */
  async select(sql: string, params: readonly Scalar[], limits: Limits): Promise<Rows> {
    const { types: _types, ...rows } = await this.selectTyped(sql, params, limits);
    return rows;
  }

  /** As `select`, with the type of each column. */
  selectTyped(sql: string, params: readonly Scalar[], limits: Limits): Promise<TypedRows> {
    const run = (): Promise<TypedRows> =>
      this.#connected(limits.signal, (connection) => this.#select(connection, sql, params, limits));
    return this.#isBrief ? run() : threads.run(run, limits.signal);
  }

  /** The syntax tree of a query, as `json_serialize_sql` gives it. */
  async parse(sql: string): Promise<JsonObject> {
    const [[tree] = []] = await this.run(`SELECT json_serialize_sql(${literal(sql)})::VARCHAR`);
    return JSON.parse(String(tree)) as JsonObject;
  }

  close(): void {
    this.#instance.closeSync();
    rmSync(this.#spillFolder, { recursive: true, force: true });
  }

  /**
   * Every handle is released here, and only while the connection is idle. Left to the garbage collector, one would be
   * released on the main thread, which would then wait for the lock that the running query holds.
   */
  async #select(
    connection: DuckDBConnection,
    sql: string,
    params: readonly Scalar[],
    limits: Limits,
  ): Promise<TypedRows> {
    (await connection.run("BEGIN TRANSACTION READ ONLY")).closeSync();
    const statements = await connection.extractStatements(selectStatement(sql));
    if (statements.count !== 1) throw notOneSelect();
    const statement = await statements.prepare(0);
    let result: DuckDBResult | undefined;
    try {
      if (statement.statementType !== this.#duckdb.StatementType.SELECT) throw notOneSelect();
      for (const [at, value] of params.entries()) {
        if (typeof value !== "number") statement.bindValue(at + 1, value);
        else if (Number.isSafeInteger(value)) statement.bindBigInt(at + 1, BigInt(value));
        else statement.bindDouble(at + 1, value);
      }
      result = await statement.stream();
      return await this.#collect(result, limits);
    } finally {
      result?.closeSync();
      statement.destroySync();
    }
  }

  async #collect(result: DuckDBResult, limits: Limits): Promise<TypedRows> {
    const columns = result.columnNames();
    const jsonAt = columns.flatMap((_, at) => (holdsJson(result.columnType(at)) ? [at] : []));
    const types = result.columnTypes().map((type) => columnTypeOf(type.alias ?? String(type)));
    const collector = new RowCollector(limits);
    for await (const rows of result.yieldConvertedRows<Json>(this.#toJson)) {
      for (const at of jsonAt) for (const row of rows) row[at] = parsedJson(row[at] ?? null, result.columnType(at));
      if (!rows.every((row) => collector.add(row))) break;
    }
    return { ...collector.result(columns), types };
  }

  async #connected<T>(signal: AbortSignal | undefined, work: (connection: DuckDBConnection) => Promise<T>): Promise<T> {
    const connection = await this.#instance.connect();
    let interrupting: NodeJS.Timeout | undefined;
    // An interrupt that lands between two calls is lost, so it is repeated.
    const interrupt = (): void => {
      interrupting = setInterval(() => connection.interrupt(), INTERRUPT_EVERY_MS);
    };
    try {
      return await (signal ? stoppable(signal, interrupt, () => work(connection)) : work(connection));
    } catch (error) {
      throw signal?.aborted ? signal.reason : engineError(error);
    } finally {
      clearInterval(interrupting);
      connection.closeSync();
    }
  }

  readonly #toJson: DuckDBValueConverter<Json> = (value, type, converter) => {
    const { DuckDBTypeId, DuckDBBlobValue, JsonDuckDBValueConverter } = this.#duckdb;
    if (value === null || typeof value === "string") return value;
    if (typeof value === "bigint") return exactNumber(value);
    if (value instanceof DuckDBBlobValue) return Buffer.from(value.bytes).toString("base64");
    if (type.typeId === DuckDBTypeId.DECIMAL) return exactNumber(String(value));
    if (type.typeId === DuckDBTypeId.INTERVAL) return String(value);
    if (value instanceof this.#duckdb.DuckDBTimestampTZValue && value.isFinite) {
      return `${isoTimestamp(String(this.#duckdb.timestampValue(value.micros)))}Z`;
    }
    if (DuckDBTypeId[type.typeId].startsWith("TIMESTAMP")) return isoTimestamp(String(value));
    return JsonDuckDBValueConverter(value, type, converter as typeof JsonDuckDBValueConverter);
  };
}

function engineError(error: unknown): WeirError {
  if (error instanceof WeirError) return error;
  const message = messageOf(error).replace(/^Failed to extract statements: /, "");
  if (/^Permission Error|read-only mode/.test(message)) {
    return new WeirError("read_only", "A query may only read the registered tables: no file, address or setting.");
  }
  if (message.startsWith("Out of Memory")) {
    return new WeirError("too_large", "The query needs more memory and temporary files than it may use. Narrow it.");
  }
  return new WeirError("bad_query", message);
}

/** JSON, or a list or a struct with some at any depth. DuckDB gives each such value as text. */
function holdsJson(type: DuckDBType): boolean {
  if ("entryTypes" in type) return type.entryTypes.some(holdsJson);
  return type.alias === "JSON" || ("valueType" in type && !("keyType" in type) && holdsJson(type.valueType));
}

function parsedJson(value: Json, type: DuckDBType): Json {
  if (value === null || !holdsJson(type)) return value;
  if ("entryTypes" in type && isJsonObject(value))
    return Object.fromEntries(
      Object.entries(value).map(([name, field]) => [name, parsedJson(field ?? null, type.typeForEntry(name))]),
    );
  if ("valueType" in type && Array.isArray(value)) return value.map((each) => parsedJson(each, type.valueType));
  return parseExactJson(String(value));
}
