import { Recent } from "@weir/core";
import type { RegisteredAgent, Requester } from "@weir/messages";
import type { Agent } from "../define-agent.ts";
import type { Service } from "../service.ts";
import { AgentResolver } from "./agent-resolver.ts";

const MAX_ADDRESSES = 10_000;

export interface AgentAddress {
  readonly tenant: string;
  readonly name: string;
  readonly version: number | undefined;
}

/** Finds the code for a registered agent. Undefined where another factory is to run it. */
export type Discover = (address: AgentAddress) => Promise<Agent | undefined>;

/** Offers the registry's entry to each service. Undefined where no service runs registered agents. */
export function discoverIn(services: readonly Service[], request: Requester): Discover | undefined {
  if (!services.some(({ discover }) => discover)) return undefined;
  const resolver = new AgentResolver(request);
  /** The last outcome for each address. The resolver gives the same entry until the registry changes. */
  const outcomes = new Recent<{ entry?: RegisteredAgent; agent?: Agent }>(MAX_ADDRESSES);

  return async ({ tenant, name, version }) => {
    const key = JSON.stringify([tenant, name, version]);
    const last = outcomes.get(key, () => ({}));
    const wasForeign = last.entry !== undefined && last.agent === undefined;
    // A version's definition never changes, so neither does the factory that runs it.
    if (wasForeign && version !== undefined) return undefined;
    const resolved = await resolver.resolve(key, tenant, { agents: [{ name, version }] }).catch((error: unknown) => {
      // A registry that is down must not fail work that another factory is doing.
      if (!wasForeign) throw error;
    });
    const entry = resolved?.agents[0];
    if (!entry) return undefined;
    if (entry === last.entry) return last.agent;
    let agent: Agent | undefined;
    for (const service of services) agent ??= await service.discover?.(entry, tenant);
    Object.assign(last, { entry, agent });
    return agent;
  };
}
