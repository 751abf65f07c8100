import type { ColumnFilter, TableScan } from "@weir/connectors";
import { type Column, columnNamed, columnsOf } from "../plan/columns.ts";
import type { Expression } from "../plan/expression.ts";
import type { Plan } from "../plan/plan.ts";
import { constantOf } from "./lookup.ts";

function filterOf(condition: Expression, columns: readonly Column[]): ColumnFilter[] {
  const [subject, other] = condition.operands;
  const column = subject?.kind === "column" ? columnNamed(columns, subject.name).origin?.column.name : undefined;
  if (column === undefined) return [];
  if (condition.kind === "in") return [{ column, operator: "=", values: condition.values }];
  const value = constantOf(other);
  return condition.kind === "compare" && value !== undefined
    ? [{ column, operator: condition.operator, values: [value] }]
    : [];
}

/** Each read of a table in a plan, with the simple filters that every row of it must pass before anything else sees it. */
export function tableScansOf(plan: Plan, above: readonly ColumnFilter[] = []): TableScan[] {
  if (plan.kind === "scan") return [{ table: plan.table.name, filters: above }];
  const renames = plan.kind === "project" && plan.columns.every(({ expression }) => expression.kind === "column");
  const own =
    plan.kind === "select" ? plan.conditions.flatMap((condition) => filterOf(condition, columnsOf(plan))) : [];
  return plan.inputs.flatMap((input) =>
    tableScansOf(input, renames || plan.kind === "select" ? [...above, ...own] : []),
  );
}
