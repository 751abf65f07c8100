import type { Adapters } from "@weir/adapters";
import type { Agent, Service, ServiceDependencies } from "@weir/agent";
import { ADAPTER_KINDS, agentRegister, type RegisteredAgent } from "@weir/messages";
import type { AttachOptions, AttachServer } from "./attach/attach-server.ts";
import { Workers } from "./attach/workers.ts";
import { derivedAgent } from "./derived-agent.ts";

export interface AgentFactoryService extends Service {
  /** Lets processes attach over gRPC and serve agents. The server closes with the service. */
  listen(options: AttachOptions): Promise<AttachServer>;
}

/** Hosts the registered agents that no code defines: adapted ones, derived ones, and those of attached processes. */
export function createAgentFactory({ request, secrets, hosts = () => true }: ServiceDependencies): AgentFactoryService {
  const workers = new Workers();
  const servers: AttachServer[] = [];
  let adapters: Adapters | undefined;

  async function host(agent: RegisteredAgent, kind: string, tenant: string): Promise<Agent> {
    const { agentFromSpec, createAdapters } = await import("@weir/adapters");
    if (kind === "derived") return derivedAgent(agent);
    if (kind === "grpc") {
      return agentFromSpec(agent, (inputs, ctx) => workers.fire({ ...agent, tenant }, inputs, ctx), { outside: true });
    }
    adapters ??= createAdapters({
      secrets,
      async hold(changed, ctx) {
        await request(agentRegister, { agents: [changed], hold: true }, { tenant: ctx.session.tenant });
      },
    });
    return adapters.adapt(agent);
  }

  return {
    agents: [],
    async discover(agent: RegisteredAgent, tenant: string): Promise<Agent | undefined> {
      if (!hosts(agent, tenant)) return undefined;
      const kind = agent.adapter?.kind ?? "code";
      return [...ADAPTER_KINDS, "derived", "grpc"].includes(kind) ? host(agent, kind, tenant) : undefined;
    },
    async listen(options: AttachOptions): Promise<AttachServer> {
      const { startAttachServer } = await import("./attach/attach-server.ts");
      const server = await startAttachServer(options, workers, request);
      servers.push(server);
      return server;
    },
    async close(): Promise<void> {
      for (const server of servers) server.close();
      await adapters?.close();
    },
  };
}
