import { type Json, WeirError } from "@weir/core";
import pg from "pg";
import Cursor from "pg-cursor";
import { decimalValue, exactInteger, isoTimestamp } from "../column-type.ts";
import type { Rows, Scalar } from "../connector.ts";
import { CONNECT_TIMEOUT_MS, type DriverTarget, type Limits, RowCollector, stoppable, timedOut } from "../driver.ts";
import { notOneSelect } from "../select-statement.ts";
import { codeOf, sourceError } from "../source-errors.ts";
import { withPassword } from "../with-password.ts";

const FETCH_ROWS = 2000;
const MAX_CONNECTIONS = 64;

/** A superuser's queries run as the role that can read every table, and no file. It exists from PostgreSQL 14. */
const DROP_PRIVILEGES = `SELECT set_config('row_security', 'off', true), set_config('role', rolname, true) FROM pg_roles
  WHERE rolname = 'pg_read_all_data' AND current_setting('is_superuser') = 'on'`;

type Convert = (text: string) => Json;

/** By type id: that of the scalar, that of its array, and how its text becomes JSON. */
const CONVERSIONS: readonly (readonly [number, number, Convert])[] = [
  [17, 1001, (hex) => Buffer.from(hex.slice(2), "hex").toString("base64")],
  [20, 1016, exactInteger],
  [700, 1021, decimalValue],
  [701, 1022, (text) => (Number.isFinite(Number(text)) ? Number(text) : text)],
  [1082, 1182, String],
  [1114, 1115, isoTimestamp],
  [1184, 1185, isoTimestamp],
  [1186, 1187, String],
  [1700, 1231, decimalValue],
];
const TEXT_ARRAY = 1009;

function parserFor(id: number): Convert {
  const standard = (typeId: number): Convert => pg.types.getTypeParser(typeId) as Convert;
  const [scalarId, , convert] = CONVERSIONS.find(([scalar, array]) => id === scalar || id === array) ?? [];
  if (convert === undefined) return standard(id);
  const deep = (value: Json): Json =>
    Array.isArray(value) ? value.map(deep) : value === null ? null : convert(String(value));
  return id === scalarId ? convert : (text) => deep(standard(TEXT_ARRAY)(text));
}

/** A pool whose every query runs alone in a read-only transaction. */
export class PostgresReader {
  readonly #name: string;
  readonly #config: pg.ClientConfig;
  readonly #pool: pg.Pool;

  constructor({ name, connection, password }: DriverTarget) {
    this.#name = name;
    this.#config = {
      connectionString: withPassword(connection.url, password),
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
      application_name: "weir",
    };
    this.#pool = new pg.Pool({ ...this.#config, max: MAX_CONNECTIONS, allowExitOnIdle: true });
    // A connection that breaks fails the query that uses it; the event would otherwise end the process.
    this.#pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  }

  async read(text: string, params: readonly Scalar[], limits: Limits): Promise<Rows> {
    const client = await this.#pool.connect().catch((error) => Promise.reject(this.#failure(error, limits)));
    try {
      const opened = (await client.query(`BEGIN READ ONLY; SET LOCAL statement_timeout = ${limits.timeoutMs};
        SET LOCAL TimeZone = 'UTC'; SET LOCAL DateStyle = 'ISO'; SET LOCAL bytea_output = 'hex'; ${DROP_PRIVILEGES};
        SELECT pg_backend_pid() AS pid`)) as unknown as pg.QueryResult<{ pid: number }>[];
      const cancel = (): void => void this.#cancel(opened.at(-1)?.rows[0]?.pid).catch(() => client.end());
      return await stoppable(limits.signal, cancel, () => fetchRows(client, text, params, limits));
    } catch (error) {
      throw this.#failure(error, limits);
    } finally {
      const isClean =
        !limits.signal.aborted &&
        (await client.query("ROLLBACK").then(
          () => true,
          () => false,
        ));
      client.release(!isClean);
    }
  }

  close(): Promise<void> {
    return this.#pool.end();
  }

  async #cancel(pid: number | undefined): Promise<void> {
    const client = new pg.Client(this.#config).on("error", () => {});
    try {
      await client.connect();
      await client.query("SELECT pg_cancel_backend($1)", [pid]);
    } finally {
      await client.end();
    }
  }

  /** See https://www.postgresql.org/docs/current/errcodes-appendix.html. */
  #failure(error: unknown, { timeoutMs }: Limits): WeirError {
    const code = codeOf(error);
    if (!(error instanceof pg.DatabaseError)) {
      return sourceError(/^SASL/.test((error as Error).message) ? "wrong_password" : "unreachable", this.#name, error);
    }
    if (code === "57014") return timedOut(timeoutMs);
    if (error.routine === "exec_parse_message") return notOneSelect();
    if (code.startsWith("28")) return sourceError("wrong_password", this.#name, error);
    if (/^(?:08(?!P)|53300|57P)/.test(code)) return sourceError("unreachable", this.#name, error);
    const trouble = ({ "3D000": "not_found", "42501": "permission_denied", "25006": "read_only" } as const)[code];
    if (trouble) return sourceError(trouble, this.#name, error);
    return new WeirError("bad_query", [error.message, error.hint].filter(Boolean).join(". "));
  }
}

/** A cursor uses the extended protocol, in which the server refuses a second statement. */
async function fetchRows(
  client: pg.PoolClient,
  text: string,
  params: readonly Scalar[],
  limits: Limits,
): Promise<Rows> {
  const cursor = client.query(
    new Cursor<Json[]>(text, [...params], { rowMode: "array", types: { getTypeParser: parserFor } }),
  );
  const next = (): Promise<{ rows: Json[][]; columns: string[] }> =>
    new Promise((resolve, reject) =>
      cursor.read(Math.min(FETCH_ROWS, limits.maxRows + 1), (error, rows, result) =>
        error ? reject(error) : resolve({ rows, columns: result?.fields.map(({ name }) => name) ?? [] }),
      ),
    );
  const collector = new RowCollector(limits);
  const first = await next();
  for (let { rows } = first; rows.length > 0; { rows } = await next()) {
    try {
      limits.signal.throwIfAborted();
      if (!rows.every((row) => collector.add(row))) break;
    } catch (error) {
      await cursor.close();
      throw error;
    }
  }
  await cursor.close();
  return { columns: first.columns, rows: collector.rows, truncated: collector.truncated };
}
