import { type Agent, isAgent, type Logger } from "@weir/agent";
import { clientOver, type WeirClient } from "@weir/client";
import type { ConnectorDefinition } from "@weir/connectors";
import { WeirError } from "@weir/core";
import type { ChatModel } from "@weir/models";
import type { ServiceName } from "./node/services.ts";
import { startNode } from "./node/start-node.ts";
import { loadSettings, type SettingsInput } from "./settings/index.ts";

export type Weir = WeirClient;

/** Any setting of `weir.yaml` can be given here, and wins over the file and the `WEIR_*` variables. */
export interface WeirOptions extends Omit<SettingsInput, "agents" | "connectors" | "models" | "url" | "port"> {
  /** Hosted in this process, and put in the registry. One that listens to a service's tag replaces that service. */
  readonly agents?: readonly Agent[];
  /** Further kinds of source, from `defineConnector`. */
  readonly connectors?: readonly ConnectorDefinition[];
  /** Chat models: settings by name, or ready-made ones. The first is the default. */
  readonly models?: SettingsInput["models"] | readonly ChatModel[];
  /** A settings file, or `false` for none. By default, `weir.yaml` in the working folder, if it is there. */
  readonly config?: string | false;
  /** The services to run in this process. By default: none where Kafka and MongoDB are both set, and otherwise all. */
  readonly services?: readonly ServiceName[] | "all";
  readonly logger?: Logger;
}

/**
 * Opens Weir, and resumes whatever work was open. Close it to let the process exit.
 *
 * @example
 * const weir = await createWeir({ dataDir: ".weir", agents: [greeter] });
 * const session = await weir.sessions.create({ agents: ["greeter"] });
 * await weir.close();
 */
export async function createWeir(options: WeirOptions = {}): Promise<Weir> {
  const { agents = [], connectors, models, config, services, logger, ...values } = options;
  if (!agents.every(isAgent))
    throw new WeirError("invalid_agent", "Each of createWeir's agents must come from defineAgent.");
  const ready = Array.isArray(models) ? (models as readonly ChatModel[]) : undefined;
  const given = { origin: "createWeir's options", values: ready ? values : { ...values, models } };
  const settings = await loadSettings({ config, env: process.env, given });
  return clientOver((await startNode({ settings, agents, connectors, services, models: ready, logger })).api);
}
