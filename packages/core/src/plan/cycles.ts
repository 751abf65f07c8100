import { MAX_PLAN_STEPS, type Plan, type PlanBody, type Step } from "./plan.ts";
import { orderSteps, stepDependencies } from "./references.ts";

/** Steps that wait for each other, in the order in which they would have to run. */
export function findStepCycle(body: PlanBody): string[] | undefined {
  const stuck = new Set(Object.keys(body.steps));
  for (const name of orderSteps(body)) stuck.delete(name);
  const trail = new Set<string>();
  let [name] = stuck;
  while (name !== undefined && !trail.has(name)) {
    trail.add(name);
    name = stepDependencies(name, body.steps[name] as Step).find((dependency) => stuck.has(dependency));
  }
  return name === undefined ? undefined : [...[...trail].slice([...trail].indexOf(name)), name].reverse();
}

export function findNestingProblems(plan: Plan): string[] {
  const { plans } = plan;
  if (!plans) return [];
  const subPlansOf = (body: PlanBody): string[] => Object.values(body.steps).flatMap((step) => step.plan ?? []);
  // Sub-plans as the steps of a plan, each after those that it runs.
  const steps = Object.entries(plans).map(([name, body]) => [name, { inputs: {}, after: subPlansOf(body) }]);
  const nesting: PlanBody = { steps: Object.fromEntries(steps), outputs: {} };
  const cycle = findStepCycle(nesting);
  if (cycle) return [`Sub-plans run each other in a cycle: ${cycle.reverse().join(" -> ")}.`];
  const sizes = new Map<string, number>();
  const sizeOf = (body: PlanBody): number =>
    subPlansOf(body).reduce((size, name) => size + (sizes.get(name) ?? 0), Object.keys(body.steps).length);
  for (const name of orderSteps(nesting)) sizes.set(name, sizeOf(plans[name] as PlanBody));
  return sizeOf(plan) > MAX_PLAN_STEPS ? [`With its sub-plans it has over ${MAX_PLAN_STEPS} steps.`] : [];
}
