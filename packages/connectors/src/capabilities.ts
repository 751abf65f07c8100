import type { QueryDialect, SourceConnection } from "@weir/messages";
import { BUILT_IN_CONNECTORS } from "./built-in-connectors.ts";
import type { Capabilities, Pushdown } from "./connector.ts";

const EVERYTHING: Pushdown = {
  filter: "any",
  join: true,
  aggregate: true,
  limit: true,
  maxParams: 30_000,
};
const LOOKUP: Pushdown = { ...EVERYTHING, filter: "equality", join: false, aggregate: false };
const NOTHING: Pushdown = { ...LOOKUP, filter: "none", limit: false, maxParams: 0 };

const CAPABILITIES: Readonly<Record<QueryDialect, Capabilities>> = {
  sqlite: { language: "sql", dialect: "sqlite", pushdown: EVERYTHING },
  postgres: { language: "sql", dialect: "postgres", pushdown: EVERYTHING },
  mysql: { language: "sql", dialect: "mysql", pushdown: EVERYTHING },
  duckdb: { language: "sql", dialect: "duckdb", pushdown: EVERYTHING },
  mongodb: { language: "mongodb", pushdown: { ...EVERYTHING, join: false } },
  cypher: { language: "cypher", pushdown: { ...EVERYTHING, join: false } },
  scan: { language: "scan", pushdown: LOOKUP },
  prompt: { language: "prompt", pushdown: NOTHING },
};

/** A source's query language and the operations that it can run itself. It needs no open connection. */
export function capabilitiesOf({ connection }: { readonly connection: SourceConnection }): Capabilities {
  const dialect = connection.dialect ?? BUILT_IN_CONNECTORS.find(({ name }) => name === connection.kind)?.dialect;
  return dialect ? CAPABILITIES[dialect] : { language: "scan", pushdown: NOTHING };
}
