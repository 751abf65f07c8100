import { randomUUID } from "node:crypto";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { DuckDBConnection, DuckDBInstance, DuckDBResult, DuckDBValueConverter } from "@duckdb/node-api";
import { type Json, type JsonObject, messageOf, WeirError } from "@weir/core";
import { decimalValue, exactInteger, isoTimestamp } from "../column-type.ts";
import type { Rows, Scalar } from "../connector.ts";
import { type Limits, RowCollector, stoppable } from "../driver.ts";
import { notOneSelect, selectStatement } from "../select-statement.ts";
import { SQL_DIALECTS } from "../sql-dialect.ts";

const DEFAULT_MEMORY_LIMIT_MB = 512;
const MAX_SPILL_GB = 32;
const INTERRUPT_EVERY_MS = 50;

type Library = typeof import("@duckdb/node-api");

export const { quote } = SQL_DIALECTS.duckdb;
export const literal = (text: string): string => `'${text.replaceAll("'", "''")}'`;

export interface EngineOptions {
  /** Beyond this, a query spills to a temporary folder or fails with `too_large`. */
  readonly memoryLimitMb?: number;
  /** The only files that it can open. */
  readonly files?: readonly string[];
}

/** An in-memory DuckDB that reaches no network, loads no extension, and cannot be told otherwise. */
export class Engine {
  readonly #library: Library;
  readonly #instance: DuckDBInstance;

  private constructor(library: Library, instance: DuckDBInstance) {
    this.#library = library;
    this.#instance = instance;
  }

  static async open({ memoryLimitMb = DEFAULT_MEMORY_LIMIT_MB, files = [] }: EngineOptions = {}): Promise<Engine> {
    const library = await import("@duckdb/node-api");
    const instance = await library.DuckDBInstance.create(":memory:", {
      memory_limit: `${memoryLimitMb}MiB`,
      temp_directory: join(tmpdir(), `weir-duckdb-${randomUUID()}`),
      max_temp_directory_size: `${MAX_SPILL_GB}GiB`,
      autoinstall_known_extensions: "false",
      autoload_known_extensions: "false",
    });
    const engine = new Engine(library, instance);
    await engine.run(`SET GLOBAL TimeZone = 'UTC'; SET allowed_paths = [${files.map(literal)}];
      SET enable_external_access = false; SET lock_configuration = true`);
    return engine;
  }

  /** Runs our own statements, which may write. Never pass it a user's or a model's text. */
  run(sql: string, signal?: AbortSignal): Promise<Json[][]> {
    return this.#connected(signal, async (connection) => (await connection.run(sql)).convertRows<Json>(this.#toJson));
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
  select(sql: string, params: readonly Scalar[], limits: Limits): Promise<Rows> {
    return this.#connected(limits.signal, async (connection) => {
      await connection.run("BEGIN TRANSACTION READ ONLY");
      const statements = await connection.extractStatements(selectStatement(sql));
      if (statements.count !== 1) throw notOneSelect();
      const statement = await statements.prepare(0);
      if (statement.statementType !== this.#library.StatementType.SELECT) throw notOneSelect();
      for (const [at, value] of params.entries()) {
        if (typeof value !== "number") statement.bindValue(at + 1, value);
        else if (Number.isSafeInteger(value)) statement.bindBigInt(at + 1, BigInt(value));
        else statement.bindDouble(at + 1, value);
      }
      return this.#collect(await statement.stream(), limits);
    });
  }

  /** The syntax tree of a query, as `json_serialize_sql` gives it. */
  async parse(sql: string): Promise<JsonObject> {
    const [[tree] = []] = await this.run(`SELECT json_serialize_sql(${literal(sql)})::VARCHAR`);
    return JSON.parse(String(tree)) as JsonObject;
  }

  close(): void {
    this.#instance.closeSync();
  }

  async #collect(result: DuckDBResult, limits: Limits): Promise<Rows> {
    const columns = result.columnNames();
    const jsonAt = columns.flatMap((_, at) => (result.columnType(at).alias === "JSON" ? [at] : []));
    const collector = new RowCollector(limits);
    for await (const rows of result.yieldConvertedRows<Json>(this.#toJson)) {
      for (const at of jsonAt) for (const row of rows) row[at] = JSON.parse(String(row[at])) as Json;
      if (!rows.every((row) => collector.add(row))) break;
    }
    return { columns, rows: collector.rows, truncated: collector.truncated };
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
    const { DuckDBTypeId, DuckDBBlobValue, JsonDuckDBValueConverter } = this.#library;
    if (value === null || typeof value === "string") return value;
    if (typeof value === "bigint") return exactInteger(value);
    if (value instanceof DuckDBBlobValue) return Buffer.from(value.bytes).toString("base64");
    if (type.typeId === DuckDBTypeId.DECIMAL) return decimalValue(String(value));
    if (type.typeId === DuckDBTypeId.INTERVAL) return String(value);
    if (value instanceof this.#library.DuckDBTimestampTZValue && value.isFinite) {
      return `${isoTimestamp(String(this.#library.timestampValue(value.micros)))}Z`;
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
    return new WeirError("too_large", "The query needs more memory than it may use. Narrow it.");
  }
  return new WeirError("bad_query", message);
}
