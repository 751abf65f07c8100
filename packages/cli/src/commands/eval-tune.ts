import type { TuneOptions, TuneReport } from "@weir/eval/tune/tune.ts";
import type { Command } from "commander";
import type { CommandKit } from "../command-kit.ts";
import { describeComparison } from "../describe-figures.ts";
import { showShare, showUsd } from "../figures.ts";
import { repeated, shareFlag, wholeFlag } from "../flag-parsers.ts";
import { table, withProgress } from "../terminal.ts";
import { withEvalFlags } from "./eval-run.ts";

const DEFAULT_MAX_COST_USD = 1;

export function addEvalTune(parent: Command, kit: CommandKit): void {
  withEvalFlags(parent.command("tune"), DEFAULT_MAX_COST_USD)
    .description("Search for better instructions and examples for a prompt, and save the best as a new version")
    .option("--step <name>", "the step of a plan to tune")
    .option("--max-runs <count>", "the most runs of the subject", wholeFlag(1, 1e6), 1000)
    .option("--candidates <count>", "prompts to try", wholeFlag(1, 256), 8)
    .option("--examples <count>", "examples in each", wholeFlag(0, 256), 8)
    .option("--rewrites <count>", "instructions for the chat model to write", wholeFlag(0, 64), 2)
    .option("--try <instructions>", "instructions of your own to try; may be repeated", repeated)
    .option("--hold-out <share>", "the cases that only check the winner", shareFlag, 0.3)
    .option("--test <cases>", "a file of cases to hold out instead")
    .option("--seed <seed>", "decides the split and the draws", "1")
    .option("--as <name>", "save the winner as this derived agent")
    .option("--no-save", "only report")
    .action(async (subject: string, cases: string, options: TuneOptions) => {
      const { tune } = await import("@weir/eval/tune/tune.ts");
      const weir = await kit.weir({ runsWork: true });
      const report = await withProgress("Tuning", (onProgress) => tune(weir, subject, cases, options, onProgress));
      kit.print(report, () => describe(report));
    });
}

function describe(report: TuneReport): string {
  const { cases, candidates, winner, heldOut, notes } = report;
  const rows = candidates.map(({ name, cases: count, quality }) => [name, count, showShare(quality)]);
  return [
    `${cases.learning} cases to learn from, ${cases.choosing} to choose by and ${cases.heldOut} held out.`,
    table(["candidate", "cases", "quality"], rows),
    winner?.prompt.instructions && `The winner's instructions:\n${winner.prompt.instructions}`,
    heldOut && `On the held-out cases:\n${describeComparison("tuned", heldOut)}`,
    ...notes,
    `${verdict(report)} It took ${report.runs} runs and ${showUsd(report.spentUsd)}.`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

function verdict({ winner, heldOut, saved }: TuneReport): string {
  if (!winner) return "No candidate beat today's prompt, so nothing was saved.";
  if (!heldOut) return "The winner was not checked, so it was not saved.";
  const { value, low } = heldOut.change.quality;
  if (value <= 0) return "The winner gained nothing on the held-out cases, so it was not saved.";
  const doubt = low > 0 ? "" : " The gain may be chance: more cases would tell.";
  return `${saved ? `Saved as ${saved.name}@${saved.version}.` : "It was not saved."}${doubt}`;
}
