import { ownValue } from "@weir/core";
import { column, compare, conjuncts, type Expression, partsOf } from "../plan/expression.ts";
import { givenRows } from "../plan/given-rows.ts";
import { type JoinType, type Plan, project, select } from "../plan/plan.ts";
import { type AstTable, assertSupported, sameName } from "./ast.ts";
import { ExpressionLowering, scopeOf } from "./lower-expression.ts";
import type { Field, Lowering, Relation } from "./lowering.ts";

const JOINS: Readonly<Record<string, JoinType>> = {
  INNER: "inner",
  LEFT: "left",
  RIGHT: "left",
  FULL: "full",
  OUTER: "full",
  SEMI: "semi",
  ANTI: "anti",
};

export async function lowerFrom(node: AstTable, lowering: Lowering): Promise<Relation> {
  assertSupported(!node.sample, "a sample");
  if (node.type === "EMPTY") return { plan: givenRows([lowering.fresh("row")], [[1]]), fields: [] };
  if (node.left && node.right) {
    const left = await lowerFrom(node.left, lowering);
    return lowerJoin(node, left, await lowerFrom(node.right, lowering), lowering);
  }
  const headings = node.column_name_alias ?? [];
  if (node.subquery)
    return aliased(await lowering.query(node.subquery.node, lowering), node.alias || "subquery", headings, lowering);
  assertSupported(node.type === "BASE_TABLE" && node.qualified_name, "a FROM that is not a table");

  const { path } = node.qualified_name;
  const alias = node.alias || (path.at(-1) as string);
  const named = lowering.named.get(path.join(".").toLowerCase());
  if (named) return aliased(named, alias, headings, lowering);
  const { source, table } = lowering.table(path);
  const columns = table.columns.map((entry) => ({ name: lowering.fresh(`${alias}.${entry.name}`), column: entry }));
  const fields = columns.map(({ name, column }, index) => ({
    name,
    heading: headings[index] ?? column.name,
    table: alias,
  }));
  return { plan: { kind: "scan", source, table, columns, inputs: [] }, fields };
}

/** A relation under another name. Its columns get new names, since one statement may use it twice. */
export function aliased(
  { plan, fields }: Relation,
  table: string,
  headings: readonly string[],
  lowering: Lowering,
): Relation {
  const renamed = fields.map((field, index) => {
    const heading = headings[index] ?? field.heading;
    return { name: lowering.fresh(`${table}.${heading}`), heading, table, expression: column(field.name) };
  });
  return {
    plan: project(
      plan,
      renamed.map(({ name, expression }) => ({ name, expression })),
    ),
    fields: renamed,
  };
}

async function lowerJoin(node: AstTable, left: Relation, right: Relation, lowering: Lowering): Promise<Relation> {
  const type = ownValue(JOINS, node.join_type ?? "");
  const using = node.using_columns ?? [];
  const reversed = node.join_type === "RIGHT";
  assertSupported(type && (node.ref_type === "REGULAR" || node.ref_type === "CROSS"), "this kind of join");
  assertSupported(using.length === 0 || !(reversed || type === "full"), "USING in a right or full join");

  const isShared = (field: Field): boolean => using.some((name) => sameName(name, field.heading));
  const both = [
    ...left.fields,
    ...right.fields.map((field) => (isShared(field) ? { ...field, shadowed: true } : field)),
  ];
  const expressions = new ExpressionLowering(lowering, { inputs: [left.plan, right.plan], fields: both });
  const on = node.condition
    ? conjuncts(await expressions.lower(node.condition))
    : using.map((name) => equalIn(name, left, right, lowering));
  assertSupported(!on.flatMap(partsOf).some((part) => expressions.isAggregate(part)), "an aggregate in a join");
  assertSupported(expressions.attachments.length === 0, "a subquery in a join's condition");

  const inputs = reversed ? [right.plan, left.plan] : [left.plan, right.plan];
  const join: Plan = { kind: "join", type, on: type === "inner" ? [] : on, inputs };
  const annotated = expressions.withModelColumns(join);
  if (type === "inner") return { plan: select(annotated, on), fields: both };
  assertSupported(annotated === join, "a model in the condition of an outer join");
  return { plan: join, fields: type === "semi" || type === "anti" ? left.fields : both };
}

function equalIn(heading: string, left: Relation, right: Relation, lowering: Lowering): Expression {
  const [a, b] = [left, right].map((side) => new ExpressionLowering(lowering, scopeOf(side)).fieldAt([heading]));
  assertSupported(a && b, `the unknown column "${heading}"`);
  return compare(column(a.name), "=", column(b.name));
}
