import { isOneRow, isOver, namesOf, typeOf } from "../plan/columns.ts";
import {
  call,
  column,
  columnsIn,
  compare,
  conjuncts,
  countRows,
  type Expression,
  hasWindow,
  isNull,
  not,
  numeral,
  partsOf,
  printExpression,
  substitute,
  value,
} from "../plan/expression.ts";
import { type Named, operatorsOf, type Plan, project, select } from "../plan/plan.ts";
import { type AstExpression, type AstQuery, assertSupported, conditionsOf } from "./ast.ts";
import { ExpressionLowering, scopeOf } from "./lower-expression.ts";
import { lowerFrom } from "./lower-from.ts";
import type { Attachment, Lowering, OuterQuery } from "./lowering.ts";

const NULL = value(null);
const MANY_ROWS = "A subquery that stands for one value gave several. Use IN, or an aggregate.";

export function attach(rows: Plan, attachments: readonly Attachment[]): Plan {
  return attachments.reduce<Plan>(
    (left, { type, plan, on }) => ({ kind: "join", type, on, inputs: [left, plan] }),
    rows,
  );
}

/** A subquery, split into its own rows and the conditions that correlate it with the outer query. */
interface Subquery {
  readonly rows: Plan;
  readonly correlations: readonly Expression[];
  /** The expression for the subquery's first column. */
  readonly result: Expression;
  /** The aggregates in the result. With any, the subquery gives exactly one row. */
  readonly measures: readonly Expression[];
}

const measure = (name: "count" | "min", operand: Expression): Expression => ({
  kind: "measure",
  measure: name,
  distinct: false,
  operands: [operand],
});

/** Lowers the conditions of a WHERE clause. `EXISTS` and `IN` become joins, so that keys can be sent to another source. */
export async function lowerConditions(
  where: AstExpression | null | undefined,
  expressions: ExpressionLowering,
  lowering: Lowering,
): Promise<{ conditions: Expression[]; memberships: Attachment[] }> {
  const conditions: Expression[] = [];
  const memberships: Attachment[] = [];
  for (const part of conditionsOf(where)) {
    const isNegated = part.type === "OPERATOR_NOT";
    const test = (isNegated ? part.children?.[0] : part) as AstExpression;
    const type = isNegated ? "anti" : "semi";
    if (test.subquery_type === "EXISTS") {
      const { rows, correlations } = await ungrouped(test, expressions, lowering);
      memberships.push({ type, plan: rows, on: correlations });
    } else if (test.child && test.subquery_type === "ANY" && test.comparison_type === "COMPARE_EQUAL") {
      const subject = await expressions.lower(test.child);
      const subquery = await ungrouped(test, expressions, lowering);
      memberships.push({
        type,
        plan: subquery.rows,
        on: [compare(subject, "=", subquery.result), ...subquery.correlations],
      });
      // In SQL, one null among the keys makes NOT IN drop every row. That is kept for people's SQL, but a model never
      // intends it.
      if (isNegated && !lowering.fromModel) conditions.push(withoutNulls(subject, subquery, expressions, lowering));
    } else if (part.type === "COMPARE_EQUAL" && part.left && part.right?.subquery_type === "SCALAR") {
      const subject = await expressions.lower(part.left);
      const subquery = await splitSubquery(part.right, expressions, lowering);
      const hasTies = subquery.measures.length === 0 && operatorsOf(subquery.rows).some(({ kind }) => kind === "top");
      const equal = (other: Expression): Expression => compare(subject, "=", other);
      if (hasTies)
        memberships.push({ type: "semi", plan: subquery.rows, on: [equal(subquery.result), ...subquery.correlations] });
      else conditions.push(expressions.compare(subject, "=", scalar(subquery, expressions, lowering)));
    } else conditions.push(...conjuncts(await expressions.lower(part)));
  }

  const all = [...conditions, ...memberships.flatMap(({ on }) => on)];
  assertSupported(!all.some((one) => expressions.readsOtherRows(one)), "an aggregate or a window in WHERE");
  return { conditions, memberships };
}

/** A subquery within an expression, as a value that is read from the columns of a new attachment. */
export async function lowerSubquery(node: AstExpression, outer: OuterQuery, lowering: Lowering): Promise<Expression> {
  if (node.subquery_type === "SCALAR") return scalar(await splitSubquery(node, outer, lowering), outer, lowering);
  const subquery = await ungrouped(node, outer, lowering);
  const hasRows = (rows: Subquery): Expression =>
    compare(attachAggregates(rows, [countRows()], outer, lowering)[0] as Expression, ">", numeral("0"));
  if (node.subquery_type === "EXISTS") return hasRows(subquery);
  assertSupported(node.child && node.comparison_type === "COMPARE_EQUAL", "this kind of subquery");
  const subject = await outer.lower(node.child);
  const isAmong = hasRows({
    ...subquery,
    correlations: [...subquery.correlations, compare(subquery.result, "=", subject)],
  });
  if (lowering.fromModel) return isAmong;
  const isUnknown = { kind: "and", operands: [not(withoutNulls(subject, subquery, outer, lowering)), NULL] } as const;
  return { kind: "or", operands: [isAmong, isUnknown] };
}

async function ungrouped(node: AstExpression, outer: OuterQuery, lowering: Lowering): Promise<Subquery> {
  const subquery = await splitSubquery(node, outer, lowering);
  if (subquery.measures.length === 0) return subquery;
  assertSupported(subquery.correlations.length === 0, "an aggregate in a correlated EXISTS or IN");
  return uncorrelated(node, lowering);
}

