import { join } from "node:path";
import type { RoutingGoal, RoutingReport } from "@weir/eval/route/evaluate-routing.ts";
import type { Command } from "commander";
import { Option } from "commander";
import type { CommandKit } from "../command-kit.ts";
import { showShare, showUsd } from "../figures.ts";
import { wholeFlag } from "../flag-parsers.ts";
import { table, withProgress } from "../terminal.ts";

const GOALS = {
  quality: "highest quality",
  match: "within 0.5 points",
  near: "97% of the best",
} satisfies Record<RoutingGoal, string>;
const ALL_GOALS = Object.keys(GOALS) as RoutingGoal[];

export function addEvalRoute(parent: Command, kit: CommandKit): void {
  const goalsHelp = ALL_GOALS.map((goal) => `${goal} (${GOALS[goal]})`).join(", ");
  parent
    .command("route")
    .description("Replay recorded model answers through the optimizer, and measure it on prompts it has not seen")
    .argument(
      "<dir>",
      "a folder with dev.jsonl, or that file: { prompt, outcomes: { MODEL: { correct, cost, answer } } }",
    )
    .addOption(new Option("--goal <goal>", `measure only this one: ${goalsHelp}`).choices(ALL_GOALS))
    .option("--folds <n>", "each part is measured after learning from the others", wholeFlag(2, 100), 5)
    .option("--seed <n>", "decides which prompts go in which part", wholeFlag(), 1)
    .action(async (dir: string, { goal, ...options }: { goal?: RoutingGoal; folds: number; seed: number }) => {
      const { readRecordings } = await import("@weir/eval/route/recordings.ts");
      const { evaluateRouting } = await import("@weir/eval/route/evaluate-routing.ts");
      const file = /\.jsonl?$/i.test(dir) ? dir : join(dir, "dev.jsonl");
      const recordings = await readRecordings(file);
      const report = await withProgress("Replaying", (onProgress) =>
        evaluateRouting({
          ...recordings,
          ...options,
          goals: goal ? [goal] : ALL_GOALS,
          withScratchWeir: (work, scratch) => kit.withScratchWeir(work, scratch),
          onProgress,
        }),
      );
      kit.print(report, () => describe(report));
    });
}

function describe({ prompts, folds, seed, best, goals }: RoutingReport): string {
  const rows = goals.map((goal) => [
    GOALS[goal.name],
    showShare(goal.accuracy),
    `${goal.points >= 0 ? "+" : ""}${goal.points.toFixed(2)} ± ${goal.pointsError.toFixed(2)}`,
    showShare(goal.accuracyShare),
    showUsd(goal.costUsd),
    showShare(goal.costShare),
  ]);
  return [
    `${prompts} prompts in ${folds} folds (seed ${seed}), each measured after learning from the others.`,
    `Best single model: ${best.name}, ${showShare(best.accuracy)} right at ${showUsd(best.costUsd)} a prompt.`,
    "",
    table(["goal", "accuracy", "points", "of best", "cost", "of best's cost"], rows),
    "",
    "Chosen in the first fold:",
    ...goals.map(({ name, strategies }) => `  ${GOALS[name]}: ${strategies[0]}`),
  ].join("\n");
}
