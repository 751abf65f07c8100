import { WeirError } from "@weir/core";
import type { CatalogColumn, CatalogTable } from "@weir/messages";
import {
  type AstExpression,
  type AstNode,
  type AstQuery,
  argumentsOf,
  modifierOf,
  nodesOf,
  sameName,
  tablePathOf,
} from "./ast.ts";
import { assertSortable } from "./times.ts";

const BY_ORDER = /^COMPARE_(?:LESSTHAN|GREATERTHAN|BETWEEN)/;
const EXTREMES = /^(?:min|max|least|greatest|median)$/i;
/** Functions such as `arg_max`, which order by their second argument. */
const EXTREMES_BY = /^(?:arg_?(?:min|max)|(?:min|max)_by)$/i;

type Origin = { readonly table: CatalogTable; readonly column: CatalogColumn };

/**
 * Throws, with advice, if a statement would sort dates alphabetically, or if a model's statement would drop tied rows.
 * `tables` are the stored tables that it reads.
 */
export function refuseFalseOrder(statement: AstQuery, tables: readonly CatalogTable[], fromModel: boolean): void {
  const nodes = nodesOf(statement);
  const named = (node: AstNode): AstNode[] => {
    const name = node.column_names?.at(-1);
    const aliased = nodes.filter((other) => name && other.class && sameName(other.alias, name));
    return aliased.length > 0 ? aliased : [node];
  };
  const origins = (node: AstNode): Origin[] => named(node).flatMap((one) => originsOf(one, nodes, tables));

  for (const { column } of nodes.flatMap(orderedBy).flatMap(origins)) assertSortable(column);
  if (!fromModel) return;

  const isUnique = ({ table, column }: Origin): boolean => table.primaryKey?.join() === column.name;
  const cutsTies = ({ function_name, orders: [first] = [] }: AstNode): boolean =>
    sameName(function_name, "row_number") &&
    first !== undefined &&
    !sameName(first.expression.function_name, "random") &&
    !origins(first.expression).some(isUnique);
  if (nodes.flatMap(bounded).flatMap(named).some(cutsTies))
    throw new WeirError(
      "bad_query",
      "row_number() would cut a tie. Write rank(), ordered only by what ranks the rows.",
    );
}

/** The stored columns that a name may stand for. */
function originsOf(
  { column_names = [] }: AstNode,
  nodes: readonly AstNode[],
  tables: readonly CatalogTable[],
): Origin[] {
  const [name, qualifier] = [column_names.at(-1), column_names.at(-2)];
  const read = nodes.find((node) => tablePathOf(node) && sameName(node.alias || tablePathOf(node)?.at(-1), qualifier));
  const qualified = tables.filter((table) => read && sameName(table.name.split(".").at(-1), tablePathOf(read)?.at(-1)));
  return (qualified.length > 0 ? qualified : tables).flatMap((table) =>
    table.columns.filter((column) => sameName(column.name, name)).map((column) => ({ table, column })),
  );
}

/** The expressions whose order decides what this node gives. */
function orderedBy(node: AstNode): AstNode[] {
  const { type = "", function_name = "", left, right, input, orders = [] } = node;
  if (BY_ORDER.test(type)) return [left, right, input].flatMap((side) => side ?? []);
  if (EXTREMES.test(function_name)) return argumentsOf(node as AstExpression);
  if (EXTREMES_BY.test(function_name)) return argumentsOf(node as AstExpression).slice(1, 2);
  if (!("modifiers" in node)) return orders.map(({ expression }) => expression);
  const query = node as AstQuery;
  const keys = modifierOf(query, "ORDER")?.orders ?? [];
  return keys.flatMap(({ expression }) => query.select_list?.[Number(expression.literal?.text) - 1] ?? []);
}

/** The operand that this node compares with a constant, if any. */
function bounded({ type = "", left, right, input, children = [] }: AstNode): AstNode[] {
  if (!type.startsWith("COMPARE_")) return [];
  const subject = input ?? children[0] ?? (right?.literal ? left : left?.literal && right);
  return subject ? [subject] : [];
}
