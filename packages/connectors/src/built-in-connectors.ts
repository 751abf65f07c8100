import { WeirError } from "@weir/core";
import type { QueryDialect } from "@weir/messages";
import type { ConnectorDefinition } from "./connector-contract.ts";
import { defineConnector } from "./define-connector.ts";

type Load = () => Promise<{ open: ConnectorDefinition["driver"] }>;

const builtIn = (name: string, dialect: QueryDialect, schemes: string[], load: Load): ConnectorDefinition =>
  defineConnector({ name, dialect, schemes, driver: async (target) => (await load()).open(target) });

/** Each driver loads on first use. Those with no scheme are chosen by what a path or a bucket holds. */
export const BUILT_IN_CONNECTORS: readonly ConnectorDefinition[] = [
  builtIn("sqlite", "sqlite", [], () => import("./sqlite/index.ts")),
  builtIn("postgres", "postgres", ["postgres", "postgresql"], () => import("./postgres/index.ts")),
  builtIn("mysql", "mysql", ["mysql", "mariadb"], () => import("./mysql/index.ts")),
  builtIn("mongodb", "mongodb", ["mongodb"], () => import("./mongodb/index.ts")),
  builtIn("neo4j", "cypher", ["neo4j", "bolt"], () => import("./neo4j/index.ts")),
  builtIn("redis", "scan", ["redis", "rediss", "valkey", "valkeys"], () => import("./redis/index.ts")),
  builtIn("qdrant", "scan", ["qdrant"], () => import("./qdrant/index.ts")),
  builtIn("files", "duckdb", [], () => import("./files/index.ts")),
  builtIn("text", "duckdb", [], () => import("./text/index.ts")),
  builtIn("model", "prompt", ["model"], () => import("./model/index.ts")),
];

/** Throws where a connector takes a name or a scheme that another has. */
export function requireDistinct(added: readonly ConnectorDefinition[]): void {
  const taken = new Set(["described", "s3", "file"]);
  for (const { name, schemes } of [...BUILT_IN_CONNECTORS, ...added]) {
    const clash = [name, ...schemes].find((word) => taken.has(word));
    if (clash) throw new WeirError("invalid_settings", `The connector "${name}" uses "${clash}", which is taken.`);
    for (const word of [name, ...schemes]) taken.add(word);
  }
}
