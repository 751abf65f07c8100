import {
  type AgentSpec,
  findPlanProblems,
  inputsOfPlan,
  isOptionalPort,
  type JsonObject,
  ownValue,
  type Plan,
  type Step,
  stepDependencies,
  uniqueName,
} from "@weir/core";
import type { PlanQuestion } from "@weir/messages";
import { splitWords } from "@weir/search";
import type { Catalog } from "./catalog.ts";

const MAX_STEP_NAME_LENGTH = 60;

/** A verified plan for a request. */
export interface Draft {
  readonly plan: Plan;
  readonly strategy: "grounded" | "model";
  /** The words of the request that a guess leaves out. A draft that has this, even empty, must not run. */
  readonly leftOut?: readonly string[];
}

export function nameStep(agent: string, steps: Readonly<Record<string, unknown>>): string {
  const words = splitWords(agent).join("-").slice(0, MAX_STEP_NAME_LENGTH);
  return uniqueName(/^\D/.test(words) ? words : `step-${words}`, "-", (name) => name === "input" || name in steps);
}

/**
 * A step's target: the agent's capability if it has one, so that the optimizer can choose among agents, and otherwise
 * the agent.
 */
export function targetOf({ name, capability }: AgentSpec): Pick<Step, "agent" | "capability"> {
  return capability === undefined ? { agent: name } : { capability };
}

export function problemsOf(plan: Plan, catalog: Catalog): string[] {
  return findPlanProblems(
    plan,
    catalog.entries.map(({ agent }) => agent),
  );
}

/**
 * A unique name for the plan input that the user will be asked for. Two steps with the same port get separate
 * questions.
 */
export function nameQuestion(port: string, asked: Set<string>): string {
  const name = uniqueName(port.replaceAll(".", "_"), "-", (taken) => asked.has(taken));
  asked.add(name);
  return name;
}

/** A question for each value that the plan reads from its input, and that is not there. */
export function questionsOf(plan: Plan, input: JsonObject, catalog: Catalog): PlanQuestion[] {
  const fed = Object.values(plan.steps).flatMap((step) =>
    Object.entries(step.inputs).map(([port, binding]) => ({ step, port, from: "from" in binding ? binding.from : "" })),
  );
  return Object.entries(inputsOfPlan(plan) ?? {}).flatMap(([name, wanted]) => {
    if (isOptionalPort(wanted) || ownValue(input, name) !== undefined) return [];
    const { step, port = name } = fed.find(({ from }) => from === `input.${name}`) ?? {};
    const agent = step && catalog.forStep(step)?.agent;
    const { "x-streaming": _streaming, ...schema } = ownValue(agent?.inputs, port) ?? {};
    const about = typeof schema.description === "string" ? ` (${schema.description})` : "";
    const prompt = `${agent ? `"${agent.name}"` : "The plan"} needs the ${splitWords(port).join(" ") || port}${about}.`;
    return [{ name, prompt, schema: step?.map?.over === port ? { type: "array", items: schema } : schema }];
  });
}

/** The outputs of the steps that feed no other. */
export function finalOutputs(steps: Plan["steps"], catalog: Catalog): Plan["outputs"] {
  const feeding = new Set(Object.entries(steps).flatMap(([name, step]) => stepDependencies(name, step)));
  const outputs: Plan["outputs"] = {};
  for (const [name, step] of Object.entries(steps)) {
    const ports = feeding.has(name) ? [] : Object.keys(catalog.forStep(step)?.agent.outputs ?? {});
    // An agent with several outputs may leave some out.
    const mayLack = ports.length > 1 || step.when !== undefined;
    for (const port of ports) {
      outputs[port in outputs ? `${name}-${port}` : port] = {
        from: `${name}.${port}`,
        ...(mayLack && { default: null }),
      };
    }
  }
  return outputs;
}
