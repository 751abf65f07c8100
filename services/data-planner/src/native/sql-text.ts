import { type Scalar, SQL_DIALECTS, type SqlDialect } from "@weir/connectors";
import { invariant, isLongNumeral } from "@weir/core";
import type { Expression } from "../plan/expression.ts";
import { templateOf } from "./function-templates.ts";

/** SQL with its values kept apart, so that they are bound however the pieces are put together. */
export type SqlText = readonly (string | { readonly bound: Scalar })[];

/** A template tag that joins SQL fragments. Interpolate only SQL, never values. */
export function sql(strings: TemplateStringsArray, ...holes: readonly (SqlText | string)[]): SqlText {
  // Plain loops are used here and below because `flatMap` dominated the time to build a statement.
  const pieces: SqlText[number][] = [];
  for (const [index, text] of strings.entries()) {
    const hole = holes[index] ?? [];
    pieces.push(text);
    if (typeof hole === "string") pieces.push(hole);
    else for (const piece of hole) pieces.push(piece);
  }
  return pieces;
}

export function joinSql(items: readonly SqlText[], separator: string): SqlText {
  const pieces: SqlText[number][] = [];
  for (const [index, item] of items.entries()) {
    if (index > 0) pieces.push(separator);
    for (const piece of item) pieces.push(piece);
  }
  return pieces;
}

export function finishSql(text: SqlText, dialect: SqlDialect): { text: string; params: Scalar[] } {
  const params: Scalar[] = [];
  const pieces = text.map((piece) =>
    typeof piece === "string" ? piece : SQL_DIALECTS[dialect].placeholder(params.push(piece.bound)),
  );
  return { text: pieces.join(""), params };
}

function bound(value: Scalar, dialect: SqlDialect): SqlText {
  if (value === null) return ["NULL"];
  if (typeof value === "boolean") return [value ? "TRUE" : "FALSE"];
  // PostgreSQL would read the number as the column's own type, and refuse 1.5 or 2^31 for an integer column.
  const cast = dialect === "postgres" && typeof value === "number";
  return [{ bound: value }, cast ? (Number.isSafeInteger(value) ? "::bigint" : "::numeric") : ""];
}

/** Writes an expression, given the SQL for each column. */
export function expressionSql(
  expression: Expression,
  columns: ReadonlyMap<string, SqlText>,
  dialect: SqlDialect,
): SqlText {
  const operands = expression.operands.map((operand) => expressionSql(operand, columns, dialect));
  const [first = []] = operands;
  const asText = dialect === "postgres" ? sql`${first}::text` : first;
  switch (expression.kind) {
    case "column":
      return columns.get(expression.name) as SqlText;
    case "value":
      return bound(expression.value, dialect);
    case "numeral":
      invariant(/^-?[\d.]+(?:e[+-]?\d+)?$/i.test(expression.digits), "a numeral is nothing but a number");
      return [`(${expression.digits})`];
    case "call": {
      const template = templateOf(expression.name, operands.length, dialect);
      invariant(template !== undefined, `${dialect} can compute ${expression.name}`);
      const operand = (hole: string): SqlText => operands[Number(hole)] ?? joinSql(operands, ", ");
      return template.split(/\{(\d+|\*)\}/).flatMap((piece, at) => (at % 2 === 0 ? [piece] : operand(piece)));
    }
    case "compare":
      return sql`(${joinSql(operands, ` ${expression.operator} `)})`;
    case "in": {
      const values = expression.values.map((value) =>
        expression.ofNumbers && isLongNumeral(value) ? [value] : bound(value, dialect),
      );
      return values.length === 0 ? ["FALSE"] : sql`(${first} IN (${joinSql(values, ", ")}))`;
    }
    case "spelled": {
      const spellings = expression.spellings.map((spelling) => bound(spelling, dialect));
      return sql`(lower(${asText}) IN (${joinSql(spellings, ", ")}))`;
    }
    case "like": {
      const pattern = expression.pieces.map((piece) => piece.replace(/[!%_]/g, "!$&")).join("%");
      if (!expression.ignoreCase) return sql`(${asText} LIKE ${[{ bound: pattern }]} ESCAPE '!')`;
      return sql`(lower(${asText}) LIKE ${[{ bound: pattern.toLowerCase() }]} ESCAPE '!')`;
    }
    case "and":
    case "or":
      return sql`(${joinSql(operands, ` ${expression.kind.toUpperCase()} `)})`;
    case "not":
      return sql`(NOT ${first})`;
    case "isNull":
      return sql`(${first} IS NULL)`;
    case "measure": {
      // MySQL's average of exact numbers keeps only four more decimal places than its input, so convert to a double.
      const widened = dialect === "mysql" && expression.measure === "avg" ? " * 1e0" : "";
      // PostgreSQL's average has more digits than a double holds, and would come back as text.
      const narrowed = dialect === "postgres" && expression.measure === "avg" ? "::float8" : "";
      return sql`${expression.measure}(${expression.distinct ? "DISTINCT " : ""}${operands[0] ?? "*"}${widened})${narrowed}`;
    }
    case "sent":
      return ["TRUE"];
    case "sql":
      return ["(", ...expression.parts.flatMap((part, index) => [part, ...(operands[index] ?? [])]), ")"];
  }
}
