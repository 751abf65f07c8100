import { connect, isIP, type Socket } from "node:net";
import { promisify } from "node:util";
import { exactNumber, type Json, parseExactJson, type WeirError } from "@weir/core";
import mysql, { type FieldPacket, type Pool, type PoolConnection, type PoolOptions, type SslOptions } from "mysql2";
import { isoTimestamp } from "../column-type.ts";
import type { Rows, Scalar } from "../connector.ts";
import { CONNECT_TIMEOUT_MS, type DriverTarget, type Limits, RowCollector, stoppable, timedOut } from "../driver.ts";
import { NegotiatedPools } from "../negotiated-pools.ts";
import { notOneSelect } from "../select-statement.ts";
import { isNetworkError, isTlsError, type SourceErrorCode, sourceError } from "../source-errors.ts";
import { attemptsOf, tlsSettingsOf } from "../tls-settings.ts";
import { withPassword } from "../with-password.ts";

const DEFAULT_PORT = 3306;
const MAX_CONNECTIONS = 64;
const MAX_PREPARED_STATEMENTS = 32;
const PARSE_ERROR = 1064;
/** MariaDB's, then MySQL's. */
const TIMEOUT_ERRORS = [1969, 3024];
const ERROR_CODES: Readonly<Record<number, SourceErrorCode>> = {
  1040: "unreachable",
  1044: "permission_denied",
  1045: "wrong_password",
  1049: "not_found",
  1130: "permission_denied",
  1142: "permission_denied",
  1143: "permission_denied",
  1227: "permission_denied",
  1698: "wrong_password",
  1792: "read_only",
  3159: "tls_failed",
};

/** A pool whose every query is one prepared statement in a read-only transaction. */
export class MysqlReader {
  readonly #name: string;
  readonly #pools: NegotiatedPools<{ readonly pool: Pool; readonly options: PoolOptions }>;

  constructor({ name, connection, password }: DriverTarget) {
    const pools = waysToConnect(withPassword(connection.url, password).replace(/^\w+/, "mysql")).map((way) => {
      const options = {
        ...way,
        connectTimeout: CONNECT_TIMEOUT_MS,
        dateStrings: true,
        jsonStrings: true,
        supportBigNumbers: true,
        maxPreparedStatements: MAX_PREPARED_STATEMENTS,
      };
      return { options, pool: mysql.createPool({ ...options, connectionLimit: MAX_CONNECTIONS }) };
    });
    this.#name = name;
    this.#pools = new NegotiatedPools(pools, isTlsError);
  }

  async read(text: string, params: readonly Scalar[], limits: Limits): Promise<Rows> {
    let connection: PoolConnection | undefined;
    let isClean = false;
    try {
      const [opened, { options }] = await this.#pools.connect(
        ({ pool }) => promisify(pool.getConnection).call(pool) as Promise<PoolConnection>,
      );
      connection = opened;
      await beginReading(opened, limits);
      await mustBeSelect(opened, text);
      const kill = (): void => void killQuery(options, opened).catch(() => opened.destroy());
      const result = await stoppable(limits.signal, kill, () => fetchRows(opened, text, params, limits));
      if (!result.truncated) await opened.promise().query("ROLLBACK");
      isClean = !result.truncated && !limits.signal.aborted;
      return result;
    } catch (error) {
      throw this.#failure(error, limits);
    } finally {
      if (isClean) connection?.release();
      else connection?.destroy();
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.#pools.all.map(({ pool }) => new Promise((resolve) => pool.end(resolve))));
  }

  #failure(error: unknown, { timeoutMs }: Limits): WeirError {
    const { errno = 0, fatal } = error as { errno?: number; fatal?: boolean };
    if (TIMEOUT_ERRORS.includes(errno)) return timedOut(timeoutMs);
    return sourceError(
      ERROR_CODES[errno] ?? (fatal || isNetworkError(error) ? "unreachable" : "bad_query"),
      this.#name,
      error,
    );
  }
}

