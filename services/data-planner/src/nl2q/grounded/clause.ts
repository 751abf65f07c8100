import type { CatalogTable } from "@weir/core";
import { type Aggregate, type Comparison, type Condition, type Field, fieldsTested } from "../query/query-tree.ts";

/** What rows or groups are ranked or tested by. A tally with no table counts the rows of each group. */
export type Measure =
  | { readonly kind: "field"; readonly field: Field }
  | Aggregate
  | { readonly kind: "tally"; readonly table?: CatalogTable };

export interface Filter {
  readonly kind: "filter";
  readonly condition: Condition;
  /** It can stand before a noun, as in "rock tracks". */
  readonly adjective?: boolean;
  /** It is a value with no word for its column. */
  readonly bare?: boolean;
  readonly note?: string;
  /** The question says which field holds this text, and no row does. */
  readonly missing?: { readonly field: Field; readonly text: string };
}

export interface Extreme {
  readonly kind: "extreme";
  readonly measure: Measure;
  readonly high: boolean;
  readonly count: number | null;
  /** It was an adjective such as "oldest", so the noun after it is what it ranks. */
  readonly adjective?: boolean;
}

export interface Threshold {
  readonly kind: "threshold";
  readonly measure: Measure;
  readonly op: Comparison;
  readonly value: number;
}

/** Words that only say how their neighbours connect. */
export type Connective =
  | "request"
  | "which"
  | "also"
  | "or"
  | "both"
  | "not"
  | "stop"
  | "of"
  | "by"
  | "preposition"
  | "relative"
  | "verb"
  | "possessive"
  | "distinct"
  | "count"
  | "each"
  | "everything"
  | "filler";

/** A stretch of the question, read as one typed part of a query. */
export type Clause =
  | { readonly kind: "entity"; readonly table: CatalogTable }
  | { readonly kind: "field"; readonly field: Field; readonly second?: Field }
  | { readonly kind: "aggregates"; readonly terms: readonly Aggregate[] }
  | Filter
  | Extreme
  | Threshold
  | {
      readonly kind: "sort";
      readonly keys: readonly Measure[];
      readonly descending: boolean | null;
      readonly afterTop?: boolean;
    }
  | { readonly kind: "top"; readonly count: number }
  | { readonly kind: Connective }
  /** A word that stands for nothing known. A reading with one is never an answer. */
  | { readonly kind: "unplaced" };

export function tablesTested(condition: Condition): CatalogTable[] {
  return condition.kind === "defined" ? [condition.table] : fieldsTested(condition).map(({ table }) => table);
}

export function tableMeasured(measure: Measure): CatalogTable | undefined {
  return measure.kind === "tally" ? measure.table : measure.field?.table;
}

export function tablesOf(clause: Clause): CatalogTable[] {
  switch (clause.kind) {
    case "entity":
      return [clause.table];
    case "field":
      return [clause.field.table];
    case "filter":
      return tablesTested(clause.condition);
    case "extreme":
    case "threshold":
      return [tableMeasured(clause.measure) ?? []].flat();
    case "aggregates":
      return clause.terms.flatMap((term) => tableMeasured(term) ?? []);
    case "sort":
      return clause.keys.flatMap((key) => tableMeasured(key) ?? []);
    default:
      return [];
  }
}
