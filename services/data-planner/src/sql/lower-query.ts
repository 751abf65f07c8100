import { canonicalJson, ownValue } from "@weir/core";
import { namesOf } from "../plan/columns.ts";
import { column, columnsIn, compare, conjuncts, type Expression, partsOf, substitute } from "../plan/expression.ts";
import { distinct, limit, type Named, type Plan, pick, project, type SortKey, select } from "../plan/plan.ts";
import { type AstExpression, type AstModifier, type AstQuery, expressible, sameName } from "./ast.ts";
import { ExpressionLowering } from "./lower-expression.ts";
import { aliased, lowerFrom } from "./lower-from.ts";
import type { Field, Lowering, Relation } from "./lowering.ts";

const SET_OPERATIONS = { UNION: "union", INTERSECT: "intersect", EXCEPT: "except" } as const;

type Output = Named & { readonly heading: string };

/** Turns a parsed query into operators, or throws `BeyondOperators`. */
export async function lowerQuery(node: AstQuery, outer: Lowering): Promise<Relation> {
  const named = new Map(outer.named);
  const lowering = { ...outer, named };
  for (const { key, value } of node.cte_map.map) {
    named.set(key.toLowerCase(), aliased(await lowerQuery(value.query_node, lowering), key, value.aliases, lowering));
  }
  if (node.type === "SELECT_NODE") return lowerSelect(node, lowering);

  const kind = ownValue(SET_OPERATIONS, node.setop_type ?? "");
  expressible(kind && node.children, "this kind of query");
  const branches: Relation[] = [];
  for (const child of node.children) branches.push(await lowerQuery(child, lowering));
  const { fields } = branches[0] as Relation;
  expressible(
    branches.every((branch) => branch.fields.length === fields.length),
    "branches of different widths",
  );
  const plan: Plan = { kind, all: node.setop_all === true, inputs: branches.map((branch) => branch.plan) };
  const expressions = new ExpressionLowering(lowering, fields);
  const outputs = fields.map((field) => ({ ...field, expression: column(field.name) }));
  return { plan: limited(sorted(plan, await sortKeys(node, outputs, expressions)), node, expressions), fields };
}

async function lowerSelect(node: AstQuery, lowering: Lowering): Promise<Relation> {
  expressible(
    node.from_table && !node.qualify && !node.sample && (node.group_sets?.length ?? 0) <= 1,
    "QUALIFY, a sample or grouping sets",
  );
  const from = await lowerFrom(node.from_table, lowering, lowerQuery);
  const expressions = new ExpressionLowering(lowering, from.fields, node.select_list);
  const filter = await lowerWhere(node.where_clause, expressions, lowering);
  const outputs = await lowerOutputs(node.select_list ?? [], from.fields, expressions, lowering);
  const having = node.having ? conjuncts(await expressions.lower(node.having)) : [];
  const keys = await sortKeys(node, outputs, expressions);
  const groups = await groupKeys(node, outputs, expressions);

  const used = [...outputs, ...keys].map(({ expression }) => expression).concat(having);
  const rows = filter(expressions.withModelColumns(from.plan));
  const { plan: grouped, over } = aggregate(rows, groups, used, expressions, lowering);

  // A sort key that is not selected travels in a column of its own, which is dropped at the end.
  const columns: Named[] = outputs.map(({ name, expression }) => ({ name, expression: over(expression) }));
  const columnFor = (expression: Expression): Expression => {
    const found = columns.find((named) => same(named.expression, expression));
    if (!found) columns.push({ name: lowering.fresh("order"), expression });
    return column((found ?? (columns.at(-1) as Named)).name);
  };
  const byColumns = keys.map((key) => ({ ...key, expression: columnFor(over(key.expression)) }));
  const projected = project(select(grouped, having.map(over)), columns);
  const unique = modifier(node, "DISTINCT_MODIFIER");
  expressible(!unique || (!unique.distinct_on_targets?.length && columns.length === outputs.length), "DISTINCT ON");
  const plan = limited(sorted(unique ? distinct(projected) : projected, byColumns), node, expressions);
  const fields = outputs.map(({ name, heading }) => ({ name, heading }));
  return {
    plan:
      columns.length > outputs.length
        ? pick(
            plan,
            outputs.map(({ name }) => name),
          )
        : plan,
    fields,
  };
}

const same = (a: Expression, b: Expression): boolean => canonicalJson(a) === canonicalJson(b);
const modifier = (node: AstQuery, type: string): AstModifier | undefined =>
  node.modifiers.find((found) => found.type === type);
const sorted = (plan: Plan, keys: readonly SortKey[]): Plan =>
  keys.length > 0 ? { kind: "sort", keys, inputs: [plan] } : plan;

