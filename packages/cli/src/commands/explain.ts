import { existsSync } from "node:fs";
import {
  allSteps,
  type Budget,
  type Estimate,
  type Json,
  knownFigures,
  type Plan,
  type PlanFlow,
  printPlan,
  type Run,
  rewriteSteps,
  WeirError,
} from "@weir/core";
import { type Pricing, planPrice, type QueryRequest } from "@weir/messages";
import type { Weir } from "@weir/weir/create-weir.ts";
import { readPlanFile } from "@weir/weir/files/plan-file.ts";
import type { Command } from "commander";
import type { CommandKit } from "../command-kit.ts";
import { showMs, showProjected, showShare, showUsd } from "../figures.ts";
import { repeated } from "../flag-parsers.ts";
import { budgetOf, type RunFlags, withRunFlags } from "../run-flags.ts";
import { showRun } from "../show-run.ts";
import { table } from "../terminal.ts";

/** The agent by which a task plan hands a question to the data planner. */
const QUESTION_AGENT = "data-query";
const PLAN_FILE = /^\S+\.(?:ya?ml|json)$/i;

interface ExplainFlags extends RunFlags {
  readonly sql?: string;
  readonly query?: boolean;
  readonly source?: string[];
  readonly analyze?: boolean;
}

interface Work {
  readonly plan: Plan;
  readonly input: Record<string, Json>;
  readonly budget: Budget;
}

export function addExplainCommand(parent: Command, kit: CommandKit): void {
  withRunFlags(parent.command("explain"))
    .description("Show how a request, a plan or a query would run, what it would take, and why")
    .argument("[text...]", "a request, a question, or a plan's file")
    .option("--sql <select>", "explain this query")
    .option("--query", "take the text as a question for the data planner alone")
    .option("--source <name>", "read only this source; may be repeated", repeated)
    .option("--analyze", "run it too, and add the actual figures")
    .action(async (words: string[], flags: ExplainFlags) => {
      const text = words.join(" ").trim();
      if ((text === "") === (flags.sql === undefined)) {
        throw new WeirError("usage", "Give one thing to explain: a request, a plan's file, or --sql with a SELECT.");
      }
      const weir = await kit.weir({ runsWork: flags.analyze });
      const explainQuery = async (query: QueryRequest): Promise<void> => {
        const request = { ...query, sources: flags.source, analyze: flags.analyze };
        const plan = await weir.explain(request, { budget: budgetOf(flags) });
        kit.print(plan, () => plan.text);
      };
      if (flags.sql !== undefined) return explainQuery({ sql: flags.sql });
      if (flags.query || flags.source) return explainQuery({ question: text });
      const work = await workFor(weir, text, flags);
      const isOnlyQuestion = allSteps(work.plan).every(({ agent }) => agent === QUESTION_AGENT) && work.isDrafted;
      return isOnlyQuestion ? explainQuery({ question: text }) : explainPlan(weir, work, flags, kit);
    });
}

async function workFor(weir: Weir, text: string, flags: ExplainFlags): Promise<Work & { readonly isDrafted: boolean }> {
  const [input, budget] = [(flags.input ?? {}) as Work["input"], budgetOf(flags)];
  if (PLAN_FILE.test(text) || existsSync(text)) {
    const written = await readPlanFile(text);
    return {
      plan: written.plan,
      input: { ...written.input, ...input },
      budget: { ...written.budget, ...budget },
      isDrafted: false,
    };
  }
  const { plan } = await weir.plan({ request: text, input, budget });
  return { plan: await reopened(plan), input, budget, isDrafted: true };
}

/** Undoes the optimizer's choices in a drafted plan, so that pricing it again shows the alternatives. */
async function reopened(plan: Plan): Promise<Plan> {
  const { withoutStrategy } = await import("@weir/optimizer");
  return rewriteSteps(rewriteSteps(plan, withoutStrategy), (step) =>
    step.capability === undefined ? step : { ...step, agent: undefined, version: undefined, fallback: undefined },
  );
}

async function explainPlan(
  weir: Weir,
  { plan, input, budget }: Work,
  flags: ExplainFlags,
  kit: CommandKit,
): Promise<void> {
  const { agents: _pins, ...priced } = await weir.request(planPrice, { plan, input, budget });
  const isRun = flags.analyze && priced.refusal === undefined;
  const run = isRun ? await (await weir.sessions.create({})).run({ plan, input, budget }) : undefined;
  kit.print({ ...priced, run }, () => describe(plan, priced, run));
}

function describe(plan: Plan, priced: Pricing & { flows?: PlanFlow[] }, run: Run | undefined): string {
  const { choices, projection, frontier, lost, refusal, flows } = priced;
  const FIGURES = ["cost", "time", "quality"];
  const figures = ({ costUsd, latencyMs, quality }: Partial<Estimate>): string[] => [
    showProjected(costUsd, showUsd),
    showProjected(latencyMs, showMs),
    showProjected(quality, showShare),
  ];
  const steps = Object.entries(projection.steps ?? {}).map(([step, estimate]) => [
    step,
    ...figures(estimate),
    choices[step],
  ]);
  const points = frontier.map((point) => {
    const named = Object.entries(point.choices).map(([step, option]) => `${step}: ${option}`);
    return [point.chosen ? "*" : "", ...figures(knownFigures(point, point.assumed)), named.join("; ")];
  });
  const total = ["in all", ...figures(projection), ""];
  const reasons = lost.map(({ step, option, reason }) => `${step}: ${option} ${reason}`);
  const sections = [
    `Plan\n${printPlan(plan)}`,
    `${refusal ? "Nearest" : "Chosen"}\n${table(["step", ...FIGURES, "by"], [...steps, total])}`,
    frontier.length > 1 && `Frontier\n${table(["", ...FIGURES, "choices"], points)}`,
    lost.length > 0 && `Passed over\n${reasons.join("\n")}`,
    flows && `Flagged\n${flows.map(({ message }) => message).join("\n")}`,
    refusal,
    run && `Run${showRun(run)}`,
  ];
  return sections.filter(Boolean).join("\n\n");
}
