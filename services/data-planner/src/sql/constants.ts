import type { Scalar } from "@weir/connectors";
import { exactNumber } from "@weir/core";
import { call, type Expression, numeral, value } from "../plan/expression.ts";
import { type AstExpression, type AstNode, nodesOf, sameName } from "./ast.ts";
import { type Lowering, parameterValue } from "./lowering.ts";

const ISO_DAY = /^\d{4}-\d\d-\d\d$/;
/** Functions that are cheap whatever they are given, and of which intervals and relative dates are made. */
const DATE_ARITHMETIC =
  /^(?:[-+*]|trunc|to_(?:year|quarter|month|week|day|hour|minute|second)s|date|date_?(?:add|part|trunc)|last_day|make_date|strftime|year|quarter|month|day|isodow|dayofweek)$/;

/** The value of a constant or a parameter, where JavaScript can hold it exactly. A `DATE '...'` is its text. */
export function constantOf(node: AstExpression | null | undefined, lowering: Lowering): Scalar | undefined {
  if (node?.class === "PARAMETER") return parameterValue(lowering, node.identifier as string);
  const day = sameName(node?.type_expr?.type_name, "date") ? node?.child?.literal?.text : undefined;
  if (day !== undefined && ISO_DAY.test(day)) return day;
  const { kind, text = "" } = node?.literal ?? {};
  if (kind === "STRING") return text;
  if (kind === "BOOLEAN") return text === "true";
  if (kind === "NULL_LITERAL") return null;
  const number = kind === "INTEGER" || kind === "NUMERIC" ? exactNumber(text) : undefined;
  return typeof number === "number" ? number : undefined;
}

/** Whether an expression is written out in full: a constant, an interval, or date arithmetic on those. */
export function isLiteral(node: AstNode): boolean {
  return nodesOf(node).every(
    ({ class: kind = "CONSTANT", function_name: name = "" }) =>
      ["CONSTANT", "CAST", "TYPE"].includes(kind) || (kind === "FUNCTION" && DATE_ARITHMETIC.test(name.toLowerCase())),
  );
}

const makesTime = ({ type_expr, function_name }: AstNode): boolean =>
  /^(?:date|datetime|timestamp)$/i.test(type_expr?.type_name ?? "") || sameName(function_name, "make_date");

/** Works out a literal such as `DATE '2024-03-09' - INTERVAL 1 MONTH`, so that any source can compare with it. */
export async function foldedTime(node: AstExpression, { parser }: Lowering): Promise<Expression | undefined> {
  if (!isLiteral(node) || !nodesOf(node).some(makesTime)) return undefined;
  // A cast to a timestamp would drop an offset, which says which instant is meant.
  const written = node.class === "CAST" && !sameName(node.type_expr?.type_name, "date") && node.child?.literal?.text;
  if (written && makesTime(node) && /:\d\d(?:\.\d+)?(?:Z|[+-][\d:]+)$/.test(written))
    return call("timestamp", value(written));
  const { value: result, type } = await parser.evaluate(node);
  if (type === "integer" && result !== null) return numeral(String(result));
  if (typeof result !== "string") return undefined;
  if (type === "date" || type === "timestamp") return call(type, value(result));
  return sameName(node.function_name, "strftime") ? value(result) : undefined;
}
