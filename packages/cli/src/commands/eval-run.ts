import { access, constants, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { WeirError } from "@weir/core";
import type { EvaluateOptions, Report } from "@weir/eval/cases/evaluate.ts";
import type { Command } from "commander";
import type { CommandKit } from "../command-kit.ts";
import { describeComparison, describeFigures } from "../describe-figures.ts";
import { showUsd } from "../figures.ts";
import { numberFlag, shareFlag, wholeFlag } from "../flag-parsers.ts";
import { oneLine, withProgress } from "../terminal.ts";

const MISSES_SHOWN = 10;
const REASON_WIDTH = 200;

export function addEvalRun(parent: Command, kit: CommandKit): void {
  withEvalFlags(parent.command("run"))
    .description("Measure an agent or a plan on your cases: quality, cost, latency and policy denials")
    .option("--against <earlier>", "NAME@VERSION, a plan's file or a saved report; exits with 1 if surely worse")
    .option("--min-quality <share>", "exit with 1 under this quality", shareFlag)
    .option("--max-denials <count>", "exit with 1 over this many denials", wholeFlag(0, 1e9))
    .option("--save <file>", "write the report as JSON, for a later --against")
    .action(async (subject: string, cases: string, { save, ...options }: EvaluateOptions & { save?: string }) => {
      if (save !== undefined) await checkWritable(save);
      const { evaluate } = await import("@weir/eval/cases/evaluate.ts");
      const weir = await kit.weir({ runsWork: true });
      const report = await withProgress("Running", (onProgress) => evaluate(weir, subject, cases, options, onProgress));
      kit.print(report, () => describe(report));
      if (save !== undefined) await writeFile(save, `${JSON.stringify(report, null, 2)}\n`);
      if (report.faults.length > 0) process.exitCode = 1;
    });
}

/** The arguments and flags that `eval run` and `eval tune` share. */
export function withEvalFlags(command: Command, maxCostUsd?: number): Command {
  return command
    .argument("<subject>", "an agent as NAME or NAME@VERSION, or a plan's file")
    .argument("<cases>", "a JSON Lines or YAML file of { input, expected }")
    .option("--metric <agent>", "an agent that gives ok, or a score from 0 to 1 (default: match what is expected)")
    .option("--max-cost <usd>", "the most to spend in all", numberFlag, maxCostUsd)
    .option("--concurrency <count>", "runs at a time", wholeFlag(1, 256), 4)
    .option("--timeout <ms>", "for one run", wholeFlag(1), 300_000)
    .option("--allow-writes", "run it even if it calls agents that write");
}

/** Checks the report's path before any run is paid for. */
async function checkWritable(file: string): Promise<void> {
  if (!/\.json$/i.test(file)) throw new WeirError("usage", "Give --save a name that ends in .json.");
  await access(dirname(file), constants.W_OK).catch(() => {
    throw new WeirError("bad_file", `${file} cannot be written. Check that its folder exists.`);
  });
}

function describe(report: Report): string {
  const { subject, comparison, results, faults } = report;
  const worse = new Set(comparison?.worse);
  const misses = results
    .filter(({ score }) => score < 1)
    .sort((a, b) => Number(worse.has(b.place)) - Number(worse.has(a.place)));
  const lines = misses
    .slice(0, MISSES_SHOWN)
    .map(
      ({ place, reason, session }) =>
        `${place}${worse.has(place) ? " (now worse)" : ""}: ${oneLine(reason, REASON_WIDTH)} [${session}]`,
    );
  if (misses.length > lines.length) lines.push(`and ${misses.length - lines.length} more, which --json lists`);
  const moved = comparison ? `Better on ${comparison.better} cases, and worse on ${worse.size}. ` : "";
  return [
    lines.join("\n"),
    comparison?.after.cases !== report.cases && describeFigures(subject, report),
    comparison && describeComparison(subject, comparison),
    `${moved}It cost ${showUsd(report.spentUsd)} in all.`,
    faults.map((fault) => `FAILED: ${fault}`).join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}
