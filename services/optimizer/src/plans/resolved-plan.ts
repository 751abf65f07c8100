import type { ResolvedAgents, WantedAgents } from "@weir/agent";
import {
  allSteps,
  findPlanProblems,
  type JsonObject,
  orderSteps,
  ownValue,
  type Plan,
  type PlanBody,
  rewriteSteps,
  type Step,
  stepDependencies,
  verifyPlan,
  WeirError,
} from "@weir/core";
import type { RegisteredAgent } from "@weir/messages";
import { z } from "zod";
import type { Subject } from "../stats/statistics.ts";
import { cacheSubject } from "../strategies/strategy-agent.ts";

/** An agent whose capability is this and then another's validates that one's answers. */
const CHECK_PREFIX = "check:";

/** The properties of an agent or a step that give the optimizer more to choose from. */
const OptimizerHintsSchema = z.object({
  model: z.string().optional().catch(undefined),
  models: z.array(z.string().min(1)).min(1).max(100).optional().catch(undefined),
  cacheMs: z.number().positive().optional().catch(undefined),
});

/** An agent that could take a step, with the model that it would be given. */
export interface Candidate extends Subject {
  readonly name: string;
  readonly spec: RegisteredAgent;
  /** Present where its results may be reused. */
  readonly cache?: { readonly cacheMs: number; readonly subject: Subject };
}

export interface Task {
  readonly name: string;
  readonly step: Step;
  /** Positions of the tasks that it waits for. */
  readonly after: readonly number[];
  /** False where a condition may skip it. */
  readonly isSure: boolean;
  /** None for a question or a sub-plan. */
  readonly candidates: readonly Candidate[];
  readonly checker: Candidate | undefined;
}

/** A verified plan, with the candidate agents for each step. It is valid until the registry changes. */
export interface ResolvedPlan {
  readonly plan: Plan;
  readonly tasks: readonly Task[];
  readonly subPlans: ReadonlyMap<string, readonly Task[]>;
  /** Of two versions of an agent, the current one comes later. */
  readonly agents: readonly RegisteredAgent[];
  readonly subjects: readonly Subject[];
  /** Whether the plan leaves anything to the optimizer. */
  readonly isOpen: boolean;
}

export function wantedBy(plan: Plan): WantedAgents {
  const steps = allSteps(plan);
  const helpers = steps.flatMap(({ fallback = [], compensate }) => [
    ...fallback,
    ...(compensate ? [compensate.agent] : []),
  ]);
  const named = [
    ...steps.flatMap(({ agent, version }) => (agent === undefined ? [] : [{ name: agent, version }])),
    ...helpers.map((name) => ({ name, version: undefined })),
  ].sort((a, b) => Number(a.version === undefined) - Number(b.version === undefined));
  const capabilities = new Set(steps.flatMap(({ agent, capability }) => (agent === undefined && capability) || []));
  return {
    agents: [...new Map(named.map((one) => [JSON.stringify(one), one])).values()],
    capabilities: [...capabilities].flatMap((capability) => [capability, CHECK_PREFIX + capability]),
  };
}

