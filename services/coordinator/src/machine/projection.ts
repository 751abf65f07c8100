import { type Failure, orderSteps, ownValue, type Step } from "@weir/core";
import type { RunProjection } from "@weir/messages";
import { graphOf, ROOT } from "./graph.ts";
import type { RunState, StepRun, Transition } from "./state.ts";

/** Each projection takes a pass over the plan, so a long run recomputes it only about this many times. */
const PROJECTIONS_PER_RUN = 50;
/** Costs are sums of floats. */
const TOLERANCE_USD = 1e-9;

export const hasLimits = ({ costUsd, latencyMs }: RunState["budget"]): boolean =>
  costUsd !== undefined || latencyMs !== undefined;

/** Reports projected beside actual figures, and halts the run where the projection passes a limit. */
export function watchBudget({ state, tasks, commands }: Transition): void {
  const root = state.frames[ROOT];
  if (!root || root.open === 0 || state.unprojected === 0 || ROOT in state.halts) return;
  const runs = Object.values(root.steps);
  const size = runs.reduce((sum, run) => sum + (run.status === "running" ? (run.items?.results.length ?? 1) : 1), 0);
  if (state.unprojected < size / PROJECTIONS_PER_RUN) return;
  state.unprojected = 0;
  const figures = projectRun(state, root.steps);
  commands.push({ kind: "progress", tag: "run.projection", value: figures });
  const error = state.isOverrunAccepted ? undefined : describeOverrun(state, figures);
  if (error) tasks.push({ kind: "halt", frame: ROOT, halt: { kind: "overrun", error } });
}

function projectRun(state: RunState, runs: Readonly<Record<string, StepRun>>): RunProjection {
  const { plan, projection } = state.ready;
  const graph = graphOf(state.ready, plan);
  const endsMs = new Map<string, number>();
  const unsure = new Set<string>();
  const unknown: string[] = [];
  let [costUsd, latencyMs] = [state.costUsd, state.clockMs];
  for (const name of orderSteps(plan)) {
    const { status, items, pending } = runs[name] as StepRun;
    const dependencies = graph.get(name)?.dependencies ?? [];
    if (status === "done" || status === "skipped") continue;
    // Steps that a condition may skip are not counted, so that no run is stopped for work that may not happen.
    if (status === "waiting" && ((plan.steps[name] as Step).when || dependencies.some((other) => unsure.has(other)))) {
      unsure.add(name);
      continue;
    }
    const expected = ownValue(projection?.steps, name) ?? {};
    if (expected.costUsd === undefined || expected.latencyMs === undefined) unknown.push(name);
    const spentUsd = ownValue(state.stepCostsUsd, name) ?? 0;
    const itemsDone = items ? items.results.length - pending : 0;
    costUsd += itemsDone > 0 ? (spentUsd / itemsDone) * pending : Math.max(0, (expected.costUsd ?? 0) - spentUsd);
    const startMs = dependencies.reduce((latest, other) => Math.max(latest, endsMs.get(other) ?? 0), state.clockMs);
    const endMs = Math.max(startMs, ((runs[name] as StepRun).startMs ?? startMs) + (expected.latencyMs ?? 0));
    endsMs.set(name, endMs);
    latencyMs = Math.max(latencyMs, endMs);
  }
  const actual = { costUsd: state.costUsd, latencyMs: state.clockMs };
  return { actual, projected: { costUsd, latencyMs }, ...(unknown.length > 0 && { unknown }) };
}

function describeOverrun({ budget }: RunState, { actual, projected }: RunProjection): Failure | undefined {
  const dollars = (usd: number): string => `$${Number(usd.toPrecision(3))}`;
  const refuse = (what: string): Failure => ({
    code: "budget_exceeded",
    message: `The run is projected to ${what}. Raise the budget, or set onExceed to "replan".`,
    details: { actual, projected },
  });
  if (budget.costUsd !== undefined && projected.costUsd > budget.costUsd + TOLERANCE_USD) {
    return refuse(`cost ${dollars(projected.costUsd)}, over its limit of ${dollars(budget.costUsd)}`);
  }
  if (budget.latencyMs !== undefined && projected.latencyMs > budget.latencyMs) {
    return refuse(`take ${Math.round(projected.latencyMs)} ms, over its limit of ${budget.latencyMs} ms`);
  }
  return undefined;
}
