import type { Runtime } from "@weir/agent";
import { DEFAULT_TENANT } from "@weir/core";
import type { Application, Overview } from "@weir/messages";
import type { Asker } from "./approvals.ts";

/** For each service, a tag that only it answers. */
const TAG_OF_SERVICE: Readonly<Record<string, string>> = {
  "task-planner": "ask",
  optimizer: "plan.proposed",
  coordinator: "plan.ready",
  "agent-registry": "agent.search",
  "data-registry": "data.search",
  "data-planner": "data.query",
};

export async function overviewOf(
  runtime: Runtime,
  applications: Readonly<Record<string, Application>>,
  { tenant = DEFAULT_TENANT, principal }: Asker,
): Promise<Overview> {
  const live = await runtime.presence.liveAgents();
  const isAdmin = principal?.roles.includes("admin") ?? true;
  return {
    tenant,
    principal,
    applications: Object.entries(applications).map(([name, { title, description, examples, outputs }]) => ({
      name,
      title,
      description,
      examples,
      outputs,
    })),
    services: Object.entries(TAG_OF_SERVICE).map(([name, tag]) => ({ name, live: live.has(tag) })),
    models: [...runtime.models.names],
    switches: isAdmin ? runtime.switches?.of(tenant) : undefined,
  };
}
