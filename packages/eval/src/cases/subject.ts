import { existsSync } from "node:fs";
import {
  agentsOfPlan,
  type Budget,
  inputsOfPlan,
  isOptionalPort,
  type JsonObject,
  matchesTags,
  type Plan,
  PlanSchema,
  WeirError,
} from "@weir/core";
import type { ListedAgent, RegisteredAgent } from "@weir/messages";
import type { Weir } from "@weir/weir/create-weir.ts";
import { readPlanFile } from "@weir/weir/files/plan-file.ts";
import type { CasePorts } from "./case-file.ts";

/** The one step of the plan that runs an agent. */
const AGENT_STEP = "agent";

/** What is evaluated: a plan, or an agent as a plan of one step. */
export interface Subject {
  readonly name: string;
  readonly plan: Plan;
  readonly ports: CasePorts;
  /** Where it is a single agent. */
  readonly agent?: RegisteredAgent;
  /** What a plan's file gives for every run. */
  readonly input?: JsonObject;
  readonly budget?: Budget;
}

export const isDataFile = (text: string): boolean => /\.(?:ya?ml|json[c5]?)$/i.test(text);

/** `target` is a plan's file, `NAME`, or `NAME@VERSION`. */
export async function findSubject(weir: Weir, target: string): Promise<Subject> {
  if (isDataFile(target) && (existsSync(target) || /[/\\]/.test(target))) return planSubject(target);
  const [, name = target, number] = /^(.+)@([1-9]\d{0,8})$/.exec(target) ?? [];
  const current = await weir.agents.show({ name }).catch((error: unknown) => {
    if (isDataFile(target)) throw new WeirError("not_found", `There is no file ${target}. Check the path.`);
    throw error;
  });
  if (number === undefined || Number(number) === current.version) return agentSubject(current);
  const earlier = await weir.agents.show({ name, version: Number(number) });
  if (earlier.adapter !== undefined) return agentSubject(earlier);
  const advice = "Keep a report of each version with --save, and give that file to --against.";
  throw new WeirError("invalid_input", `Version ${number} of "${name}" was code that no longer runs. ${advice}`);
}

/** `model` overrides the agent's own. */
export function agentSubject(agent: RegisteredAgent, model?: string): Subject {
  const { name, version, inputs, outputs } = agent;
  const bound = (ports: object, binding: (port: string) => object): object =>
    Object.fromEntries(Object.keys(ports).map((port) => [port, binding(port)]));
  // The cache is turned off, or the evaluation would measure it instead of the agent.
  const step = {
    agent: name,
    version,
    properties: { cacheMs: 0, ...(model !== undefined && { model }) },
    inputs: bound(inputs, (port) => ({ from: `input.${port}` })),
  };
  return {
    name: `${name}@${version}`,
    agent,
    plan: PlanSchema.parse({
      steps: { [AGENT_STEP]: step },
      outputs: bound(outputs, (port) => ({ from: `${AGENT_STEP}.${port}`, default: null })),
    }),
    ports: {
      inputs: Object.keys(inputs),
      required: Object.entries(inputs).flatMap(([port, schema]) => (isOptionalPort(schema) ? [] : port)),
      outputs: Object.keys(outputs),
    },
  };
}

async function planSubject(path: string): Promise<Subject> {
  const { plan, input, budget } = await readPlanFile(path);
  const read = inputsOfPlan(plan);
  const ports = { inputs: read && Object.keys(read), required: [], outputs: Object.keys(plan.outputs) };
  return { name: path, plan, input, budget, ports };
}

/** An evaluation really runs its subject, once for each case. So it refuses one that is known to reach a write. */
export async function refuseWrites(weir: Weir, subjects: readonly Subject[]): Promise<void> {
  const registered = await weir.agents.list();
  const named = (names: readonly string[]): ListedAgent[] =>
    names.length === 0 ? [] : registered.filter(({ name }) => matchesTags({ include: [...names] }, [name]));
  for (const { name, plan } of subjects) {
    const steps = [plan, ...Object.values(plan.plans ?? {})].flatMap((body) => Object.values(body.steps));
    const able = registered.filter(
      ({ capability }) => capability && steps.some((step) => step.capability === capability),
    );
    const reached = new Set([...named(agentsOfPlan(plan)), ...able]);
    for (const agent of reached) {
      if (agent.effect !== "read") {
        const advice = "Point it at a test system, and pass --allow-writes.";
        throw new WeirError("invalid_input", `Each run of ${name} may call "${agent.name}", which writes. ${advice}`);
      }
      for (const callee of named(agent.calls ?? [])) reached.add(callee);
    }
  }
}
