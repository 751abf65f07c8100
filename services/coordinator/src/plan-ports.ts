import {
  type Binding,
  inputsOfPlan,
  isOptionalPort,
  type JsonObject,
  ownValue,
  PLAN_INPUT,
  type Plan,
  type PlannedAgent,
  type Ports,
  parseReference,
  type Step,
  WeirError,
} from "@weir/core";

/** A plan's ports as an agent. Each has the schema of the port that it is wired straight to, if there is one. */
export function portsOfPlan(plan: Plan, agents: readonly PlannedAgent[]): { inputs: Ports; outputs: Ports } {
  const agentOf = (step: Step): PlannedAgent | undefined =>
    agents.find(({ name, capability }) =>
      step.agent === undefined ? capability !== undefined && capability === step.capability : name === step.agent,
    );
  const inputs = inputsOfPlan(plan);
  if (!inputs) throw new WeirError("invalid_plan", "A saved plan must read its inputs by name, as input.NAME.");
  const typed: Ports = {};
  for (const step of Object.values(plan.steps)) {
    for (const [port, binding] of Object.entries(step.inputs)) {
      const [source, name] = wiredPort(binding);
      const schema = ownValue(agentOf(step)?.inputs, port);
      if (source !== PLAN_INPUT || name === undefined || !schema) continue;
      const { default: _default, "x-optional": _optional, "x-streaming": _streaming, ...type } = schema;
      const isSpare = isOptionalPort(schema) && isOptionalPort(ownValue(typed, name) ?? schema);
      typed[name] = {
        ...(step.map?.over === port ? listOf(type) : type),
        ...(isSpare ? { "x-optional": true } : inputs[name]),
      };
    }
  }
  const outputs = Object.entries(plan.outputs).map(([name, binding]) => {
    const [source = "", port = ""] = wiredPort(binding);
    const step = ownValue(plan.steps, source);
    const schema = (step && ownValue(agentOf(step)?.outputs, port)) ?? {};
    return [name, step?.map ? listOf(schema) : schema];
  });
  return { inputs: { ...inputs, ...typed }, outputs: Object.fromEntries(outputs) };
}

function wiredPort(binding: Binding): [source?: string, port?: string] {
  if (!("from" in binding) || binding.transform) return [];
  const { source, path } = parseReference(binding.from);
  return path.length === 1 ? [source, path[0]] : [];
}

const listOf = (items: JsonObject): Ports[string] => ({ type: "array", items });