/** Throws `invalid_plan`. Without `input`, the plan's inputs are taken on trust. */
export function resolvePlan(plan: Plan, resolved: ResolvedAgents, input: JsonObject | undefined): ResolvedPlan {
  refuseUnusable(resolved);
  const agents = [...resolved.agents, ...Object.values(resolved.capabilities).flat()];
  const able = new Map(allSteps(plan).map((step) => [step, ableAgents(plan, step, resolved, agents)]));
  const agentNames = resolved.unknown.flatMap(({ kind, nearest }) => (kind === "agent" && nearest) || []);
  const filled = rewriteSteps(plan, (step) => ({ ...step, agent: step.agent ?? able.get(step)?.[0]?.name }));
  verifyPlan(filled, agents, { input, agentNames });

  const tasksOf = (body: PlanBody): Task[] => {
    const order = orderSteps(body);
    const places = new Map(order.map((name, at) => [name, at]));
    const tasks: Task[] = [];
    for (const name of order) {
      const step = body.steps[name] as Step;
      const after = stepDependencies(name, step).map((before) => places.get(before) as number);
      const isSure = !step.when && after.every((at) => tasks[at]?.isSure);
      const candidates = (able.get(step) ?? []).flatMap((spec) => candidatesOf(spec, step));
      const [checker] = ownValue(resolved.capabilities, CHECK_PREFIX + step.capability) ?? [];
      const checks =
        checker?.effect === "read" ? { name: checker.name, agent: checker.name, spec: checker } : undefined;
      tasks.push({ name, step, after, isSure, candidates, checker: checks });
    }
    return tasks;
  };
  const tasks = tasksOf(plan);
  const subPlans = new Map(Object.entries(plan.plans ?? {}).map(([name, body]) => [name, tasksOf(body)]));
  const all = [tasks, ...subPlans.values()].flat();
  const subjects = all.flatMap(({ candidates, checker }) => [
    ...candidates,
    ...candidates.map(({ cache }) => cache?.subject),
    checker,
  ]);
  const isOpen = all.some(({ step, candidates }) =>
    candidates.some(({ variant, cache }) => step.agent === undefined || variant !== step.properties?.model || cache),
  );
  return { plan, tasks, subPlans, agents, subjects: subjects.filter((subject) => subject !== undefined), isOpen };
}

function refuseUnusable({ agents, unknown }: ResolvedAgents): void {
  const problems = [
    ...agents
      .filter(({ disabled }) => disabled)
      .map(({ name }) => `The agent "${name}" is disabled. Enable it, or use another.`),
    ...unknown
      .filter(({ kind }) => kind === "version")
      .map(
        ({ name, version }) => `The agent "${name}" has no version ${version}. weir agents show lists its versions.`,
      ),
  ];
  if (problems.length > 0)
    throw new WeirError("invalid_plan", `The plan is not valid. ${problems.join(" ")}`, { details: { problems } });
}

/** Of a capability's agents, those whose ports suit the step's wiring best. */
function ableAgents(
  plan: Plan,
  step: Step,
  resolved: ResolvedAgents,
  agents: readonly RegisteredAgent[],
): RegisteredAgent[] {
  if (step.agent !== undefined) {
    const named = resolved.agents.filter(
      ({ name, version }) => name === step.agent && version === (step.version ?? version),
    );
    return named.slice(-1);
  }
  if (step.capability === undefined) return [];
  const members = ownValue(resolved.capabilities, step.capability) ?? [];
  const nearest = resolved.unknown.find(({ kind, name }) => kind === "capability" && name === step.capability)?.nearest;
  if (members.length === 0 && nearest !== undefined) {
    const problem = `A step needs the capability "${step.capability}", which no agent has. Did you mean "${nearest}"?`;
    throw new WeirError("invalid_plan", `The plan is not valid. ${problem}`, { details: { problems: [problem] } });
  }
  if (new Set(members.map(({ inputs, outputs }) => JSON.stringify([inputs, outputs]))).size <= 1) return members;
  const faults = members.map(({ name }) => {
    const tried = rewriteSteps(plan, (other) => (other === step ? { ...step, agent: name } : other));
    return findPlanProblems(tried, agents).length;
  });
  const fewest = Math.min(...faults);
  return members.filter((_, at) => faults[at] === fewest);
}

function candidatesOf(spec: RegisteredAgent, step: Step): Candidate[] {
  const { models, cacheMs } = OptimizerHintsSchema.parse({ ...spec.properties, ...step.properties });
  const { model } = OptimizerHintsSchema.parse(step.properties ?? {});
  const agent = spec.name;
  const cache =
    cacheMs !== undefined && spec.effect === "read" ? { cacheMs, subject: cacheSubject({ agent }) } : undefined;
  return (model === undefined && models ? models : [model]).map((variant) => {
    return { name: variant === undefined ? agent : `${agent} on ${variant}`, agent, variant, spec, cache };
  });
}
