import { type Budget, BudgetSchema, type JsonObject, parse } from "@weir/core";
import { type Command, Option } from "commander";
import { addValues, numberFlag } from "./flag-parsers.ts";

export interface RunFlags {
  readonly input?: JsonObject;
  readonly maxCost?: number;
  readonly maxLatency?: number;
  readonly maxTokens?: number;
  readonly maxSteps?: number;
  readonly minQuality?: number;
  readonly optimize?: Budget["optimize"];
  readonly onExceed?: Budget["onExceed"];
}

export function withRunFlags(command: Command): Command {
  return command
    .option("--input <name=value>", "a value for the plan, or a JSON object of them; may be repeated", addValues)
    .option("--max-cost <usd>", "the most to spend", numberFlag)
    .option("--max-latency <ms>", "the most time to take", numberFlag)
    .option("--max-tokens <count>", "the most tokens to use", numberFlag)
    .option("--max-steps <count>", "the most firings of agents", numberFlag)
    .option("--min-quality <share>", "the least quality to accept, from 0 to 1", numberFlag)
    .addOption(
      new Option("--optimize <goal>", "what to prefer within the limits").choices(["cost", "latency", "quality"]),
    )
    .addOption(
      new Option("--on-exceed <action>", "what to do when a limit will be passed").choices(["abort", "replan", "ask"]),
    );
}

export function budgetOf(flags: RunFlags): Budget {
  const { maxCost: costUsd, maxLatency: latencyMs, maxTokens: tokens, maxSteps: steps } = flags;
  const { minQuality, optimize, onExceed } = flags;
  const given = Object.entries({ costUsd, latencyMs, tokens, steps, minQuality, optimize, onExceed });
  const budget = Object.fromEntries(given.filter(([, value]) => value !== undefined));
  return parse(BudgetSchema, budget, { what: "The budget", code: "usage" });
}
