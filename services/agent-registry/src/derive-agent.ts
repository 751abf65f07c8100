import { didYouMean, type JsonObject, ownValue, parse, WeirError } from "@weir/core";
import type { AgentRegistration, agentDerive, RegisteredAgent } from "@weir/messages";
import { z } from "zod";

export type Derivation = z.output<(typeof agentDerive)["request"]>;

/** An agent like `base`, less the inputs that are fixed. It pins the base's version. */
export function deriveAgent(base: RegisteredAgent, derivation: Derivation): AgentRegistration {
  const { name, description = base.description, properties, inputs } = derivation;
  if (name === base.name) throw new WeirError("invalid_agent", `An agent derived from "${name}" needs another name.`);
  for (const [port, value] of Object.entries(inputs)) {
    const schema = ownValue(base.inputs, port);
    if (schema === undefined) {
      const hint = didYouMean(port, Object.keys(base.inputs));
      throw new WeirError("invalid_agent", `"${base.name}" has no input "${port}" to fix.${hint}`);
    }
    parse(validatorOf(schema), value, { what: `The value for "${port}"`, code: "invalid_agent" });
  }
  const open = <T>(ports: Record<string, T>): Record<string, T> =>
    Object.fromEntries(Object.entries(ports).filter(([port]) => !Object.hasOwn(inputs, port)));
  const {
    version,
    disabled: _disabled,
    disabledWith: _disabledWith,
    held: _held,
    deployment: _deployment,
    ...inherited
  } = base;
  return {
    ...inherited,
    name,
    description,
    inputs: open(base.inputs),
    listen: base.listen && open(base.listen),
    properties: { ...base.properties, ...properties },
    adapter: { kind: "derived", base: base.name, version, properties, inputs },
  };
}

/** A schema that zod cannot express is left to the base agent, which checks its inputs on every call. */
function validatorOf(schema: JsonObject): z.ZodType {
  try {
    return z.fromJSONSchema(schema as z.core.JSONSchema.JSONSchema);
  } catch {
    return z.unknown();
  }
}
