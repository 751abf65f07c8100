import { exactNumber, isJsonObject, type Json, type JsonObject, messageOf, ownValue, WeirError } from "@weir/core";
import neo4j, { type Config, type Driver, type Plan, type Transaction } from "neo4j-driver";
import type { Rows } from "../connector.ts";
import { CONNECT_TIMEOUT_MS, type DriverTarget, type Limits, RowCollector, stoppable, timedOut } from "../driver.ts";
import { codeOf, type SourceErrorCode, sourceError } from "../source-errors.ts";
import { type TlsMode, tlsOrClearText, tlsSettingsOf } from "../tls-settings.ts";
import { instanceAsText, toJson } from "../to-json.ts";

/** A read transaction still allows LOAD CSV of the server's files, and commands and procedures that act outside it. */
const OUTSIDE_OPERATORS = /^(?:LoadCSV|Terminate|Show|ProcedureCall)/;
const READING_PROCEDURES = /^db\.(?:index\.\w+\.query\w+|labels|relationshipTypes|propertyKeys|schema\.\w+)\(/;
const ERROR_CODES: readonly (readonly [RegExp, SourceErrorCode])[] = [
  [/Security\.(?:Unauthorized|AuthenticationRateLimit|CredentialsExpired)/, "wrong_password"],
  [/Security\./, "permission_denied"],
  [/DatabaseNotFound/, "not_found"],
  [/Statement\.AccessMode/, "read_only"],
  [/ServiceUnavailable|SessionExpired|DatabaseUnavailable/, "unreachable"],
];

const MODES_BY_SCHEME: Readonly<Record<string, TlsMode>> = { "": "disable", s: "verify-full", ssc: "require" };

/** Runs Cypher in read transactions, which it never commits. */
export class Neo4jReader {
  readonly #name: string;
  readonly #driver: Driver;
  readonly #database: string | undefined;

  constructor({ name, connection, password }: DriverTarget) {
    const { protocol, host, username, pathname } = new URL(connection.url);
    const [scheme, security = ""] = protocol.slice(0, -1).split("+");
    const auth =
      password === undefined ? undefined : neo4j.auth.basic(decodeURIComponent(username) || "neo4j", password);
    this.#name = name;
    this.#database = decodeURIComponent(pathname.slice(1)) || undefined;
    this.#driver = neo4j.driver(`${scheme}://${host}`, auth, {
      ...encryptionOf(connection.url, security),
      telemetryDisabled: true,
      connectionTimeout: CONNECT_TIMEOUT_MS,
    });
  }

  /** @param isTrusted The text is our own, and needs no look at its plan. */
  async read(text: string, params: JsonObject, limits: Limits, isTrusted = false): Promise<Rows> {
    const session = this.#driver.session({ database: this.#database, defaultAccessMode: neo4j.session.READ });
    const run = async (): Promise<Rows> => {
      const transaction = await session.beginTransaction({ timeout: limits.timeoutMs });
      const bound = toCypher(params) as Record<string, unknown>;
      if (!isTrusted) await mustOnlyRead(transaction, text, bound);
      const result = transaction.run(text, bound);
      const collector = new RowCollector(limits);
      let columns: string[] | undefined;
      for await (const record of result) {
        columns ??= record.keys.map(String);
        if (!collector.add(toJson([...record.values()], fromCypher) as Json[])) break;
      }
      return collector.result(columns ?? (await result.keys()));
    };
    // Closing a session resets its connection, which ends the query in the server.
    let closing: Promise<void> | undefined;
    const close = (): Promise<void> => {
      closing ??= session.close().catch(() => {});
      return closing;
    };
    try {
      return await stoppable(limits.signal, close, run);
    } catch (error) {
      const code = codeOf(error);
      if (code.includes("TransactionTimedOut")) throw timedOut(limits.timeoutMs);
      throw sourceError(ERROR_CODES.find(([pattern]) => pattern.test(code))?.[1] ?? "bad_query", this.#name, error);
    } finally {
      await close();
    }
  }

  close(): Promise<void> {
    return this.#driver.close();
  }
}

/** @param security What follows the `+` in the scheme. The driver checks the host's name whenever it checks a certificate. */
function encryptionOf(url: string, security: string): Config {
  const mode = ownValue(MODES_BY_SCHEME, security);
  if (!mode) throw new WeirError("invalid_input", `Neo4j has no scheme that ends in "+${security}". Use +s or +ssc.`);
  const settings = tlsSettingsOf(url, { mode, isFromScheme: true });
  const tls = tlsOrClearText(settings);
  if (!tls) return {};
  const { ca, cert, key } = settings.files;
  const clientCertificate = cert && key ? { certfile: cert, keyfile: key } : undefined;
  if (!tls.rejectUnauthorized) return { encrypted: true, clientCertificate, trust: "TRUST_ALL_CERTIFICATES" };
  if (!tls.ca) return { encrypted: true, clientCertificate, trust: "TRUST_SYSTEM_CA_SIGNED_CERTIFICATES" };
  return {
    encrypted: true,
    clientCertificate,
    trust: "TRUST_CUSTOM_CA_SIGNED_CERTIFICATES",
    trustedCertificates: [ca as string],
  };
}

/** Has the server plan the query, and looks at what it would do. */
async function mustOnlyRead(transaction: Transaction, text: string, params: Record<string, unknown>): Promise<void> {
  const refuse = (what: string): WeirError =>
    new WeirError("read_only", `A query may only read the graph, and this one ${what}.`);
  const { summary } = await transaction.run(`EXPLAIN ${text}`, params).catch((error) => {
    throw /exactly one statement/.test(messageOf(error)) ? refuse("has several statements") : error;
  });
  if (summary.queryType !== "r" || !summary.plan) throw refuse("would write");
  const inspect = ({ operatorType, arguments: { Details = "" }, children }: Plan): void => {
    const isOutside =
      OUTSIDE_OPERATORS.test(operatorType) &&
      !(operatorType.startsWith("ProcedureCall") && READING_PROCEDURES.test(Details));
    if (isOutside || Details.includes("apoc.cypher.")) throw refuse(`uses ${operatorType.replace(/@.*/, "")}`);
    children.forEach(inspect);
  };
  inspect(summary.plan);
}

/** The driver sends a number as a float, which LIMIT refuses. */
function toCypher(value: Json | undefined): unknown {
  if (Array.isArray(value)) return value.map(toCypher);
  if (isJsonObject(value)) return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, toCypher(part)]));
  return Number.isSafeInteger(value) ? neo4j.int(value as number) : (value ?? null);
}

function fromCypher(value: object): Json | undefined {
  if (neo4j.isInt(value)) return exactNumber(value.toString());
  if (neo4j.isNode(value) || neo4j.isRelationship(value)) return toJson(value.properties, fromCypher);
  if (neo4j.isPath(value)) return toJson([value.start, ...value.segments.map(({ end }) => end)], fromCypher);
  return instanceAsText(value);
}
