import { join } from "node:path";
import { parse } from "@weir/core";
import type { RoutingGoal, RoutingReport } from "@weir/eval/route/evaluate-routing.ts";
import { z } from "zod";
import type { AddCommands, CommandKit } from "../command-kit.ts";
import { showShare, showUsd } from "../figures.ts";

const GOALS = {
  quality: "highest quality",
  match: "within 0.5 points",
  near: "97% of the best",
} satisfies Record<RoutingGoal, string>;
const GoalSchema = z.enum(Object.keys(GOALS) as RoutingGoal[]);

const OptionsSchema = z.object({
  goal: GoalSchema.optional(),
  folds: z.coerce.number().int().min(2).max(100),
  seed: z.coerce.number().int(),
});

export const addCommands: AddCommands = (parent, kit) => {
  parent
    .command("route")
    .description("Replay recorded model answers through the optimizer, and measure it on prompts it has not seen")
    .argument(
      "<dir>",
      "a folder with dev.jsonl, or that file: { prompt, outcomes: { MODEL: { correct, cost, answer } } }",
    )
    .option(
      "--goal <goal>",
      `measure only this one: ${Object.entries(GOALS)
        .map(([goal, what]) => `${goal} (${what})`)
        .join(", ")}`,
    )
    .option("--folds <n>", "each part is measured after learning from the others", "5")
    .option("--seed <n>", "decides which prompts go in which part", "1")
    .action(async (dir: string, given: unknown) => {
      const { goal, ...options } = parse(OptionsSchema, given, { what: "An option", code: "usage" });
      const { parseRecordings } = await import("@weir/eval/route/recordings.ts");
      const { evaluateRouting } = await import("@weir/eval/route/evaluate-routing.ts");
      const file = /\.jsonl?$/i.test(dir) ? dir : join(dir, "dev.jsonl");
      const recordings = parseRecordings(await kit.readJsonLines(file), file);
      const bar = kit.progress("Replaying");
      const report = await evaluateRouting({
        ...recordings,
        ...options,
        goals: goal ? [goal] : GoalSchema.options,
        withScratchWeir: (work, scratch) => kit.withScratchWeir(work, scratch),
        onProgress: (done, total) => bar.update({ done, total }),
      }).finally(() => bar.close());
      kit.print(report, () => describe(report, kit));
    });
};

function describe({ prompts, folds, seed, best, goals }: RoutingReport, kit: CommandKit): string {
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
    kit.table(["goal", "accuracy", "points", "of best", "cost", "of best's cost"], rows),
    "",
    "Chosen in the first fold:",
    ...goals.map(({ name, strategies }) => `  ${GOALS[name]}: ${strategies[0]}`),
  ].join("\n");
}
