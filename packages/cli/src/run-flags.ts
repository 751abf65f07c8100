import { type Budget, BudgetSchema, isJsonObject, type Json, type JsonObject, parse, parseExactJson } from "@weir/core";
import { type Command, InvalidArgumentError, Option } from "commander";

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

export function numberFlag(text: string): number {
  const value = text.trim() === "" ? Number.NaN : Number(text);
  if (!(value >= 0)) throw new InvalidArgumentError("Give a number of 0 or more.");
  return value;
}

/** JSON where the text is JSON, and otherwise the text. A number that would not print the same, such as 007, stays text. */
export function jsonOrText(text: string): Json {
  try {
    const value = parseExactJson(text);
    return typeof value === "number" && String(value) !== text ? text : value;
  } catch {
    return text;
  }
}

export const addNames = (text: string, names: string[] = []): string[] => [
  ...names,
  ...text.split(",").filter(Boolean),
];

export function addValues(text: string, inputs: JsonObject = {}): JsonObject {
  const whole = jsonOrText(text);
  if (isJsonObject(whole)) return { ...inputs, ...whole };
  const equals = text.indexOf("=");
  if (equals < 1) throw new InvalidArgumentError("Give NAME=VALUE, or a JSON object.");
  return { ...inputs, [text.slice(0, equals)]: jsonOrText(text.slice(equals + 1)) };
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

export function budgetOf({
  maxCost,
  maxLatency,
  maxTokens,
  maxSteps,
  minQuality,
  optimize,
  onExceed,
}: RunFlags): Budget {
  const budget = {
    costUsd: maxCost,
    latencyMs: maxLatency,
    tokens: maxTokens,
    steps: maxSteps,
    minQuality,
    optimize,
    onExceed,
  };
  const given = Object.entries(budget).filter(([, value]) => value !== undefined);
  return parse(BudgetSchema, Object.fromEntries(given), { what: "The budget", code: "usage" });
}
