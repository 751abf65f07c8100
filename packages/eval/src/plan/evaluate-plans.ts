import { AgentSpecSchema, findPlanProblems, mean, median, type Plan, WeirError } from "@weir/core";
import type { PlanExample } from "@weir/messages";
import type { Weir } from "@weir/weir/create-weir.ts";
import type { OnProgress } from "../progress.ts";
import { seededRandom } from "../seeded-random.ts";
import { type PlanScores, scorePlan } from "./plan-scores.ts";
import type { PlanSet } from "./plan-set.ts";

export interface PlanEvalOptions {
  /** The requests are dealt into this many folds. Each is planned after learning from all the others. */
  readonly folds: number;
  /** The most requests to plan, fold by fold. */
  readonly limit: number;
  readonly learn: boolean;
  readonly seed: string;
}

export interface PlanReport extends PlanScores {
  readonly agents: number;
  /** The most plans that were learned for any one fold. */
  readonly learned: number;
  readonly requests: number;
  readonly declined: number;
  readonly invalid: number;
  readonly medianMs: number;
}

export function dealFolds(
  cases: readonly PlanExample[],
  { folds, seed }: Pick<PlanEvalOptions, "folds" | "seed">,
): PlanExample[][] {
  const dealt = Array.from({ length: folds }, (): PlanExample[] => []);
  for (const example of cases) dealt[Math.floor(seededRandom(seed, example.request) * folds)]?.push(example);
  return dealt.filter((fold) => fold.length > 0);
}

/** Fills an empty Weir with the catalog, and plans requests that it has not been taught. */
export async function evaluatePlans(
  weir: Pick<Weir, "agents" | "plan" | "plans">,
  set: PlanSet,
  options: PlanEvalOptions,
  onProgress: OnProgress = () => {},
): Promise<PlanReport> {
  await weir.agents.register([...set.agents]);
  const agents = set.agents.map((agent) => AgentSpecSchema.parse(agent));
  const folds = dealFolds(set.cases, options);
  const total = Math.min(options.limit, set.cases.length);
  const results: (PlanScores & { plan: Plan | undefined; ms: number })[] = [];
  let learned = 0;
  for (const fold of folds) {
    if (results.length === total) break;
    if (options.learn) {
      if (learned > 0) for (const { request } of fold) await weir.plans.forget({ request });
      learned = Math.max(learned, (await weir.plans.learn(folds.filter((other) => other !== fold).flat())).learned);
    }
    for (const example of fold.slice(0, total - results.length)) {
      const start = performance.now();
      const plan = await planOrDecline(weir, example.request);
      const result = { ...scorePlan(plan, example.plan), plan, ms: performance.now() - start };
      onProgress({ done: results.push(result), total });
    }
  }

  return {
    agents: agents.length,
    learned,
    requests: total,
    nodeF1: mean(results.map(({ nodeF1 }) => nodeF1)),
    edgeF1: mean(results.map(({ edgeF1 }) => edgeF1)),
    declined: results.filter(({ plan }) => !plan).length,
    invalid: results.filter(({ plan }) => plan && findPlanProblems(plan, agents).length > 0).length,
    medianMs: median(results.map(({ ms }) => ms)),
  };
}

async function planOrDecline(weir: Pick<Weir, "plan">, request: string): Promise<Plan | undefined> {
  try {
    return (await weir.plan({ request })).plan;
  } catch (error) {
    if (error instanceof WeirError && error.code === "no_plan") return undefined;
    throw error;
  }
}

export function describePlanReport(report: PlanReport): string {
  return [
    `${report.agents} agents, ${report.learned} plans learned, ${report.requests} unseen requests`,
    `node F1   ${report.nodeF1.toFixed(3)}`,
    `edge F1   ${report.edgeF1.toFixed(3)}`,
    `declined  ${report.declined}`,
    `invalid   ${report.invalid}`,
    `median    ${report.medianMs.toFixed(1)} ms`,
  ].join("\n");
}
