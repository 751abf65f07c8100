import type { PlanEvalOptions } from "@weir/eval/plan/evaluate-plans.ts";
import { InvalidArgumentError } from "commander";
import type { AddCommands } from "../command-kit.ts";
import { count } from "./agents.ts";

export const addCommands: AddCommands = (parent, kit) => {
  parent
    .command("plan <dir>")
    .description("Measure the planner on a catalog of tools (catalog.jsonl) with labelled plans (dev.jsonl)")
    .option("--folds <count>", "each fold is planned after learning from all the others", folds, 10)
    .option("--limit <count>", "plan at most this many requests, fold by fold", count, 500)
    .option("--no-learn", "plan with nothing learned")
    .option("--seed <seed>", "decides the folds", "1")
    .action(async (dir: string, options: PlanEvalOptions) => {
      const { readPlanSet } = await import("@weir/eval/plan/plan-set.ts");
      const { describePlanReport, evaluatePlans } = await import("@weir/eval/plan/evaluate-plans.ts");
      const set = await readPlanSet(dir, kit.readJsonLines);
      const bar = kit.progress("Planning");
      const report = await kit
        .withScratchWeir((weir) => evaluatePlans(weir, set, options, (progress) => bar.update(progress)))
        .finally(() => bar.close());
      kit.print(report, () => describePlanReport(report));
    });
};

function folds(text: string): number {
  const value = count(text);
  if (value < 2 || value > 1000) throw new InvalidArgumentError("Give a number of folds from 2 to 1000.");
  return value;
}
