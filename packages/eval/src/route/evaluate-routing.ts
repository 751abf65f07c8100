import { type Agent, defineAgent } from "@weir/agent";
import { type Budget, canonicalJson, inParallel, mean, standardError, WeirError } from "@weir/core";
import { MAX_AGENT_OBSERVATIONS, planPrice } from "@weir/messages";
import type { Weir } from "@weir/weir/create-weir.ts";
import { z } from "zod";
import type { OnProgress } from "../progress.ts";
import { dealIntoFolds, type RecordedOutcome, type Recording, type Recordings } from "./recordings.ts";

const RUNS_AT_ONCE = 32;
const CAPABILITY = "answer";
const PLAN = {
  steps: { solve: { capability: CAPABILITY, inputs: { prompt: { from: "input.prompt" } } } },
  outputs: { answer: { from: "solve.answer" } },
};

export type RoutingGoal = "quality" | "match" | "near";

/** The budget for each goal, given the best single model's accuracy on the training rows. */
const BUDGETS: Readonly<Record<RoutingGoal, (best: number) => Budget>> = {
  quality: () => ({ optimize: "quality" }),
  match: (best) => ({ optimize: "cost", minQuality: Math.max(0, best - 0.005) }),
  near: (best) => ({ optimize: "cost", minQuality: 0.97 * best }),
};

export interface RoutingFigures {
  readonly name: string;
  readonly accuracy: number;
  /** For one prompt, on average. */
  readonly costUsd: number;
}

export interface GoalFigures extends RoutingFigures {
  readonly name: RoutingGoal;
  /** The difference in accuracy from the best single model, in percentage points. */
  readonly points: number;
  readonly pointsError: number;
  readonly accuracyShare: number;
  readonly costShare: number;
  /** What the optimizer chose in each fold, for a prompt of the usual size. */
  readonly strategies: readonly string[];
}

export interface RoutingReport {
  readonly prompts: number;
  readonly folds: number;
  readonly seed: number;
  /** The most accurate model on the test prompts. The optimizer could not know which that is. */
  readonly best: RoutingFigures;
  readonly models: readonly RoutingFigures[];
  readonly goals: readonly GoalFigures[];
}

export interface RoutingOptions extends Recordings {
  /** Runs `work` on an empty Weir that hosts these agents. */
  withScratchWeir(work: (weir: Weir) => Promise<void>, options: { agents: Agent[] }): Promise<void>;
  readonly folds: number;
  readonly seed: number;
  readonly goals: readonly RoutingGoal[];
  readonly onProgress: OnProgress;
}

/** One prompt under one goal. Its session tells the replaying agents which recording is meant. */
interface Trial {
  readonly row: Recording;
  readonly goal: string;
  readonly asked: RecordedOutcome[];
  correct: number;
  costUsd: number;
}

const outcomeOf = (row: Recording, model: string): RecordedOutcome => row.outcomes[model] as RecordedOutcome;

/** Measures every prompt once, each fold in a new Weir that has been told only of the other folds. */
export async function evaluateRouting(options: RoutingOptions): Promise<RoutingReport> {
  const { rows, models, folds, seed } = options;
  const parts = dealIntoFolds(rows, folds, seed);
  const [ended, strategies] = [[] as Trial[], [] as Map<string, string>[]];
  const open = new Map<string, Trial>();
  const agents = models.map((model) => replayer(model, rows, open));
  for (const part of parts) {
    const known = parts.filter((other) => other !== part).flat();
    const fold = async (weir: Weir): Promise<void> => {
      await teach(weir, models, known);
      const best = rank(models, known)[0]?.accuracy ?? 0;
      const budgets = new Map(options.goals.map((goal) => [goal, BUDGETS[goal](best)]));
      strategies.push(await choicesUnder(weir, budgets));
      const trials = part.flatMap((row) => [...budgets].map(([goal, budget]) => ({ row, goal, budget })));
      await inParallel(trials, RUNS_AT_ONCE, async ({ row, goal, budget }) => {
        const done = ended.push(await attempt(weir, { row, goal, asked: [], correct: 0, costUsd: 0 }, budget, open));
        options.onProgress({ done, total: rows.length * budgets.size });
      });
    };
    await options.withScratchWeir(fold, { agents });
  }
  const singles = rank(models, rows);
  const best = singles[0] as RoutingFigures;
  const goals = options.goals.map((name) => ({
    ...compare(
      name,
      ended.filter(({ goal }) => goal === name),
      best,
    ),
    strategies: strategies.map((chosen) => chosen.get(name) ?? ""),
  }));
  return { prompts: rows.length, folds, seed, best, models: singles, goals };
}