async function splitSubquery(node: AstExpression, outer: OuterQuery, lowering: Lowering): Promise<Subquery> {
  const query = node.subquery?.node as AstQuery;
  const [item, ...others] = query.select_list ?? [];
  const isExists = node.subquery_type === "EXISTS";
  const hasClauses = query.modifiers.length + query.cte_map.map.length + (query.group_expressions?.length ?? 0) > 0;
  const isPlain =
    !hasClauses && !query.having && !query.qualify && !query.sample && query.aggregate_handling === "STANDARD_HANDLING";
  if (!isPlain || !item || !query.from_table || (!isExists && (others.length > 0 || item.class === "STAR")))
    return uncorrelated(node, lowering);

  const from = await lowerFrom(query.from_table, lowering);
  const inner = new ExpressionLowering(lowering, { ...scopeOf(from), outer });
  const { conditions, memberships } = await lowerConditions(query.where_clause, inner, lowering);
  const result = item.class === "STAR" ? numeral("1") : await inner.lower(item);
  const joins = [...inner.attachments, ...memberships];
  const rows = joins.reduce((left, join) => {
    const names = [left, join.plan].flatMap(namesOf);
    assertSupported(
      columnsIn(...join.on).every((name) => names.includes(name)),
      "a subquery that reads two queries around it",
    );
    return attach(left, [join]);
  }, inner.withModelColumns(from.plan));
  const own = conditions.filter((condition) => isOver(condition, rows));
  const measures = partsOf(result).filter((part) => inner.isAggregate(part));

  const loose = columnsIn(substitute(result, (part) => (measures.includes(part) ? NULL : undefined)));
  assertSupported(
    !hasWindow(result) && isOver(result, rows) && (measures.length === 0 || loose.length === 0),
    "this subquery's select list",
  );
  return { rows: select(rows, own), correlations: conditions.filter((one) => !own.includes(one)), result, measures };
}

/** Lowers an uncorrelated subquery. */
async function uncorrelated(node: AstExpression, lowering: Lowering): Promise<Subquery> {
  const { plan, fields } = await lowering.query(node.subquery?.node as AstQuery, lowering);
  assertSupported(
    fields[0] && (fields.length === 1 || node.subquery_type === "EXISTS"),
    "a subquery of several columns",
  );
  return { rows: plan, correlations: [], result: column(fields[0].name), measures: [] };
}

function scalar(subquery: Subquery, outer: OuterQuery, lowering: Lowering): Expression {
  const { rows, correlations, result, measures } = subquery;
  if (measures.length > 0) {
    const values = attachAggregates(subquery, measures, outer, lowering);
    return substitute(result, (part) => values[measures.indexOf(part)]);
  }
  if (correlations.length === 0 && result.kind === "column" && isOneRow(rows)) {
    outer.attachments.push({ type: "inner", plan: rows, on: [] });
    return result;
  }
  // A scalar subquery must have one row. For a model's SQL, count distinct values instead, since tied rows often have
  // the same value.
  const count = lowering.fromModel ? { ...measure("count", result), distinct: true } : countRows();
  const [found, only] = attachAggregates(subquery, [count, measure("min", result)], outer, lowering) as [
    Expression,
    Expression,
  ];
  const parts = ["CASE WHEN ", ` > 1 THEN error('${MANY_ROWS}') ELSE `, " END"];
  const checked: Expression = {
    kind: "sql",
    parts,
    window: false,
    operands: [found, only],
    type: typeOf(only, outer.columns),
  };
  if (correlations.length > 0) return checked;
  // Put the value in its own column, so that it can be sent to a source as a join key.
  const { plan } = outer.attachments.pop() as Attachment;
  const name = lowering.fresh("subquery");
  outer.attachments.push({ type: "inner", plan: project(plan, [{ name, expression: checked }]), on: [] });
  return column(name);
}

/** Attaches these aggregates of a subquery's rows, taken for each outer row where it is correlated. */
function attachAggregates(
  { rows, correlations }: Subquery,
  aggregates: readonly Expression[],
  outer: OuterQuery,
  { fresh }: Lowering,
): Expression[] {
  const isInner = (side: Expression): boolean => columnsIn(side).some((name) => namesOf(rows).includes(name));
  const keys = correlations.map((condition) => {
    const own = condition.operands.find((side) => isOver(side, rows) && isInner(side));
    const other = condition.operands.find((side) => !isInner(side));
    assertSupported(
      condition.kind === "compare" && condition.operator === "=" && own && other,
      "a correlation other than by =",
    );
    return { name: fresh("key"), expression: own, other };
  });
  const groups = keys.map(({ name, expression }) => ({ name, expression }));
  const measures: Named[] = aggregates.map((expression) => ({ name: fresh("subquery"), expression }));
  const on = keys.map(({ name, other }) => compare(other, "=", column(name)));
  const plan: Plan = { kind: "aggregate", groups, measures, inputs: [rows] };
  outer.attachments.push({ type: keys.length > 0 ? "left" : "inner", plan, on });
  return measures.map(({ name, expression }) => {
    const isCount =
      expression.kind === "measure" ? expression.measure === "count" : /^count/.test(printExpression(expression));
    return isCount && keys.length > 0 ? call("coalesce", column(name), numeral("0")) : column(name);
  });
}

/** Whether `subject IN (subquery)` is false, and not null, when no key matches. */
function withoutNulls(subject: Expression, subquery: Subquery, outer: OuterQuery, lowering: Lowering): Expression {
  const counts = attachAggregates(subquery, [countRows(), measure("count", subquery.result)], outer, lowering);
  const [all, known] = counts as [Expression, Expression];
  const noneIsNull: Expression = { kind: "and", operands: [not(isNull(subject)), compare(all, "=", known)] };
  return { kind: "or", operands: [compare(all, "=", numeral("0")), noneIsNull] };
}
