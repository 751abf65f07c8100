import { commonType } from "@weir/connectors";
import type { ColumnType } from "@weir/messages";

/** The result type of each function. "operands" means the common type of the operands. */
const RESULTS = {
  "+": "operands",
  "-": "operands",
  "*": "operands",
  /** Division never truncates, and a division by zero gives null. */
  "/": "number",
  abs: "operands",
  coalesce: "operands",
  nullif: "operands",
  /** Its operands are each condition and its result in turn, then the result for all other rows. */
  case: "operands",
  /** Reads ISO text, and fails on any other. A time with an offset comes out in UTC. */
  timestamp: "timestamp",
  date: "date",
  /** Converts an instant to local time in the zone that the second operand names. */
  local_time: "timestamp",
  days_between: "integer",
  start_of_year: "timestamp",
  start_of_quarter: "timestamp",
  start_of_month: "timestamp",
  start_of_week: "timestamp",
  start_of_day: "timestamp",
  year: "integer",
  quarter: "integer",
  month: "integer",
  day: "integer",
  /** These format a date as `2024`, `2024-03` and `2024-03-09`. */
  year_text: "text",
  month_text: "text",
  day_text: "text",
} as const satisfies Record<string, ColumnType | "operands">;

export type FunctionName = keyof typeof RESULTS;

export function isFunctionName(name: string): name is FunctionName {
  return Object.hasOwn(RESULTS, name);
}

/** The operands that determine a function's result type: all of them, except the conditions of a `case`. */
export function resultOperands<Operand>(name: FunctionName, operands: readonly Operand[]): readonly Operand[] {
  return name === "case" ? operands.filter((_, at) => at % 2 === 1 || at === operands.length - 1) : operands;
}

/**
 * A function's result type. Undefined if the operand types are unknown, or mixed in a way that engines resolve
 * differently.
 */
export function resultType(name: FunctionName, types: readonly (ColumnType | undefined)[]): ColumnType | undefined {
  const result = RESULTS[name];
  if (result !== "operands") return result;
  if (types.includes(undefined)) return undefined;
  return new Set(types).size === 1 || commonType(types) === "number" ? commonType(types) : undefined;
}
