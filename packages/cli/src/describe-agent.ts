import { canonicalJson, isOptionalPort, type Ports } from "@weir/core";
import type { AgentChange, AgentDetails, AgentRegistration } from "@weir/messages";
import { oneLine } from "./terminal.ts";

const MAX_SUMMARY_CHARACTERS = 70;

/** The start of a description, on one line. */
export const summaryOf = (description: string): string => oneLine(description.trim(), MAX_SUMMARY_CHARACTERS);

export function stateOf({ disabled, live, held }: Pick<AgentDetails, "disabled" | "live" | "held">): string {
  const state = disabled ? "disabled" : live ? "live" : "no factory";
  return held ? `${state}, change held` : state;
}

export function describeChanges(changes: readonly AgentChange[]): string {
  const changed = changes.filter(({ status }) => status !== "unchanged");
  const lines = changed.map(({ name, version, status }) =>
    status === "held" ? `held ${name}: see it with weir agents show` : `${status} ${name}, version ${version}`,
  );
  if (changed.length < changes.length || lines.length === 0) lines.push(`${changes.length - changed.length} unchanged`);
  return lines.join("\n");
}

export function describeAgent(agent: AgentDetails): string {
  const facts = {
    kind: agent.adapter?.kind ?? "code",
    effect: agent.effect,
    capability: agent.capability,
    owner: agent.owner,
    "most cost": agent.maxCostUsd === undefined ? undefined : `$${agent.maxCostUsd}`,
    listen: agent.listen && JSON.stringify(agent.listen),
    properties: agent.properties && JSON.stringify(agent.properties),
    deployment: agent.deployment && JSON.stringify(agent.deployment),
    versions: agent.versions.join(", "),
    "used by": agent.usedBy.join(", "),
    learned: agent.uses > 0 ? `${agent.uses} requests` : undefined,
  };
  return [
    `${agent.name}, version ${agent.version} (${stateOf(agent)})`,
    ...(agent.description ? [agent.description] : []),
    ...describePorts("Inputs", agent.inputs),
    ...describePorts("Outputs", agent.outputs),
    "",
    ...Object.entries(facts).flatMap(([name, value]) => (value ? `${name.padEnd(12)}${value}` : [])),
    ...(agent.pending ? describePending(agent, agent.pending) : []),
  ].join("\n");
}

function describePorts(title: string, ports: Ports): string[] {
  const lines = Object.entries(ports).map(([name, port]) => {
    const fallback = port.default === undefined ? "" : ` = ${JSON.stringify(port.default)}`;
    const note = typeof port.description === "string" ? `  ${summaryOf(port.description)}` : "";
    return `  ${name}${isOptionalPort(port) ? "?" : ""}: ${[port.type ?? "any"].flat().join(" | ")}${fallback}${note}`;
  });
  return lines.length === 0 ? [] : ["", title, ...lines];
}

/** In full, since whoever accepts a change must be able to read all of it. */
function describePending(current: AgentRegistration, pending: AgentRegistration): string[] {
  const changes = (Object.keys(pending) as (keyof AgentRegistration)[]).flatMap((field) => {
    const [before, after] = [canonicalJson(current[field]), canonicalJson(pending[field])];
    return before === after ? [] : [`  - ${field}: ${before}`, `  + ${field}: ${after}`];
  });
  return ["", "A change is held. Take it with weir agents accept.", ...changes];
}
