import { z } from "zod";
import { type AgentSpec, EffectSchema, isOptionalPort, isStreamingPort, PortsSchema } from "../agent-spec.ts";
import type { Plan, Step } from "./plan.ts";
import { agentsOfPlan, allSteps } from "./references.ts";

/** What the coordinator needs to know of an agent. Defaults are left out, since this goes on the log with every run. */
export const PinnedAgentSchema = z.object({
  version: z.int().positive().optional(),
  /** Absent: "read". */
  effect: EffectSchema.optional(),
  optional: z.array(z.string()).optional(),
  streaming: z.array(z.string()).optional(),
  /** The schemas of those inputs whose values the plan transforms. */
  schemas: PortsSchema.optional(),
});
export type PinnedAgent = z.infer<typeof PinnedAgentSchema>;

type PinnableAgent = Pick<AgentSpec, "name" | "inputs" | "effect"> & { readonly version?: number };

/** The `agents` of `plan.ready`, for a plan whose capabilities have been resolved to agents. */
export function pinAgents(plan: Plan, agents: Iterable<PinnableAgent>): Record<string, PinnedAgent> {
  const named = new Set(agentsOfPlan(plan));
  const bindings = allSteps(plan).flatMap((step) =>
    [step.inputs, step.compensate?.inputs ?? {}].flatMap(Object.entries),
  );
  const transformed = new Set(bindings.filter(([, binding]) => binding.transform).map(([port]) => port));
  const pinned = [...agents]
    .filter((agent) => named.has(agent.name))
    .map(({ name, version, effect, inputs }): [string, PinnedAgent] => {
      const ports = Object.entries(inputs);
      const optional = ports.filter(([, port]) => isOptionalPort(port)).map(([port]) => port);
      const streaming = ports.filter(([, port]) => isStreamingPort(port)).map(([port]) => port);
      const schemas = ports.filter(([port]) => transformed.has(port));
      return [
        name,
        {
          ...(version !== undefined && { version }),
          ...(effect !== "read" && { effect }),
          ...(optional.length > 0 && { optional }),
          ...(streaming.length > 0 && { streaming }),
          ...(schemas.length > 0 && { schemas: Object.fromEntries(schemas) }),
        },
      ];
    });
  return Object.fromEntries(pinned);
}

/** A step without what the optimizer chose for it: its version, and for a capability its agent, strategy and fallbacks. */
export function unpinStep({ version: _version, ...step }: Step): Step {
  if (step.capability === undefined) return step;
  const { agent: _agent, fallback: _fallback, properties: pinned, ...open } = step;
  const { "plan.strategy": _strategy, ...properties } = pinned ?? {};
  return Object.keys(properties).length > 0 ? { ...open, properties } : open;
}
