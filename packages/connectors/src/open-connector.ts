import { messageOf, type SourceKind, WeirError } from "@weir/core";
import { CAPABILITIES } from "./capabilities.ts";
import type { Connector, ConnectorTarget } from "./connector.ts";
import { type Driver, type DriverTarget, withLimits } from "./driver.ts";
import { Slots } from "./slots.ts";

const DEFAULT_CONCURRENCY = 4;
const MAX_SAMPLE_BYTES = 64 * 2 ** 20;
const SAMPLE_TIMEOUT_MS = 10 * 60_000;

type OpenDriver = (target: DriverTarget) => Driver | Promise<Driver>;

const DRIVERS: Readonly<Partial<Record<SourceKind, () => Promise<{ open: OpenDriver }>>>> = {
  sqlite: () => import("./sqlite/index.ts"),
  postgres: () => import("./postgres/index.ts"),
  mysql: () => import("./mysql/index.ts"),
  mongodb: () => import("./mongodb/index.ts"),
  neo4j: () => import("./neo4j/index.ts"),
  redis: () => import("./redis/index.ts"),
  qdrant: () => import("./qdrant/index.ts"),
  files: () => import("./files/index.ts"),
  text: () => import("./text/index.ts"),
  model: () => import("./model/index.ts"),
};

export type OpenSource = Connector & Pick<Driver, "passages">;

export interface ConnectorDependencies {
  readonly secrets: { resolve(reference: string): Promise<string> };
}

/**
 * Opens a source, loading its driver on first use. A server is first contacted by the first call.
 *
 * @example
 * const connector = await openConnector(source, { secrets });
 * const { rows } = await connector.query({ language: "sql", text: "SELECT * FROM t WHERE id = ?", params: [7] });
 */
export async function openConnector(target: ConnectorTarget, { secrets }: ConnectorDependencies): Promise<OpenSource> {
  const { name, connection } = target;
  const load = DRIVERS[connection.kind];
  if (load === undefined) {
    throw new WeirError("not_queryable", `The source "${name}" is only described. Add it with a URL to query it.`);
  }
  const password = connection.passwordFrom === undefined ? undefined : await secrets.resolve(connection.passwordFrom);
  const conceal = (error: unknown): never => {
    throw withoutSecret(error, password);
  };
  const driver = await load()
    .then(({ open }) => open({ ...target, password }))
    .catch((error) => conceal(error instanceof WeirError ? error : cannotOpen(name, error)));
  const capabilities = CAPABILITIES[connection.kind];
  const slots = new Slots(connection.load?.concurrency ?? DEFAULT_CONCURRENCY);

  return {
    ...capabilities,
    describe: ({ wants = () => true, signal = new AbortController().signal } = {}) =>
      slots.run(() => driver.describe({ wants, signal }), signal).catch(conceal),
    sample(request) {
      const { rows: maxRows, signal } = request;
      const wanted = { maxRows, signal, maxBytes: MAX_SAMPLE_BYTES, timeoutMs: SAMPLE_TIMEOUT_MS };
      return withLimits(wanted, connection.load, (limits) =>
        slots.run(() => driver.sample(request, { ...limits, lenient: true }), limits.signal),
      ).catch(conceal);
    },
    async query(query, { askModel, ...wanted } = {}) {
      if (query.language !== capabilities.language) {
        throw new WeirError("bad_query", `The source "${name}" takes ${capabilities.language}, not ${query.language}.`);
      }
      return withLimits(wanted, connection.load, (limits) =>
        slots.run(() => driver.query(query, { ...limits, askModel }), limits.signal),
      ).catch(conceal);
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
