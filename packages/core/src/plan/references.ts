import type { Ports } from "../agent-spec.ts";
import { ownValue } from "../json.ts";
import type { Binding, Plan, PlanBody, PlanCondition, PlanTest, Step } from "./plan.ts";

/** The name under which a plan reads the values that it was started with. */
export const PLAN_INPUT = "input";

export interface PlanReference {
  /** A step's name, or `PLAN_INPUT`. */
  readonly source: string;
  /** A port, then keys and indices within its value. Empty for all of the source's values as one object. */
  readonly path: readonly string[];
}

export function parseReference(reference: string): PlanReference {
  const dot = reference.indexOf(".");
  if (dot < 0) return { source: reference, path: [] };
  const rest = reference.slice(dot + 1);
  // Every step of every run comes here, and most paths are one port, for which `split` is slow.
  return { source: reference.slice(0, dot), path: rest.includes(".") ? rest.split(".") : [rest] };
}

/** Joins the leading parts of a path where they spell one port's name, since a name may hold dots. */
export function resolvePortPath(ports: object, path: readonly string[]): readonly string[] {
  for (let length = path.length; length > 1; length--) {
    const name = path.slice(0, length).join(".");
    if (Object.hasOwn(ports, name)) return [name, ...path.slice(length)];
  }
  return path;
}

export function bindingReferences(binding: Binding): string[] {
  return "from" in binding ? [binding.from, ...(binding.or ?? [])] : [];
}

export function conditionTests(condition: PlanCondition | undefined): PlanTest[] {
  return condition === undefined ? [] : [condition].flat();
}

/** The steps that this one waits for. */
export function stepDependencies(name: string, step: Step): string[] {
  const sources = new Set<string>();
  const add = (reference: string, except?: string): void => {
    const dot = reference.indexOf(".");
    const source = dot < 0 ? reference : reference.slice(0, dot);
    if (source !== except) sources.add(source);
  };
  for (const binding of Object.values(step.inputs)) for (const reference of bindingReferences(binding)) add(reference);
  for (const { from } of conditionTests(step.when)) add(from);
  // What is read after the step has run may be its own outputs.
  for (const { from } of conditionTests(step.loop?.until)) add(from, name);
  for (const binding of Object.values(step.compensate?.inputs ?? {}))
    for (const reference of bindingReferences(binding)) add(reference, name);
  for (const source of step.after ?? []) sources.add(source);
  sources.delete(PLAN_INPUT);
  return [...sources];
}

/** The steps in an order in which each follows those that it waits for. Steps on or after a cycle are left out. */
export function orderSteps({ steps }: PlanBody): string[] {
  const waiting = new Map<string, number>();
  const dependents = new Map(Object.keys(steps).map((name): [string, string[]] => [name, []]));
  for (const [name, step] of Object.entries(steps)) {
    const known = stepDependencies(name, step).filter((dependency) => ownValue(steps, dependency));
    waiting.set(name, known.length);
    for (const dependency of known) dependents.get(dependency)?.push(name);
  }
  const order = [...waiting].filter(([, count]) => count === 0).map(([name]) => name);
  for (const name of order) {
    for (const dependent of dependents.get(name) ?? []) {
      const count = (waiting.get(dependent) as number) - 1;
      waiting.set(dependent, count);
      if (count === 0) order.push(dependent);
    }
  }
  return order;
}

/** Every step, those of sub-plans too. */
export function allSteps(plan: Plan): Step[] {
  return [plan, ...Object.values(plan.plans ?? {})].flatMap((body) => Object.values(body.steps));
}

/** A copy with every step rewritten. `subPlan` is the name of the sub-plan that holds the step, if one does. */
export function rewriteSteps(plan: Plan, rewrite: (step: Step, name: string, subPlan?: string) => Step): Plan {
  const stepsOf = ({ steps }: PlanBody, subPlan?: string): PlanBody["steps"] =>
    Object.fromEntries(Object.entries(steps).map(([name, step]) => [name, rewrite(step, name, subPlan)]));
  const plans = Object.entries(plan.plans ?? {}).map(([name, body]) => [name, { ...body, steps: stepsOf(body, name) }]);
  return { ...plan, steps: stepsOf(plan), ...(plan.plans && { plans: Object.fromEntries(plans) }) };
}

/** The agents that a plan names: for steps, fallbacks and compensations. */
export function agentsOfPlan(plan: Plan): string[] {
  const names = allSteps(plan).flatMap((step) => [step.agent, ...(step.fallback ?? []), step.compensate?.agent]);
  return [...new Set(names)].filter((name) => name !== undefined);
}

/** The `input.NAME`s that a plan reads, as ports that take any value. Undefined where it reads `input` whole. */
export function inputsOfPlan(body: PlanBody): Ports | undefined {
  const ports = new Map<string, Record<string, boolean>>();
  const bindings = Object.values(body.steps).flatMap((step): Binding[] => [
    ...Object.values(step.inputs),
    ...Object.values(step.compensate?.inputs ?? {}),
    ...[...conditionTests(step.when), ...conditionTests(step.loop?.until)].map(({ from }) => ({ from, or: [] })),
  ]);
  for (const binding of [...bindings, ...Object.values(body.outputs)]) {
    for (const { source, path } of bindingReferences(binding).map(parseReference)) {
      if (source !== PLAN_INPUT) continue;
      if (path[0] === undefined) return undefined;
      if (!hasAlternative(binding)) ports.set(path[0], {});
      else if (!ports.has(path[0])) ports.set(path[0], { "x-optional": true });
    }
  }
  return Object.fromEntries(ports);
}

export function hasAlternative(binding: Binding): boolean {
  return "from" in binding && (binding.or !== undefined || binding.default !== undefined);
}
