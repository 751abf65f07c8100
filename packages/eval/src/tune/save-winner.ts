import { type JsonObject, WeirError } from "@weir/core";
import { type AgentChange, DerivedAdapterSchema } from "@weir/messages";
import type { Weir } from "@weir/weir/create-weir.ts";
import type { Prompt, TunedStep } from "./tuned-step.ts";

/**
 * The name that the winner will be saved under. An agent in code is registered afresh from its code at every start,
 * which would undo a version made here. So its winners are the versions of an agent derived from it.
 */
export async function nameForWinner(weir: Weir, { agent }: TunedStep, wanted: string | undefined): Promise<string> {
  const isCode = agent.adapter === undefined || agent.adapter.kind === "grpc";
  const name = wanted ?? (isCode ? `${agent.name}-tuned` : agent.name);
  if (name === agent.name && !isCode) return name;
  const [taken] = await weir.agents.list({ names: [name] });
  if (!taken || DerivedAdapterSchema.safeParse(taken.adapter).data?.base === agent.name) return name;
  throw new WeirError("usage", `The winner cannot replace the agent "${name}". Give it another name with --as.`);
}

export async function saveWinner(weir: Weir, { agent }: TunedStep, prompt: Prompt, name: string): Promise<AgentChange> {
  const properties = prompt as JsonObject;
  if (name !== agent.name) return weir.agents.derive({ name, base: agent.name, version: agent.version, properties });
  const derived = DerivedAdapterSchema.safeParse(agent.adapter).data;
  const adapter = derived ? { ...derived, properties: { ...derived.properties, ...properties } } : agent.adapter;
  const [change] = await weir.agents.register([
    { ...agent, adapter, properties: { ...agent.properties, ...properties } },
  ]);
  return change as AgentChange;
}
