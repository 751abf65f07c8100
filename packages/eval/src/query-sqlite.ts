import { openConnector } from "@weir/connectors";
import type { Json } from "@weir/core";

/** Runs a label's SQL directly on a SQLite file, since SQLite's dialect differs from the one that Weir takes. */
export async function querySqlite(url: string, text: string): Promise<Json[][]> {
  const source = { name: "labels", connection: { kind: "sqlite", url } } as const;
  const connector = await openConnector(source, { secrets: { resolve: async () => "" } });
  return (await connector.query({ language: "sql", text }).finally(() => connector.close())).rows;
}
