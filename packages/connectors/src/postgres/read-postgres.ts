import { homedir } from "node:os";
import { join } from "node:path";
import { type Json, WeirError } from "@weir/core";
import pg from "pg";
import Cursor from "pg-cursor";
import type { Rows, Scalar } from "../connector.ts";
import { CONNECT_TIMEOUT_MS, type DriverTarget, type Limits, RowCollector, stoppable, timedOut } from "../driver.ts";
import { NegotiatedPools } from "../negotiated-pools.ts";
import { notOneSelect } from "../select-statement.ts";
import { codeOf, isTlsError, sourceError } from "../source-errors.ts";
import { attemptsOf, type TlsDefaults, tlsModeNamed, tlsSettingsOf } from "../tls-settings.ts";
import { withPassword } from "../with-password.ts";
import { parserFor, SERVER_TYPES, type ServerTypes } from "./postgres-types.ts";

const FETCH_ROWS = 2000;
const MAX_CONNECTIONS = 64;

/** A superuser's queries run as the role that can read every table, and no file. It exists from PostgreSQL 14. */
const DROP_PRIVILEGES = `SELECT set_config('row_security', 'off', true), set_config('role', rolname, true) FROM pg_roles
  WHERE rolname = 'pg_read_all_data' AND current_setting('is_superuser') = 'on'`;

/** What libpq does where the URL is silent. */
function tlsDefaults(): TlsDefaults {
  const caFile = process.env.PGSSLROOTCERT ?? join(homedir(), ".postgresql", "root.crt");
  return { mode: tlsModeNamed(process.env.PGSSLMODE) ?? "prefer", caFile, leave: ["sslnegotiation"] };
}

/** `pg_hba.conf` may admit a user only with TLS, or only without. */
const isAboutTls = (error: unknown): boolean => isTlsError(error) || codeOf(error) === "28000";

/** A pool whose every query runs alone in a read-only transaction. */
export class PostgresReader {
  readonly #name: string;
  readonly #pools: NegotiatedPools<pg.Pool>;
  #types: ServerTypes | undefined;

  constructor({ name, connection, password }: DriverTarget) {
    const tls = tlsSettingsOf(connection.url, tlsDefaults());
    const isUnixSocket = /[?&]host=(?:\/|%2F)|\/\/(?:[^/]*@)?%2F/i.test(tls.url);
    const pools = (isUnixSocket ? [false] : attemptsOf(tls)).map((ssl) => {
      const pool = new pg.Pool({
        connectionString: withPassword(tls.url, password),
        ssl,
        enableChannelBinding: /[?&]channel_binding=(?:require|prefer)/.test(tls.url),
        connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
        application_name: "weir",
        max: MAX_CONNECTIONS,
        allowExitOnIdle: true,
      });
      // A connection that breaks fails the query that uses it; the event would otherwise end the process.
      return pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
    });
    this.#name = name;
    this.#pools = new NegotiatedPools(pools, isAboutTls);
  }

  async read(text: string, params: readonly Scalar[], limits: Limits): Promise<Rows> {
    const [client, pool] = await this.#pools
      .connect((candidate) => candidate.connect())
      .catch((error) => Promise.reject(this.#failure(error, limits)));
    try {
      const opened = (await client.query(`BEGIN READ ONLY; SET LOCAL statement_timeout = ${limits.timeoutMs};
        SET LOCAL TimeZone = 'UTC'; SET LOCAL DateStyle = 'ISO'; SET LOCAL bytea_output = 'hex'; ${DROP_PRIVILEGES};
        SELECT pg_backend_pid() AS pid`)) as unknown as pg.QueryResult<{ pid: number }>[];
      const cancel = (): void => void cancelQuery(pool, opened.at(-1)?.rows[0]?.pid).catch(() => client.end());
      const types = this.#types ?? ((await client.query<ServerTypes>(SERVER_TYPES)).rows[0] as ServerTypes);
      this.#types = types;
      return await stoppable(limits.signal, cancel, () => fetchRows(client, { text, params, types }, limits));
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

  async close(): Promise<void> {
    await Promise.all(this.#pools.all.map((pool) => pool.end()));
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
    const errorCode = ({ "3D000": "not_found", "42501": "permission_denied", "25006": "read_only" } as const)[code];
    if (errorCode) return sourceError(errorCode, this.#name, error);
    return new WeirError("bad_query", [error.message, error.hint].filter(Boolean).join(". "));
  }
}

async function cancelQuery(pool: pg.Pool, pid: number | undefined): Promise<void> {
  const client = new pg.Client(pool.options).on("error", () => {});
  try {
    await client.connect();
    await client.query("SELECT pg_cancel_backend($1)", [pid]);
  } finally {
    await client.end();
  }
}

/** A cursor uses the extended protocol, in which the server refuses a second statement. */
async function fetchRows(
  client: pg.PoolClient,
  { text, params, types }: { text: string; params: readonly Scalar[]; types: ServerTypes },
  limits: Limits,
): Promise<Rows> {
  const getTypeParser = (id: number) => parserFor(id, types);
  const cursor = client.query(new Cursor<Json[]>(text, [...params], { rowMode: "array", types: { getTypeParser } }));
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
  return collector.result(first.columns);
}
