import { ownValue } from "@weir/core";
import { familyOf, storedAs, typeOf } from "../plan/columns.ts";
import { call, type Expression, numeral } from "../plan/expression.ts";
import { isFunctionName } from "../plan/functions.ts";
import { type AstExpression, argumentsOf, sameName } from "./ast.ts";
import { asLocalTime, holdsInstants, type TimeContext } from "./times.ts";

const DATE_PARTS = ["year", "quarter", "month", "day"];
const FORMATS = { "%Y": "year_text", "%Y-%m": "month_text", "%Y-%m-%d": "day_text" } as const;

const textOf = (expression: Expression | undefined): string =>
  expression?.kind === "value" && typeof expression.value === "string" ? expression.value : "";

/** One of DuckDB's functions as a call that sources can compute too. Undefined where only DuckDB can. */
export function portableCall(
  name: string,
  operands: readonly Expression[],
  context: TimeContext,
): Expression | undefined {
  const [first, second, third] = operands;
  const types = operands.map((operand) => typeOf(operand, context.columns));
  const areNumbers = types.every((type) => familyOf(type) === "number");
  const onTimes = (portable: string, ...times: (Expression | undefined)[]): Expression | undefined => {
    const given = times.filter((time) => time !== undefined);
    const areTimes = given.every((time) => ["text", "date", "timestamp"].includes(typeOf(time, context.columns) ?? ""));
    if (!isFunctionName(portable) || given.length < times.length || !areTimes) return undefined;
    return call(portable, ...given.map((time) => asLocalTime(time, context)));
  };
  const unit = textOf(first).toLowerCase().replace(/s$/, "");
  switch (`${name}/${operands.length}`) {
    case "+/2":
    case "*/2":
    case "//2":
    case "abs/1":
      return areNumbers && isFunctionName(name) ? call(name, ...operands) : undefined;
    case "-/1":
      return areNumbers ? call("-", numeral("0"), ...operands) : undefined;
    case "-/2":
      if (areNumbers) return call("-", ...operands);
      return types.every((type) => type === "date") ? onTimes("days_between", second, first) : undefined;
    case "nullif/2":
      return call("nullif", ...operands);
    case "if/3":
      return call("case", ...operands);
    case "date/1":
    case "year/1":
    case "quarter/1":
    case "month/1":
    case "day/1":
      return name === "date" && first?.kind === "value" ? call("date", first) : onTimes(name, first);
    case "date_part/2":
    case "datepart/2":
      return DATE_PARTS.includes(unit) ? onTimes(unit, second) : undefined;
    case "date_trunc/2":
    case "datetrunc/2":
      return onTimes(`start_of_${unit}`, second);
    case "date_diff/3":
    case "datediff/3":
      return unit === "day" ? onTimes("days_between", second, third) : undefined;
    case "strftime/2":
      return (
        onTimes(ownValue(FORMATS, textOf(second)) ?? "", first) ??
        onTimes(ownValue(FORMATS, textOf(first)) ?? "", second)
      );
    default:
      return undefined;
  }
}

/** DuckDB functions whose non-constant operands are dates or times. */
const ON_TIMES =
  /^(?:[+-]|age|date_?(?:add|diff|part|sub|trunc)|day\w*|hour|iso(?:dow|year)|last_day|minute|month\w*|quarter|strftime|time_bucket|week\w*|year\w*)$/;

/** The operands of a DuckDB-only function, with those that must be times converted to times. */
export function withTimesRead(
  node: AstExpression,
  operands: readonly Expression[],
  context: TimeContext,
): readonly Expression[] {
  if (!ON_TIMES.test(node.function_name?.toLowerCase() ?? "")) return operands;
  const isInstant = (operand: Expression): boolean => {
    const stored = storedAs(operand, context.columns);
    return stored !== undefined && holdsInstants(stored);
  };
  // Elapsed time is computed on instants, since local time jumps when daylight saving changes.
  const isElapsed = operands.filter(isInstant).length > 1 || sameName(argumentsOf(node)[0]?.literal?.text, "epoch");
  const reading = isElapsed ? { ...context, timeZone: "UTC" } : context;
  return operands.map((operand) => (operand.kind === "value" ? operand : asLocalTime(operand, reading, false)));
}
