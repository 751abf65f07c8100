import { type Command, InvalidArgumentError } from "commander";
import { numberFlag } from "./run-flags.ts";

const MAX_CONCURRENCY = 256;
const MAX_TIMEOUT_MS = 2 ** 31 - 1;

export const wholeFlag =
  (least: number, most: number) =>
  (text: string): number => {
    const value = /^\d+$/.test(text) ? Number(text) : Number.NaN;
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };

export function shareFlag(text: string): number {
  const value = numberFlag(text);
  if (value > 1) throw new InvalidArgumentError("Give a share from 0 to 1.");
  return value;
}

/** The arguments and flags that `eval run` and `eval tune` share. */
export function withEvalFlags(command: Command, maxCostUsd?: number): Command {
  return command
    .argument("<subject>", "an agent as NAME or NAME@VERSION, or a plan's file")
    .argument("<cases>", "a JSON Lines or YAML file of { input, expected }")
    .option("--metric <agent>", "an agent that gives ok, or a score from 0 to 1 (default: match what is expected)")
    .option("--max-cost <usd>", "the most to spend in all", numberFlag, maxCostUsd)
    .option("--concurrency <count>", "runs at a time", wholeFlag(1, MAX_CONCURRENCY), 4)
    .option("--timeout <ms>", "for one run", wholeFlag(1, MAX_TIMEOUT_MS), 300_000)
    .option("--allow-writes", "run it even if it calls agents that write");
}
