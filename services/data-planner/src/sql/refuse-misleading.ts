import { WeirError } from "@weir/core";
import type { ColumnAddress } from "../plan/plan.ts";
import { type AstNode, type AstQuery, modifierOf, nodesOf, sameName } from "./ast.ts";
import { layoutOf } from "./times.ts";

/** Comparisons that go wrong when a timestamp is compared with a date, since SQL reads the date as midnight. */
const MISSES_PART_OF_DAY = /^COMPARE_(?:EQUAL|NOTEQUAL|LESSTHANOREQUALTO|GREATERTHAN|BETWEEN)$/;

/**
 * A statement that DuckDB runs whole gets none of the corrections that lowering applies to a model's SQL. This throws
 * where one would have mattered, and says how to rewrite the statement.
 */
export function refuseMisleading(statement: AstQuery, stored: readonly ColumnAddress[]): void {
  const nodes = nodesOf(statement);
  const scalars = nodes.flatMap((node) => (node.subquery_type === "SCALAR" ? [node.subquery?.node] : []));
  const queries = nodes.filter((node): node is AstNode & AstQuery => "modifiers" in node);
  const refuse = (advice: string): WeirError => new WeirError("bad_query", `In a statement like this one, ${advice}`);
  if (queries.some((query) => isRanking(query) && !scalars.includes(query)))
    throw refuse("LIMIT would cut a tie. Write QUALIFY rank() OVER (ORDER BY …) <= n in its place.");
  if (nodes.some(({ type, children }) => type === "OPERATOR_NOT" && children?.[0]?.subquery_type === "ANY"))
    throw refuse("one null would make NOT IN drop every row. Write NOT EXISTS.");

  const holdsTimes = (name: string | undefined): boolean =>
    stored.some(
      ({ column }) => sameName(column.name, name) && (column.type === "timestamp" || layoutOf(column) === "time"),
    );
  for (const { type = "", left, right, input, upper } of nodes) {
    const [name, bound] = [(left ?? input)?.column_names?.at(-1), right ?? upper];
    const isDay = /^\d{4}-\d\d-\d\d$/.test((bound?.child ?? bound)?.literal?.text ?? "");
    if (MISSES_PART_OF_DAY.test(type) && isDay && holdsTimes(name))
      throw refuse(`a day stands for its first instant. Compare ${name}::DATE with it.`);
  }
}

/** Whether a query takes the top rows: it has ORDER BY and LIMIT, no OFFSET, and is not a random sample. */
function isRanking(query: AstQuery): boolean {
  const [first] = modifierOf(query, "ORDER")?.orders ?? [];
  const cut = modifierOf(query, "LIMIT");
  return (
    first !== undefined && Boolean(cut?.limit) && !cut?.offset && !sameName(first.expression.function_name, "random")
  );
}
