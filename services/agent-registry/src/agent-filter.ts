import type { AgentFilter, RegisteredAgent } from "@weir/messages";

export function agentFilter(filter: AgentFilter): (agent: RegisteredAgent) => boolean {
  const { capability, owner, effect, kind, maxCostUsd } = filter;
  const names = filter.names && new Set(filter.names);
  return (agent) =>
    (names === undefined || names.has(agent.name)) &&
    (capability === undefined || agent.capability === capability) &&
    (owner === undefined || agent.owner === owner) &&
    (effect === undefined || agent.effect === effect) &&
    (kind === undefined || (agent.adapter?.kind ?? "code") === kind) &&
    (maxCostUsd === undefined || (agent.maxCostUsd ?? agent.expected?.costUsd ?? 0) <= maxCostUsd);
}
