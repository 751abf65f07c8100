import type { Scalar } from "@weir/connectors";
import { canonicalJson } from "@weir/core";
import type { ColumnType } from "@weir/messages";
import type { FunctionName } from "./functions.ts";

export type Comparison = "=" | "<>" | "<" | "<=" | ">" | ">=";
export type Measure = "count" | "sum" | "avg" | "min" | "max";

/** A value computed for each row, with SQL's rules for null. */
export type Expression = { readonly operands: readonly Expression[] } & (
  | { readonly kind: "column"; readonly name: string }
  | { readonly kind: "value"; readonly value: Scalar }
  /** A number with exactly these digits, which a bound double might not have. */
  | { readonly kind: "numeral"; readonly digits: string }
  /** A function that gives the same result on every engine that supports it. */
  | { readonly kind: "call"; readonly name: FunctionName }
  | { readonly kind: "compare"; readonly operator: Comparison }
  /** With `ofNumbers`, long numeric strings among the values are compared as numbers. */
  | { readonly kind: "in"; readonly values: readonly Scalar[]; readonly ofNumbers?: boolean }
  /** Tests whether the lower-cased text is one of `spellings`. */
  | { readonly kind: "spelled"; readonly spellings: readonly string[] }
  /** Tests whether the text consists of these pieces in order, with anything between them. */
  | { readonly kind: "like"; readonly pieces: readonly string[]; readonly ignoreCase: boolean }
  | { readonly kind: "and" | "or" | "not" | "isNull" }
  /** An aggregate function, valid only within an `aggregate` operator. A count with no operand counts rows. */
  | { readonly kind: "measure"; readonly measure: Measure; readonly distinct: boolean }
  /**
   * Tests whether the operand is among the keys that a join above has read from its other side. It is only an
   * optimization, so a source may treat it as true.
   */
  | { readonly kind: "sent"; readonly keys: string; readonly expected: number }
  /** Any other DuckDB expression: its text, cut where the operands go. A `window` depends on the other rows. */
  | { readonly kind: "sql"; readonly parts: readonly string[]; readonly window: boolean; readonly type?: ColumnType }
);

export const column = (name: string): Expression => ({ kind: "column", name, operands: [] });
export const value = (scalar: Scalar): Expression => ({ kind: "value", value: scalar, operands: [] });

export const numeral = (digits: string): Expression => ({ kind: "numeral", digits, operands: [] });
export const call = (name: FunctionName, ...operands: Expression[]): Expression => ({ kind: "call", name, operands });
export const not = (operand: Expression): Expression => ({ kind: "not", operands: [operand] });
export const isNull = (operand: Expression): Expression => ({ kind: "isNull", operands: [operand] });
export const countRows = (): Expression => ({ kind: "measure", measure: "count", distinct: false, operands: [] });
export const same = (a: Expression, b: Expression): boolean => canonicalJson(a) === canonicalJson(b);

export function compare(left: Expression, operator: Comparison, right: Expression): Expression {
  return { kind: "compare", operator, operands: [left, right] };
}

export function isIn(name: string, values: readonly Scalar[]): Expression {
  return { kind: "in", values, operands: [column(name)] };
}

export function likeIgnoringCase(name: string, pieces: readonly string[]): Expression {
  return { kind: "like", pieces, ignoreCase: true, operands: [column(name)] };
}

/** The expression and everything in it. */
export function partsOf(expression: Expression): Expression[] {
  return [expression, ...expression.operands.flatMap(partsOf)];
}

/** Whether an expression's value depends on other rows than its own. */
export function hasWindow(expression: Expression): boolean {
  return partsOf(expression).some((part) => part.kind === "sql" && part.window);
}

export function columnsIn(...expressions: readonly Expression[]): string[] {
  return expressions.flatMap(partsOf).flatMap((part) => (part.kind === "column" ? [part.name] : []));
}

/** Replaces the outermost parts for which `replace` gives something. */
export function substitute(expression: Expression, replace: (part: Expression) => Expression | undefined): Expression {
  return (
    replace(expression) ?? { ...expression, operands: expression.operands.map((part) => substitute(part, replace)) }
  );
}

export function conjuncts(expression: Expression): Expression[] {
  return expression.kind === "and" ? expression.operands.flatMap(conjuncts) : [expression];
}

/** The column that an expression is, or that its first operand is. */
export function subjectOf(expression: Expression): string | undefined {
  const subject = expression.kind === "column" ? expression : expression.operands[0];
  return subject?.kind === "column" ? subject.name : undefined;
}

const VALUES_SHOWN = 5;

export function printValues(values: readonly unknown[]): string {
  const shown = values.slice(0, VALUES_SHOWN).map((item) => JSON.stringify(item));
  return [...shown, ...(values.length > shown.length ? [`${values.length - shown.length} more`] : [])].join(", ");
}

export function printExpression(expression: Expression): string {
  const operands = expression.operands.map(printExpression);
  switch (expression.kind) {
    case "column":
      return expression.name;
    case "value":
      return JSON.stringify(expression.value);
    case "numeral":
      return expression.digits;
    case "call":
      return /^\W$/.test(expression.name)
        ? `(${operands.join(` ${expression.name} `)})`
        : `${expression.name}(${operands.join(", ")})`;
    case "compare":
      return operands.join(` ${expression.operator} `);
    case "in":
      return `${operands[0]} in (${printValues(expression.values)})`;
    case "spelled":
      return `lower(${operands[0]}) in (${printValues(expression.spellings)})`;
    case "like":
      return `${operands[0]} ${expression.ignoreCase ? "ilike" : "like"} ${JSON.stringify(expression.pieces.join("%"))}`;
    case "and":
    case "or":
      return `(${operands.join(` ${expression.kind} `)})`;
    case "not":
      return `not (${operands[0]})`;
    case "isNull":
      return `${operands[0]} is null`;
    case "measure":
      return `${expression.measure}(${expression.distinct ? "distinct " : ""}${operands[0] ?? "*"})`;
    case "sent":
      return `${operands[0]} in (keys of ${expression.keys})`;
    case "sql":
      return expression.parts.map((part, index) => part + (operands[index] ?? "")).join("");
  }
}