function waysToConnect(address: string): PoolOptions[] {
  const given = new URL(address);
  given.searchParams.delete("multipleStatements");
  // The driver's own forms: an object of options, and the name of a set of CAs.
  if (/^\{|^Amazon RDS$/.test(given.searchParams.get("ssl") ?? "")) return [{ uri: given.href }];
  const isUnixSocket = given.searchParams.has("socketPath");
  const tls = tlsSettingsOf(given.href, { mode: isUnixSocket ? "disable" : "prefer", sslTrue: "require" });
  const host = given.hostname.replace(/^\[|\]$/g, "");
  // The driver gives TLS no name for a host that is an IP address, so Node would check the certificate against
  // "localhost". Node takes the name from the socket's `_host` instead, where there is one.
  const stream = (): Socket =>
    Object.assign(connect({ host, port: Number(given.port || DEFAULT_PORT), noDelay: true, keepAlive: true }), {
      _host: host,
    });
  return attemptsOf(tls).map((options) => {
    if (!options) return { uri: tls.url };
    const verifyIdentity = options.checkServerIdentity === undefined;
    return {
      uri: tls.url,
      ssl: { ...options, verifyIdentity } as SslOptions,
      ...(verifyIdentity && isIP(host) && { stream }),
    };
  });
}

async function killQuery(options: PoolOptions, { threadId }: PoolConnection): Promise<void> {
  const other = mysql.createConnection(options).on("error", () => {});
  await other
    .promise()
    .query(`KILL QUERY ${threadId}`)
    .finally(() => other.end(() => {}));
}

async function beginReading(connection: PoolConnection, { timeoutMs }: Limits): Promise<void> {
  // MariaDB runs the first comment and skips the second; MySQL does the reverse.
  const timeout = `/*M! , max_statement_time = ${timeoutMs / 1000} */ /*!50708 , max_execution_time = ${timeoutMs} */`;
  await connection.promise().query(`SET SESSION time_zone = '+00:00' ${timeout}`);
  await connection.promise().query("START TRANSACTION READ ONLY");
}

/** A read-only transaction still allows SELECT … INTO OUTFILE. The server's parser refuses that in a subquery. */
async function mustBeSelect(connection: PoolConnection, text: string): Promise<void> {
  try {
    await connection.promise().prepare(`SELECT EXISTS (\n${text}\n)`);
  } catch (error) {
    const { errno, message } = error as { errno?: number; message: string };
    throw errno === PARSE_ERROR && /near '(?:;|into\b|update\b|delete\b)/i.test(message) ? notOneSelect() : error;
  }
}

function fetchRows(connection: PoolConnection, sql: string, params: readonly Scalar[], limits: Limits): Promise<Rows> {
  return new Promise((resolve, reject) => {
    const collector = new RowCollector(limits);
    let fields: readonly FieldPacket[] = [];
    const finish = (): void => {
      connection.off("error", reject);
      resolve(collector.result(fields.map(({ name }) => name)));
    };
    connection.once("error", reject);
    connection
      .execute({ sql, rowsAsArray: true }, [...params])
      .on("fields", (described: FieldPacket[]) => {
        fields = described;
      })
      .on("result", (row) => {
        try {
          if (!collector.add((row as unknown as unknown[]).map((value, at) => toJson(value, fields[at])))) finish();
        } catch (error) {
          reject(error);
        }
      })
      .on("error", reject)
      .on("end", finish);
  });
}

function toJson(value: unknown, field: FieldPacket | undefined): Json {
  const { Types } = mysql;
  const type = field?.columnType;
  if (Buffer.isBuffer(value))
    return type === Types.BIT && value.length <= 6 ? value.readUIntBE(0, value.length) : value.toString("base64");
  // A FLOAT is sent in single precision, and would show digits that no one stored.
  if (typeof value === "number" && type === Types.FLOAT) return Number(value.toPrecision(7));
  if (typeof value !== "string") return value as Json;
  if (type === Types.JSON || field?.extendedFormat === "json") return parseExactJson(value);
  if (type === Types.NEWDECIMAL || type === Types.LONGLONG) return exactNumber(value);
  return type === Types.DATETIME || type === Types.TIMESTAMP ? isoTimestamp(value) : value;
}
