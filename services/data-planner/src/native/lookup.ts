import type { Scalar } from "@weir/connectors";
import { exactNumber, invariant } from "@weir/core";
import type { CatalogColumn, CatalogTable } from "@weir/messages";
import { columnNamed, columnsOf } from "../plan/columns.ts";
import { column, type Expression, type Measure, subjectOf, substitute } from "../plan/expression.ts";
import { inputOf, type Plan, type PlanOf } from "../plan/plan.ts";

/**
 * A query for a source with no SQL: some columns of one table, filtered, then limited or grouped. It uses the source's
 * own names.
 */
export interface Lookup {
  readonly table: CatalogTable;
  readonly columns: readonly CatalogColumn[];
  readonly conditions: readonly Expression[];
  readonly distinct: boolean;
  readonly limit?: { readonly count: number; readonly offset: number };
  /**
   * Aggregates. If present, rows are grouped by `columns`, and the measures come after those in the result. A measure
   * with no column counts rows.
   */
  readonly measures?: readonly { readonly measure: Measure; readonly column?: CatalogColumn }[];
}

export function toLookup(plan: Plan): Lookup {
  if (plan.kind === "aggregate") return grouped(plan);
  const own = (name: string): CatalogColumn => columnNamed(columnsOf(plan), name).origin?.column as CatalogColumn;
  const columns = columnsOf(plan).map(({ name }) => own(name));
  if (plan.kind === "scan") return { table: plan.table, columns, conditions: [], distinct: false };
  const below = toLookup(inputOf(plan));
  if (plan.kind === "project") return { ...below, columns };
  if (plan.kind === "distinct") return { ...below, distinct: true };
  if (plan.kind === "limit") return { ...below, limit: plan };
  invariant(plan.kind === "select", `a lookup can say ${plan.kind}`);
  const conditions = plan.conditions
    .filter(({ kind }) => kind !== "sent")
    .map((condition) =>
      substitute(condition, (part) => (part.kind === "column" ? column(own(part.name).name) : undefined)),
    );
  return { ...below, conditions: [...below.conditions, ...conditions] };
}

function grouped(plan: PlanOf<"aggregate">): Lookup {
  const read = (expression: Expression): CatalogColumn | undefined =>
    columnsOf(inputOf(plan)).find(({ name }) => name === subjectOf(expression))?.origin?.column;
  const measures = plan.measures.map(({ expression }) => {
    invariant(expression.kind === "measure", "a lookup has only plain aggregates");
    return { measure: expression.measure, column: read(expression) };
  });
  return {
    ...toLookup(inputOf(plan)),
    columns: plan.groups.flatMap(({ expression }) => read(expression) ?? []),
    measures,
  };
}

/** The value of a constant. A numeral that a double cannot hold is its text, which the connector reads by the column's type. */
export function constantOf(expression: Expression | undefined): Scalar | undefined {
  if (expression?.kind === "numeral") return exactNumber(expression.digits);
  return expression?.kind === "value" ? expression.value : undefined;
}

/** A regular expression, valid in both PCRE and Java, for a whole text that is these pieces in order. */
export function likeRegex(pieces: readonly string[]): string {
  return `^${pieces.map((piece) => piece.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join(".*")}\\z`;
}
