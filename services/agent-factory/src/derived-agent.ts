import type { Agent } from "@weir/agent";
import { parse } from "@weir/core";
import { DerivedAdapterSchema, type RegisteredAgent } from "@weir/messages";

/** Calls its base with the fixed inputs. The effect, the cost and the retries are those of that call, not its own. */
export async function derivedAgent(agent: RegisteredAgent): Promise<Agent> {
  const { agentFromSpec } = await import("@weir/adapters");
  const what = `The adapter of "${agent.name}"`;
  const { base, version, properties, inputs: fixed } = parse(DerivedAdapterSchema, agent.adapter, { what });
  return agentFromSpec(
    { ...agent, effect: "read", calls: [base], maxCostUsd: undefined, retries: 0 },
    (inputs, ctx) =>
      ctx.call(base, { ...inputs, ...fixed }, { version, properties: { ...properties, ...ctx.properties } }),
    { checkOutputs: false },
  );
}
