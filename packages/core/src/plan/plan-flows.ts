import { z } from "zod";
import type { AgentSpec } from "../agent-spec.ts";
import { isOutsideAdapter, mayReach } from "../gate.ts";
import { ownValue } from "../json.ts";
import { joinLabels, type Labels, type Lift, liftLabels, TRUSTED } from "../labels.ts";
import type { Binding, Plan, PlanBody, Step } from "./plan.ts";
import { bindingReferences, conditionTests, orderSteps, PLAN_INPUT, parseReference } from "./references.ts";

/** A path in a plan along which the gate will stop data. */
export const PlanFlowSchema = z.object({
  /** The step's name. Inside a sub-plan it is `OUTER/INNER`. */
  step: z.string(),
  agent: z.string(),
  rule: z.enum(["untrusted-write", "audience"]),
  message: z.string(),
});
export type PlanFlow = z.infer<typeof PlanFlowSchema>;

export type FlowAgent = Pick<AgentSpec, "name" | "effect" | "labels" | "audience"> & {
  readonly adapter?: { readonly kind: string };
};

export interface FlowOptions {
  readonly agents: Iterable<FlowAgent>;
  readonly validators: ReadonlyMap<string, Lift>;
  /** The run's labels, which every step inherits. */
  readonly labels: Labels;
}

/**
 * Nested sub-plans can take exponential time to walk, so the walk stops here. The gate still checks every call at run
 * time.
 */
const MAX_VISITS = 100_000;

interface Walk extends Omit<FlowOptions, "agents"> {
  readonly plan: Plan;
  readonly agents: ReadonlyMap<string, FlowAgent>;
  readonly flows: PlanFlow[];
  visits: number;
}

/** The labels of each step and each input that a plan body can refer to. */
interface Known {
  readonly steps: Map<string, Labels>;
  readonly inputs: Readonly<Record<string, Labels>>;
}

/**
 * Follows the labels that agents declare through a verified plan. It cannot know what a handler or a query will add as
 * it runs, which is why the gate checks again.
 */
export function findPlanFlows(plan: Plan, { agents, validators, labels }: FlowOptions): PlanFlow[] {
  const byName = new Map(Array.from(agents, (agent) => [agent.name, agent]));
  const walk: Walk = { plan, agents: byName, validators, labels, flows: [], visits: 0 };
  walkBody(walk, plan, "", {}, labels);
  return walk.flows;
}

/** Gives the labels of the body's outputs. */
function walkBody(walk: Walk, body: PlanBody, path: string, inputs: Known["inputs"], base: Labels): Labels {
  const known: Known = { steps: new Map(), inputs };
  for (const name of orderSteps(body)) {
    if (walk.visits++ > MAX_VISITS) break;
    const step = body.steps[name] as Step;
    const steered = labelsAt(
      known,
      [...conditionTests(step.when), ...conditionTests(step.loop?.until)].map(({ from }) => from),
      base,
    );
    const given = labelsOfBindings(known, step.inputs, steered);
    const subPlan = step.plan === undefined ? undefined : ownValue(walk.plan.plans, step.plan);
    const ports = Object.entries(step.inputs).map(([port, binding]) => [
      port,
      labelsAt(known, bindingReferences(binding), TRUSTED),
    ]);
    const agents = [step.agent ?? [], step.fallback ?? []].flat();
    const outputs = subPlan
      ? [walkBody(walk, subPlan, `${path}${name}/`, Object.fromEntries(ports), steered)]
      : agents.map((agent) => visit(walk, path + name, agent, given));
    known.steps.set(name, outputs.reduce(joinLabels, outputs.length === 0 || step.map ? given : TRUSTED));
    if (step.compensate)
      visit(walk, path + name, step.compensate.agent, labelsOfBindings(known, step.compensate.inputs, walk.labels));
  }
  return labelsOfBindings(known, body.outputs, base);
}

const labelsOfBindings = (known: Known, bindings: Readonly<Record<string, Binding>>, base: Labels): Labels =>
  labelsAt(known, Object.values(bindings).flatMap(bindingReferences), base);

function labelsAt({ steps, inputs }: Known, references: readonly string[], base: Labels): Labels {
  const found = references.map(parseReference).flatMap(({ source, path: [port] }) => {
    if (source !== PLAN_INPUT) return [steps.get(source)];
    return port === undefined ? Object.values(inputs) : [ownValue(inputs, port)];
  });
  return found.reduce<Labels>(joinLabels, base);
}

/** Records whether the gate would stop this call, and returns the labels of its outputs. */
function visit({ agents, validators, flows }: Walk, step: string, name: string, given: Labels): Labels {
  const agent = agents.get(name);
  if (!agent) return given;
  const flag = (rule: PlanFlow["rule"], what: string): void =>
    void flows.push({ step, agent: name, rule, message: `Step "${step}" (${name}) ${what}` });
  const outside = isOutsideAdapter(agent.adapter);
  // A saved plan or a derived agent only passes its inputs on, to steps that are not known here.
  const relays = agent.adapter?.kind === "plan" || agent.adapter?.kind === "derived";
  if (!relays && !mayReach({ name, effect: agent.effect, audience: agent.audience, outside }, given))
    flag("audience", `would get data that only [${given.audience?.join(", ")}] may read, and will be denied.`);
  else if (agent.effect !== "read" && !given.trusted)
    flag(
      "untrusted-write",
      "writes, and untrusted data has a say in it. It needs a person's consent unless the policy waives that.",
    );
  const outputs = joinLabels(given, { trusted: !outside, ...agent.labels });
  const lift = validators.get(name);
  return lift ? liftLabels(outputs, lift) : outputs;
}