function replayer(model: string, rows: readonly Recording[], open: ReadonlyMap<string, Trial>): Agent {
  return defineAgent({
    name: model,
    description: "Replays a model's recorded answers",
    capability: CAPABILITY,
    inputs: { prompt: z.string() },
    outputs: { answer: z.unknown() },
    maxCostUsd: rows.reduce((most, row) => Math.max(most, outcomeOf(row, model).cost), 0),
    process(_inputs, ctx) {
      const trial = open.get(ctx.session.id) as Trial;
      const outcome = outcomeOf(trial.row, model);
      trial.asked.push(outcome);
      ctx.charge({ costUsd: outcome.cost });
      return { answer: outcome.answer };
    },
  });
}

async function teach(weir: Weir, models: readonly string[], rows: readonly Recording[]): Promise<void> {
  const observations = rows.flatMap((row) =>
    models.map((agent) => {
      const { answer, correct, cost } = outcomeOf(row, agent);
      return { agent, input: { prompt: row.prompt }, output: { answer }, quality: correct, costUsd: cost };
    }),
  );
  for (let at = 0; at < observations.length; at += MAX_AGENT_OBSERVATIONS) {
    await weir.agents.observe(observations.slice(at, at + MAX_AGENT_OBSERVATIONS));
  }
}

async function choicesUnder(weir: Weir, budgets: ReadonlyMap<string, Budget>): Promise<Map<string, string>> {
  const chosen = new Map<string, string>();
  for (const [goal, budget] of budgets)
    chosen.set(goal, (await weir.request(planPrice, { plan: PLAN, budget })).choices.solve ?? "");
  return chosen;
}

async function attempt(weir: Weir, trial: Trial, budget: Budget, open: Map<string, Trial>): Promise<Trial> {
  const session = await weir.sessions.create({});
  open.set(session.id, trial);
  const run = await session.run({ plan: PLAN, input: { prompt: trial.row.prompt }, budget });
  open.delete(session.id);
  // A budget refusal scores 0. Any other failure would distort the figures, so it ends the evaluation.
  if (run.error && run.status !== "aborted") throw WeirError.from(run.error);
  const givers = trial.asked.filter(({ answer }) => canonicalJson(answer) === canonicalJson(run.outputs.answer));
  const correct = run.status === "done" && givers.length > 0 ? Math.min(...givers.map((giver) => giver.correct)) : 0;
  return { ...trial, correct, costUsd: run.usage.costUsd };
}

/** The most accurate first. */
function rank(models: readonly string[], rows: readonly Recording[]): RoutingFigures[] {
  const figures = models.map((name) => {
    const outcomes = rows.map((row) => outcomeOf(row, name));
    return {
      name,
      accuracy: mean(outcomes.map(({ correct }) => correct)),
      costUsd: mean(outcomes.map(({ cost }) => cost)),
    };
  });
  return figures.sort((a, b) => b.accuracy - a.accuracy || a.costUsd - b.costUsd);
}

function compare(name: RoutingGoal, trials: readonly Trial[], best: RoutingFigures): Omit<GoalFigures, "strategies"> {
  const [accuracy, costUsd] = [mean(trials.map((trial) => trial.correct)), mean(trials.map((trial) => trial.costUsd))];
  const gains = trials.map(({ row, correct }) => 100 * (correct - outcomeOf(row, best.name).correct));

  return {
    name,
    accuracy,
    costUsd,
    points: mean(gains),
    pointsError: standardError(gains),
    accuracyShare: accuracy / best.accuracy,
    costShare: costUsd / best.costUsd,
  };
}
