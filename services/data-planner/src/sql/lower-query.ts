import { ownValue } from "@weir/core";
import { namesOf } from "../plan/columns.ts";
import { column, columnsIn, conjuncts, type Expression, partsOf, same, substitute } from "../plan/expression.ts";
import { distinct, type Named, type Plan, pick, project, type SortKey, select } from "../plan/plan.ts";
import { type AstExpression, type AstQuery, assertSupported, modifierOf, sameName } from "./ast.ts";
import { ExpressionLowering, scopeOf } from "./lower-expression.ts";
import { aliased, lowerFrom } from "./lower-from.ts";
import { sortedAndLimited } from "./lower-limit.ts";
import { attach, lowerConditions } from "./lower-subquery.ts";
import type { Attachment, Field, Lowering, Relation } from "./lowering.ts";

const SET_OPERATIONS = { UNION: "union", INTERSECT: "intersect", EXCEPT: "except" } as const;

type Output = Named & { readonly heading: string };

/** Turns a parsed query into operators, or throws `UnsupportedSql`. */
export async function lowerQuery(node: AstQuery, outer: Lowering): Promise<Relation> {
  const named = new Map(outer.named);
  const lowering = { ...outer, named };
  for (const { key, value } of node.cte_map.map) {
    assertSupported(value.query_node.type !== "RECURSIVE_CTE_NODE", "recursion");
    named.set(key.toLowerCase(), aliased(await lowerQuery(value.query_node, lowering), key, value.aliases, lowering));
  }
  if (node.type === "SELECT_NODE") return lowerSelect(node, lowering);

  const kind = ownValue(SET_OPERATIONS, node.setop_type ?? "");
  assertSupported(kind && node.children, "this kind of query");
  const branches: Relation[] = [];
  for (const child of node.children) branches.push(await lowerQuery(child, lowering));
  const { fields } = branches[0] as Relation;
  assertSupported(
    branches.every((branch) => branch.fields.length === fields.length),
    "branches of different widths",
  );
  const plan: Plan = { kind, all: node.setop_all === true, inputs: branches.map((branch) => branch.plan) };
  const expressions = new ExpressionLowering(lowering, scopeOf({ plan, fields }));
  const outputs = fields.map((field) => ({ ...field, expression: column(field.name) }));
  return { plan: sortedAndLimited(plan, await sortKeys(node, outputs, expressions), node, lowering), fields };
}

async function lowerSelect(node: AstQuery, lowering: Lowering): Promise<Relation> {
  assertSupported(node.from_table && !node.sample && (node.group_sets?.length ?? 0) <= 1, "a sample or grouping sets");
  const from = await lowerFrom(node.from_table, lowering);
  const expressions = new ExpressionLowering(lowering, { ...scopeOf(from), selected: node.select_list });
  const { conditions, memberships } = await lowerConditions(node.where_clause, expressions, lowering);
  const inWhere = [...expressions.attachments];
  const outputs = await lowerOutputs(node.select_list ?? [], from.fields, expressions, lowering);
  const having = node.having ? conjuncts(await expressions.lower(node.having)) : [];
  const qualify = node.qualify ? [await expressions.lower(node.qualify)] : [];
  const keys = await sortKeys(node, outputs, expressions);
  const groups = await groupKeys(node, outputs, expressions);

  const rows = select(attach(expressions.withModelColumns(from.plan), [...inWhere, ...memberships]), conditions);
  const used = [...outputs, ...keys].map(({ expression }) => expression).concat(having, qualify);
  const later = expressions.attachments.slice(inWhere.length);
  const { plan: grouped, over } = aggregate({ rows, groups, used, attachments: later }, expressions, lowering);

  // An expression that is sorted or filtered by, but not selected, gets a temporary column that is dropped at the end.
  const columns: Named[] = outputs.map(({ name, expression }) => ({ name, expression: over(expression) }));
  const columnFor = (expression: Expression): Expression => {
    const found = columns.find((named) => same(named.expression, expression));
    if (!found) columns.push({ name: lowering.fresh("order"), expression });
    return column((found ?? (columns.at(-1) as Named)).name);
  };
  const byColumns = keys.map((key) => ({ ...key, expression: columnFor(over(key.expression)) }));
  const qualified = qualify.map((condition) => columnFor(over(condition)));
  const projected = select(project(select(grouped, having.map(over)), columns), qualified);
  const unique = modifierOf(node, "DISTINCT");
  assertSupported(!unique || (!unique.distinct_on_targets?.length && columns.length === outputs.length), "DISTINCT ON");
  const plan = sortedAndLimited(unique ? distinct(projected) : projected, byColumns, node, lowering);
  const fields = outputs.map(({ name, heading }) => ({ name, heading }));
  const names = fields.map(({ name }) => name);
  return { plan: columns.length > outputs.length ? pick(plan, names) : plan, fields };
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
      assertSupported(edits.length === 0 && !item.columns && starred.length > 0, "a star with changes");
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
  assertSupported(found, "a position outside the select list");
  return found.expression;
}

async function sortKeys(
  node: AstQuery,
  outputs: readonly Output[],
  expressions: ExpressionLowering,
): Promise<SortKey[]> {
  const keys: SortKey[] = [];
  for (const { type, null_order, expression: key } of modifierOf(node, "ORDER")?.orders ?? []) {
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
    const isKey = (expression: Expression): boolean => !expressions.readsOtherRows(expression);
    return outputs
      .map(({ expression }) => expression)
      .filter((expression) => isKey(expression) && columnsIn(expression).length > 0);
  }
  const keys: Expression[] = [];
  for (const key of node.group_expressions ?? []) keys.push(byPosition(key, outputs) ?? (await expressions.lower(key)));
  return keys;
}

interface Grouping {
  readonly rows: Plan;
  readonly groups: readonly Expression[];
  /** The expressions of the clauses that act after the grouping. */
  readonly used: readonly Expression[];
  /** The subqueries in those expressions. */
  readonly attachments: readonly Attachment[];
}

/** Groups the rows if the query does. `over` restates an expression in terms of what the grouping gives. */
function aggregate(
  { rows, groups: keys, used, attachments }: Grouping,
  expressions: ExpressionLowering,
  { fresh }: Lowering,
): { plan: Plan; over(expression: Expression): Expression } {
  const aggregates = used.flatMap(partsOf).filter((part) => expressions.isAggregate(part));
  if (keys.length + aggregates.length === 0)
    return { plan: attach(rows, attachments), over: (expression) => expression };
  const name = (base: string, all: readonly Expression[]): Named[] =>
    all
      .filter((expression, index) => all.findIndex((other) => same(other, expression)) === index)
      .map((expression) => ({ name: fresh(base), expression }));
  const [groups, measures] = [name("group", keys), name("measure", aggregates)];
  const read = columnsIn(...keys, ...aggregates);
  const before = attachments.filter(({ plan }) => namesOf(plan).some((given) => read.includes(given)));
  const after = attachments.filter((attachment) => !before.includes(attachment));
  const grouped: Plan = { kind: "aggregate", groups, measures, inputs: [attach(rows, before)] };
  const available = [grouped, ...after.map(({ plan }) => plan)].flatMap(namesOf);
  const over = (expression: Expression): Expression => {
    const restated = substitute(expression, (part) => {
      const found = [...groups, ...measures].find((named) => same(named.expression, part));
      return found && column(found.name);
    });
    assertSupported(
      columnsIn(restated).every((name) => available.includes(name)),
      "a column that is not grouped",
    );
    return restated;
  };
  const restated = after.map((attachment) => ({ ...attachment, on: attachment.on.map(over) }));
  return { plan: attach(grouped, restated), over };
}
