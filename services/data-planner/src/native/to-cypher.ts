import { backtick, type NativeQuery } from "@weir/connectors";
import { invariant, isLongNumeral, type Json } from "@weir/core";
import type { Expression } from "../plan/expression.ts";
import { type Lookup, likeRegex } from "./lookup.ts";

/** Cypher reads `\u0060` as a backtick even inside a quoted name. */
export const cypherName = (name: string): string => backtick(name.replaceAll("\\u0060", "`"));

export function toCypher({ table, columns, conditions, distinct, limit, measures = [] }: Lookup): NativeQuery {
  const params: Record<string, Json> = {};
  const bind = (value: Json): string => {
    const name = `p${Object.keys(params).length}`;
    params[name] = value;
    return `$${name}`;
  };
  const name = cypherName(table.name);
  const returned = [
    ...columns.map((column) => `n.${cypherName(column.name)}`),
    ...measures.map(({ measure, column }) => {
      const operand = column ? `n.${cypherName(column.name)}` : "*";
      // As in SQL, a sum of no values is null.
      return measure === "sum"
        ? `CASE count(${operand}) WHEN 0 THEN null ELSE sum(${operand}) END`
        : `${measure}(${operand})`;
    }),
  ];
  const clauses = [
    table.kind === "relation" ? `MATCH ()-[n:${name}]->()` : `MATCH (n:${name})`,
    conditions.length > 0 && `WHERE ${conditions.map((condition) => write(condition, bind)).join(" AND ")}`,
    `RETURN ${distinct ? "DISTINCT " : ""}${returned.map((text, index) => `${text} AS c${index}`).join(", ")}`,
    limit && `SKIP ${limit.offset} LIMIT ${limit.count}`,
  ];
  return { language: "cypher", text: clauses.filter(Boolean).join(" "), params };
}

function write(expression: Expression, bind: (value: Json) => string): string {
  const operands = expression.operands.map((operand) => write(operand, bind));
  switch (expression.kind) {
    case "column":
      return `n.${cypherName(expression.name)}`;
    case "value":
      return bind(expression.value);
    case "compare":
      return operands.join(` ${expression.operator} `);
    case "numeral":
      return expression.digits;
    case "in": {
      const long = expression.ofNumbers ? expression.values.filter(isLongNumeral) : [];
      if (long.length === 0) return `${operands[0]} IN ${bind(expression.values)}`;
      return `${operands[0]} IN ${bind(expression.values.filter((value) => !isLongNumeral(value)))} + [${long}]`;
    }
    case "spelled":
      return `toLower(toStringOrNull(${operands[0]})) IN ${bind(expression.spellings)}`;
    case "isNull":
      return `${operands[0]} IS NULL`;
    case "like":
      return `${operands[0]} =~ ${bind(`(?s${expression.ignoreCase ? "iu" : ""})${likeRegex(expression.pieces)}`)}`;
    default:
      invariant(expression.kind === "and" || expression.kind === "or", `Cypher can say ${expression.kind}`);
      return `(${operands.join(` ${expression.kind.toUpperCase()} `)})`;
  }
}
