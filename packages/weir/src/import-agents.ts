import type { Imported, ImportOptions } from "@weir/adapters";
import { SecretResolver } from "./node/secrets.ts";

export type { Imported, ImportOptions };

/**
 * The agents of an OpenAPI document, an A2A agent card, an MCP server or a file of registrations, ready to register.
 *
 * @example
 * const { agents, skipped } = await importAgents({ from: "billing.yaml", secrets: { apiKey: "env:BILLING_KEY" } });
 * await weir.agents.register(agents);
 */
export async function importAgents(options: ImportOptions): Promise<Imported> {
  const [{ findAgents }, { readDataFile }] = await Promise.all([
    import("@weir/adapters"),
    import("./files/read-data-file.ts"),
  ]);
  return findAgents(options, { secrets: new SecretResolver(process.env), readDataFile });
}
