import { type Column, columnsOf, storedAs, typeOf } from "../plan/columns.ts";
import { limit, type Plan, type SortKey } from "../plan/plan.ts";
import { type AstQuery, assertSupported, modifierOf } from "./ast.ts";
import { constantOf } from "./constants.ts";
import type { Lowering } from "./lowering.ts";
import { layoutOf } from "./times.ts";

/** Applies a query's ORDER BY and LIMIT. Where a model wrote them as a ranking, it keeps its ties. */
export function sortedAndLimited(rows: Plan, keys: readonly SortKey[], node: AstQuery, lowering: Lowering): Plan {
  const sorted: Plan = keys.length > 0 ? { kind: "sort", keys, inputs: [rows] } : rows;
  const found = modifierOf(node, "LIMIT");
  if (!found) return sorted;
  const [count, offset] = [constantOf(found.limit, lowering), found.offset ? constantOf(found.offset, lowering) : 0];
  const isCount = (given: unknown): given is number => Number.isSafeInteger(given) && Number(given) >= 0;
  assertSupported(
    found.limit_type === "ROW_COUNT" && isCount(count) && isCount(offset),
    "a limit that is not a number",
  );
  // A model's LIMIT is treated as a ranking, which keeps ties. Several rows after an offset are a page instead, which
  // must not repeat the end of the previous page.
  const isRanking = lowering.fromModel && (offset === 0 ? count > 0 : count === 1);
  const ranks = isRanking ? rankingKeys(keys, columnsOf(rows)) : 0;
  return ranks > 0 ? { kind: "top", keys, ranks, count, offset, inputs: [rows] } : limit(sorted, count, offset);
}

/**
 * How many of the leading sort keys define the rank. A name, or an ascending id after another key, does not count:
 * models add those as tie-breakers, which would hide the tie.
 */
function rankingKeys(keys: readonly SortKey[], columns: readonly Column[]): number {
  const onlyOrders = ({ expression, descending }: SortKey, at: number): boolean => {
    const type = typeOf(expression, columns);
    const stored = storedAs(expression, columns);
    if (type === "text") return !(stored && layoutOf(stored.column)) && !(at === 0 && descending);
    const { primaryKey = [], foreignKeys = [] } = stored?.table ?? {};
    const isId = [primaryKey, ...foreignKeys.map((key) => key.columns)].flat().includes(stored?.column.name ?? "");
    return type === "boolean" || (isId && !descending);
  };
  const first = keys.findIndex(onlyOrders);
  return first === -1 ? keys.length : first;
}
