import type { SourceKind } from "@weir/core";
import type { Capabilities, Pushdown } from "./connector.ts";

const EVERYTHING: Pushdown = {
  filter: "any",
  project: true,
  join: true,
  aggregate: true,
  sort: true,
  limit: true,
  nearest: false,
  maxParams: 30_000,
};
const LOOKUP: Pushdown = { ...EVERYTHING, filter: "equality", join: false, aggregate: false, sort: false };
const NOTHING: Pushdown = { ...LOOKUP, filter: "none", project: false, limit: false, maxParams: 0 };

/** What each kind of source speaks and can do. A plan can be made from this with no connection open. */
export const CAPABILITIES: Readonly<Record<SourceKind, Capabilities>> = {
  sqlite: { language: "sql", dialect: "sqlite", pushdown: EVERYTHING },
  postgres: { language: "sql", dialect: "postgres", pushdown: EVERYTHING },
  mysql: { language: "sql", dialect: "mysql", pushdown: EVERYTHING },
  files: { language: "sql", dialect: "duckdb", pushdown: EVERYTHING },
  text: { language: "sql", dialect: "duckdb", pushdown: EVERYTHING },
  mongodb: { language: "mongodb", pushdown: { ...EVERYTHING, join: false } },
  neo4j: { language: "cypher", pushdown: { ...EVERYTHING, join: false } },
  redis: { language: "scan", pushdown: LOOKUP },
  qdrant: { language: "scan", pushdown: { ...LOOKUP, nearest: true } },
  model: { language: "prompt", pushdown: NOTHING },
  described: { language: "scan", pushdown: NOTHING },
};