/** `x IN (SELECT ...)` becomes a join, so that its keys can be sent to another source. */
async function lowerWhere(
  where: AstExpression | null | undefined,
  expressions: ExpressionLowering,
  lowering: Lowering,
): Promise<(rows: Plan) => Plan> {
  const conditions: Expression[] = [];
  const memberships: { on: Expression[]; keys: Plan }[] = [];
  for (const part of where?.type === "CONJUNCTION_AND" ? (where.children ?? []) : where ? [where] : []) {
    if (part.subquery && part.child && part.subquery_type === "ANY" && part.comparison_type === "COMPARE_EQUAL") {
      const { plan, fields } = await lowerQuery(part.subquery.node, lowering);
      expressible(fields.length === 1, "IN with several columns");
      memberships.push({
        on: [compare(await expressions.lower(part.child), "=", column(fields[0]?.name as string))],
        keys: plan,
      });
    } else conditions.push(...conjuncts(await expressions.lower(part)));
  }
  const misplaced = (part: Expression): boolean =>
    expressions.isAggregate(part) || (part.kind === "sql" && part.window);
  expressible(!conditions.flatMap(partsOf).some(misplaced), "an aggregate or a window in WHERE");
  return (rows) =>
    select(
      memberships.reduce<Plan>(
        (left, { on, keys }) => ({ kind: "join", type: "semi", on, inputs: [left, keys] }),
        rows,
      ),
      conditions,
    );
}

async function lowerOutputs(
  items: readonly AstExpression[],
  fields: readonly Field[],
  expressions: ExpressionLowering,
  { fresh, parser }: Lowering,
): Promise<Output[]> {
  const outputs: Output[] = [];
  const add = (heading: string, expression: Expression): number =>
    outputs.push({ name: fresh(heading), heading, expression });
  for (const item of items) {
    if (item.class === "STAR") {
      const edits = [item.exclude_list, item.qualified_exclude_list, item.replace_list, item.rename_list].flat();
      const starred = fields.filter((field) =>
        item.relation_name ? sameName(field.table, item.relation_name) : !field.shadowed,
      );
      expressible(edits.length === 0 && !item.columns && starred.length > 0, "a star with changes");
      for (const { heading, name } of starred) add(heading, column(name));
    } else {
      const own = item.column_names && expressions.fieldAt(item.column_names)?.heading;
      add(item.alias || own || (await parser.printExpression(item)), await expressions.lower(item));
    }
  }
  return outputs;
}

function byPosition(node: AstExpression, outputs: readonly Output[]): Expression | undefined {
  if (node.class !== "CONSTANT") return undefined;
  const found = node.literal?.kind === "INTEGER" ? outputs[Number(node.literal.text) - 1] : undefined;
  expressible(found, "a position outside the select list");
  return found.expression;
}

async function sortKeys(
  node: AstQuery,
  outputs: readonly Output[],
  expressions: ExpressionLowering,
): Promise<SortKey[]> {
  const keys: SortKey[] = [];
  for (const { type, null_order, expression: key } of modifier(node, "ORDER_MODIFIER")?.orders ?? []) {
    const selected = outputs.findLast(
      ({ heading }) => key.column_names?.length === 1 && sameName(heading, key.column_names[0]),
    );
    const expression = selected?.expression ?? byPosition(key, outputs) ?? (await expressions.lower(key));
    keys.push({ expression, descending: type === "DESCENDING", nullsFirst: null_order === "NULLS FIRST" });
  }
  return keys;
}

async function groupKeys(
  node: AstQuery,
  outputs: readonly Output[],
  expressions: ExpressionLowering,
): Promise<Expression[]> {
  if (node.aggregate_handling === "FORCE_AGGREGATES") {
    const isKey = (expression: Expression): boolean =>
      !partsOf(expression).some((part) => expressions.isAggregate(part));
    return outputs
      .map(({ expression }) => expression)
      .filter((expression) => isKey(expression) && columnsIn(expression).length > 0);
  }
  const keys: Expression[] = [];
  for (const key of node.group_expressions ?? []) keys.push(byPosition(key, outputs) ?? (await expressions.lower(key)));
  return keys;
}

/** Groups the rows if the query does. `over` restates an expression in terms of what the grouping gives. */
function aggregate(
  rows: Plan,
  keys: readonly Expression[],
  used: readonly Expression[],
  expressions: ExpressionLowering,
  { fresh }: Lowering,
): { plan: Plan; over(expression: Expression): Expression } {
  const aggregates = used.flatMap(partsOf).filter((part) => expressions.isAggregate(part));
  if (keys.length + aggregates.length === 0) return { plan: rows, over: (expression) => expression };
  const name = (base: string, all: readonly Expression[]): Named[] =>
    all
      .filter((expression, index) => all.findIndex((other) => same(other, expression)) === index)
      .map((expression) => ({ name: fresh(base), expression }));
  const [groups, measures] = [name("group", keys), name("measure", aggregates)];
  const plan: Plan = { kind: "aggregate", groups, measures, inputs: [rows] };
  const over = (expression: Expression): Expression => {
    const restated = substitute(expression, (part) => {
      const found = [...groups, ...measures].find((named) => same(named.expression, part));
      return found && column(found.name);
    });
    expressible(
      columnsIn(restated).every((read) => namesOf(plan).includes(read)),
      "a column that is not grouped",
    );
    return restated;
  };
  return { plan, over };
}

function limited(plan: Plan, node: AstQuery, expressions: ExpressionLowering): Plan {
  const found = node.modifiers.find(({ type }) => type.startsWith("LIMIT"));
  if (!found) return plan;
  const [count, offset] = [expressions.constant(found.limit), found.offset ? expressions.constant(found.offset) : 0];
  const isCount = (given: unknown): given is number => Number.isSafeInteger(given) && Number(given) >= 0;
  expressible(found.limit_type === "ROW_COUNT" && isCount(count) && isCount(offset), "a limit that is not a number");
  return limit(plan, count, offset);
}
