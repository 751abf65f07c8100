/** The parts of DuckDB's serialized syntax tree that the planner reads. DuckDB is pinned, since this is not a stable format. */
export interface AstExpression {
  readonly class: string;
  readonly type: string;
  readonly alias?: string;
  readonly column_names?: readonly string[];
  readonly literal?: { readonly kind: string; readonly text: string };
  readonly identifier?: string;
  readonly function_name?: string;
  readonly arguments?: readonly { readonly expression: AstExpression }[];
  readonly children?: readonly AstExpression[];
  readonly distinct?: boolean;
  readonly filter?: AstExpression | null;
  readonly order_bys?: { readonly orders: readonly unknown[] };
  readonly left?: AstExpression;
  readonly right?: AstExpression;
  readonly input?: AstExpression;
  readonly lower?: AstExpression;
  readonly upper?: AstExpression;
  readonly child?: AstExpression | null;
  readonly subquery?: { readonly node: AstQuery };
  readonly case_checks?: readonly { readonly when_expr: AstExpression; readonly then_expr: AstExpression }[];
  readonly else_expr?: AstExpression;
  readonly try_cast?: boolean;
  readonly type_expr?: { readonly type_name?: string };
  readonly subquery_type?: string;
  readonly comparison_type?: string;
  readonly relation_name?: string;
  readonly columns?: boolean;
  readonly exclude_list?: readonly unknown[];
  readonly qualified_exclude_list?: readonly unknown[];
  readonly replace_list?: readonly unknown[];
  readonly rename_list?: readonly unknown[];
}

export interface AstTable {
  readonly type: string;
  readonly alias?: string;
  readonly sample?: unknown;
  readonly qualified_name?: { readonly path: readonly string[] };
  readonly column_name_alias?: readonly string[];
  readonly subquery?: { readonly node: AstQuery };
  readonly left?: AstTable;
  readonly right?: AstTable;
  readonly condition?: AstExpression | null;
  readonly join_type?: string;
  readonly ref_type?: string;
  readonly using_columns?: readonly string[];
}

export interface AstModifier {
  readonly type: string;
  readonly distinct_on_targets?: readonly unknown[];
  readonly orders?: readonly {
    readonly type: string;
    readonly null_order: string;
    readonly expression: AstExpression;
  }[];
  readonly limit?: AstExpression | null;
  readonly offset?: AstExpression | null;
  readonly limit_type?: string;
}

export interface AstQuery {
  readonly type: string;
  readonly modifiers: readonly AstModifier[];
  readonly cte_map: {
    readonly map: readonly {
      readonly key: string;
      readonly value: { readonly aliases: readonly string[]; readonly query_node: AstQuery };
    }[];
  };
  readonly select_list?: readonly AstExpression[];
  readonly from_table?: AstTable;
  readonly where_clause?: AstExpression | null;
  readonly group_expressions?: readonly AstExpression[];
  readonly group_sets?: readonly (readonly number[])[];
  readonly aggregate_handling?: string;
  readonly having?: AstExpression | null;
  readonly qualify?: AstExpression | null;
  readonly sample?: unknown;
  readonly setop_type?: string;
  readonly setop_all?: boolean;
  readonly children?: readonly AstQuery[];
}

/** Any object in the tree, of which only the fields for its kind are present. */
export type AstNode = Partial<
  AstExpression &
    Pick<AstTable, "qualified_name" | "using_columns" | "ref_type" | "column_name_alias"> &
    Pick<AstModifier, "orders"> &
    Pick<AstQuery, "cte_map">
>;

export function nodesOf(tree: unknown): AstNode[] {
  if (typeof tree !== "object" || tree === null) return [];
  const below = Object.values(tree).flatMap(nodesOf);
  return Array.isArray(tree) ? below : [tree, ...below];
}

/** A copy in which the outermost objects for which `replace` gives something are replaced. */
export function replaceNodes<Tree>(tree: Tree, replace: (node: AstNode) => object | undefined): Tree {
  if (typeof tree !== "object" || tree === null) return tree;
  if (Array.isArray(tree)) return tree.map((item) => replaceNodes(item, replace)) as Tree;
  const copy = (): object =>
    Object.fromEntries(Object.entries(tree).map(([key, part]) => [key, replaceNodes(part, replace)]));
  return (replace(tree) ?? copy()) as Tree;
}

export const tablePathOf = (node: AstNode): readonly string[] | undefined =>
  node.type === "BASE_TABLE" ? node.qualified_name?.path : undefined;

export const argumentsOf = (call: AstExpression): AstExpression[] =>
  (call.arguments ?? []).map(({ expression }) => expression);

export const modifierOf = (node: AstQuery, type: string): AstModifier | undefined =>
  node.modifiers.find((found) => found.type.startsWith(type));

/** The conditions that a WHERE clause joins with AND. */
export function conditionsOf(where: AstExpression | null | undefined): AstExpression[] {
  if (!where) return [];
  return where.type === "CONJUNCTION_AND" ? (where.children ?? []).flatMap(conditionsOf) : [where];
}

export const sameName = (a: string | undefined, b: string | undefined): boolean =>
  a?.toLowerCase() === b?.toLowerCase();

/** Thrown while lowering SQL that the plan's operators cannot express. DuckDB then runs the statement whole. */
export class UnsupportedSql extends Error {}

export function assertSupported(condition: unknown, what: string): asserts condition {
  if (!condition) throw new UnsupportedSql(what);
}
