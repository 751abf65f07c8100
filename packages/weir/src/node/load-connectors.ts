import { importModule } from "@weir/agent";
import type { ConnectorDefinition } from "@weir/connectors";
import { WeirError } from "@weir/core";
import { providedModules } from "../provided-modules.ts";

/** The given connectors, and those that these modules export, alone or in lists. */
export async function loadConnectors(
  paths: readonly string[],
  given: readonly ConnectorDefinition[] = [],
): Promise<ConnectorDefinition[]> {
  if (paths.length === 0 && given.length === 0) return [];
  const { isConnector, requireDistinct } = await import("@weir/connectors");
  if (!given.every(isConnector))
    throw new WeirError("invalid_settings", "Each of createWeir's connectors must come from defineConnector.");
  const all = new Set(given);
  for (const path of paths) {
    const exported = Object.values(await importModule(path, await providedModules()))
      .flat()
      .filter(isConnector);
    if (exported.length === 0)
      throw new WeirError("invalid_settings", `${path} exports no connector. Export what defineConnector returns.`);
    for (const connector of exported) if (!given.some(({ name }) => name === connector.name)) all.add(connector);
  }
  requireDistinct([...all]);
  return [...all];
}
