import { messageOf, Slots, WeirError } from "@weir/core";
import { BUILT_IN_CONNECTORS } from "./built-in-connectors.ts";
import { capabilitiesOf } from "./capabilities.ts";
import type { Connector, ConnectorTarget, QueryLimits } from "./connector.ts";
import type { ConnectorDefinition } from "./connector-contract.ts";
import { type DescribeRequest, type Driver, type Limits, withLimits } from "./driver.ts";

const DEFAULT_CONCURRENCY = 4;
const MAX_SAMPLE_BYTES = 64 * 2 ** 20;
const SAMPLE_TIMEOUT_MS = 10 * 60_000;
const MAX_SCHEMA_ROWS = 2_000_000;

export type OpenSource = Connector & Pick<Driver, "passages">;

export interface ConnectorDependencies {
  readonly secrets: { resolve(reference: string): Promise<string> };
  /** Those that the user added. */
  readonly connectors?: readonly ConnectorDefinition[];
}

/**
 * Opens a source, loading its driver on first use. A server is first contacted by the first call.
 *
 * @example
 * const connector = await openConnector(source, { secrets });
 * const { rows } = await connector.query({ language: "sql", text: "SELECT * FROM t WHERE id = ?", params: [7] });
 */
export async function openConnector(
  target: ConnectorTarget,
  { secrets, connectors = [] }: ConnectorDependencies,
): Promise<OpenSource> {
  const { name, connection } = target;
  if (connection.kind === "described")
    throw new WeirError("not_queryable", `The source "${name}" is only described. Add it with a URL to query it.`);
  const definition = [...BUILT_IN_CONNECTORS, ...connectors].find((known) => known.name === connection.kind);
  if (definition === undefined) {
    const why = `This process has no connector named "${connection.kind}", which "${name}" needs.`;
    throw new WeirError("not_queryable", `${why} List its module under "connectors" in the settings.`);
  }
  const password = connection.passwordFrom === undefined ? undefined : await secrets.resolve(connection.passwordFrom);
  const conceal = (error: unknown): never => {
    throw withoutSecret(error, password);
  };
  const driver = await Promise.resolve()
    .then(() => definition.driver({ ...target, password }))
    .catch((error) => conceal(error instanceof WeirError ? error : cannotOpen(name, error)));
  const capabilities = capabilitiesOf(target);
  const slots = new Slots(connection.load?.concurrency ?? DEFAULT_CONCURRENCY);
  const run = <T>(wanted: QueryLimits, work: (limits: Limits) => Promise<T>): Promise<T> =>
    withLimits(wanted, connection.load, (limits) => slots.run(() => work(limits), limits.signal)).catch(conceal);

  return {
    ...capabilities,
    describe({ wants = () => true, signal = new AbortController().signal } = {}) {
      const cap = { timeoutMs: connection.load?.timeoutMs, maxRows: MAX_SCHEMA_ROWS };
      const request: DescribeRequest = { wants, signal, limited: (read) => withLimits({ signal }, cap, read) };
      return slots.run(() => driver.describe(request), signal).catch(conceal);
    },
    sample(request) {
      const { table, columns, rows: maxRows, signal } = request;
      return run({ maxRows, signal, maxBytes: MAX_SAMPLE_BYTES, timeoutMs: SAMPLE_TIMEOUT_MS }, (given) => {
        const limits = { ...given, lenient: true };
        return (
          driver.sample?.(request, limits) ?? driver.query({ language: "scan", table: table.name, columns }, limits)
        );
      });
    },
    async query(query, { askModel, ...wanted } = {}) {
      if (query.language !== capabilities.language) {
        throw new WeirError("bad_query", `The source "${name}" takes ${capabilities.language}, not ${query.language}.`);
      }
      return run(wanted, (limits) => driver.query(query, { ...limits, askModel }));
    },
    passages: driver.passages,
    close: () => driver.close(),
  };
}

function cannotOpen(name: string, error: unknown): WeirError {
  return new WeirError("invalid_input", `The source "${name}" cannot be opened: ${messageOf(error)}. Check its URL.`);
}

/** Drivers are known to quote the address that they were given. */
function withoutSecret(error: unknown, password: string | undefined): unknown {
  const message = messageOf(error);
  if (!password) return error;
  const hidden = [password, encodeURIComponent(password)].reduce(
    (text, form) => text.replaceAll(`:${form}@`, ":***@"),
    message,
  );
  return hidden === message ? error : new WeirError(error instanceof WeirError ? error.code : "unreachable", hidden);
}
