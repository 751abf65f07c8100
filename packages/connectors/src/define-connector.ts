import { parse, WeirError } from "@weir/core";
import { QueryDialectSchema, SourceKindSchema } from "@weir/messages";
import { z } from "zod";
import type { ConnectorDefinition, ConnectorOptions } from "./connector-contract.ts";

const NamesSchema = z.object({
  name: SourceKindSchema,
  schemes: z.array(z.string().regex(/^[a-z][a-z\d]+$/, "a scheme is two or more small letters or digits")).optional(),
  dialect: QueryDialectSchema,
});

/**
 * Defines a kind of source. Weir adds pushdown, access rules, sampling, timeouts and limits on rows and load.
 *
 * @example
 * const warehouse = defineConnector({
 *   name: "warehouse",
 *   dialect: "postgres",
 *   open: ({ url, password }) => ({ tables: () => listTables(url), query: (text, params) => run(url, text, params) }),
 * });
 */
export function defineConnector(options: ConnectorOptions): ConnectorDefinition {
  const { name, schemes = [name], dialect } = parse(NamesSchema, options, { what: "The connector" });
  const definition = { connectorVersion: 1, name, schemes, dialect } as const;
  if ("driver" in options) return { ...definition, driver: options.driver };
  if (typeof options.open !== "function" || ["mongodb", "cypher", "prompt"].includes(dialect))
    throw new WeirError("invalid_input", `The connector "${name}" needs "open", and a SQL dialect or "scan".`);
  return {
    ...definition,
    driver: async (target) => (await import("./client-driver.ts")).clientDriver(options, target),
  };
}

export function isConnector(value: unknown): value is ConnectorDefinition {
  return (value as Partial<ConnectorDefinition> | undefined)?.connectorVersion === 1;
}
