import type { NativeQuery, TypedColumn } from "@weir/connectors";
import type { Json } from "@weir/core";
import type { CatalogColumn, CatalogSource, CatalogTable, ColumnType, QueryResult } from "@weir/messages";
import { column, compare, type Expression } from "./expression.ts";

export type Row = readonly Json[];

export interface TableAddress {
  readonly source: CatalogSource;
  readonly table: CatalogTable;
}

export interface ColumnAddress extends TableAddress {
  readonly column: CatalogColumn;
}

export interface Named {
  readonly name: string;
  readonly expression: Expression;
}

export interface SortKey {
  readonly expression: Expression;
  readonly descending: boolean;
  readonly nullsFirst: boolean;
}

/** A column that a model fills in. */
export interface ModelColumn {
  readonly name: string;
  readonly type: ColumnType;
  readonly description?: string;
  readonly choices?: readonly string[];
}

/** Marks a join whose right side lists the values that a phrase stands for. */
export interface PhraseExpansion {
  readonly phrase: string;
  readonly via: string;
  readonly fromModel: boolean;
}

export type JoinType = "inner" | "left" | "full" | "semi" | "anti";

/** The operators that SQL can express. They run in a source that supports them, and otherwise in DuckDB. */
type Relational =
  | { readonly kind: "select"; readonly conditions: readonly Expression[] }
  | { readonly kind: "project"; readonly columns: readonly Named[] }
  | {
      readonly kind: "join";
      readonly type: JoinType;
      readonly on: readonly Expression[];
      /** The input that runs first, and whose keys are sent to the other. */
      readonly sends?: 0 | 1;
      readonly reading?: PhraseExpansion;
    }
  | { readonly kind: "aggregate"; readonly groups: readonly Named[]; readonly measures: readonly Named[] }
  | { readonly kind: "sort"; readonly keys: readonly SortKey[] }
  | { readonly kind: "limit"; readonly count: number; readonly offset: number }
  /** A sort and a limit that also keep the rows which equal a kept one in the first `ranks` keys. Nulls never tie. */
  | {
      readonly kind: "top";
      readonly keys: readonly SortKey[];
      readonly ranks: number;
      readonly count: number;
      readonly offset: number;
    }
  | { readonly kind: "distinct" }
  /** Inputs match by position, and the first names the columns. */
  | { readonly kind: "union" | "intersect" | "except"; readonly all: boolean };

type Reads =
  | (TableAddress & {
      readonly kind: "scan";
      readonly columns: readonly { readonly name: string; readonly column: CatalogColumn }[];
    })
  /** Rows that came with the request. */
  | { readonly kind: "rows"; readonly columns: readonly TypedColumn[]; readonly rows: readonly Row[] }
  /** A part of the plan that one source runs. */
  | { readonly kind: "fetch"; readonly source: CatalogSource; readonly pushed: Plan }
  /** A graph pattern, in the source's own language. Its columns are known once it has run. */
  | {
      readonly kind: "native";
      readonly source: CatalogSource;
      readonly query: NativeQuery;
      readonly tables: readonly CatalogTable[];
      /**
       * Set for a ranking: the rows arrive sorted by `by`, and the first `count` are kept, with any that tie with the
       * last.
       */
      readonly ranking?: { readonly by: string; readonly count: number };
    }
  /** SQL that these operators cannot express. DuckDB runs it whole, with its inputs as `input_0`, `input_1`... */
  | {
      readonly kind: "sql";
      readonly query: NativeQuery & { readonly language: "sql" };
      readonly inputColumns: readonly (readonly string[])[];
      readonly columns: readonly TypedColumn[];
      /** The stored column that each parameter is tested against for equality, where there is one. */
      readonly tested: readonly (ColumnAddress | undefined)[];
    }
  | { readonly kind: "discover"; readonly query: string; readonly count: number }
  /** Finds the values of a column that a phrase means. With `exact`, only those that are spellings of the phrase. */
  | {
      readonly kind: "resolve";
      readonly phrase: string;
      readonly within: ColumnAddress;
      readonly exact: boolean;
      readonly name: string;
    }
  /** The nodes within some hops of those that the input's first column names, as `name` and `distance`. */
  | {
      readonly kind: "expand";
      readonly source: CatalogSource;
      readonly hops: number;
      readonly direction: "out" | "in" | "both";
      readonly relation: string | undefined;
      readonly name: string;
      readonly distance: string;
    }
  /** The input's rows that best answer a query, with a `score` and a `citation`. */
  | { readonly kind: "retrieve"; readonly query: string; readonly reads: readonly string[]; readonly count: number };

type ModelBacked =
  /** A question for a model, whose answer is a table. */
  | {
      readonly kind: "q2nl";
      readonly source: CatalogSource;
      readonly question: string;
      readonly columns: readonly TypedColumn[];
      /** Caps the rows of the answer, since a small model would otherwise repeat itself until it is cut off. */
      readonly maxRows: number;
      /** The names of the answer's columns within the plan. */
      readonly names: readonly string[];
    }
  /** Adds columns that a model fills in from each row alone. Filters, joins and top-k by a model build on it. */
  | {
      readonly kind: "annotate";
      readonly task: "filter" | "classify" | "extract" | "join" | "top-k" | "cluster";
      readonly instruction: string;
      readonly reads: readonly string[];
      readonly adds: readonly ModelColumn[];
    }
  | {
      readonly kind: "cluster";
      readonly instruction: string;
      readonly reads: readonly string[];
      readonly count: number;
      readonly name: string;
    }
  /** Has a model answer from all the input's rows. It outputs one row, with `answer` and `citations`. */
  | { readonly kind: "summarize"; readonly instruction: string; readonly reads: readonly string[] }
  | { readonly kind: "compare"; readonly instruction: string; readonly reads: readonly string[]; readonly by: string };

/** An immutable tree of operators. Within one operator's input, no two columns share a name. */
export type Plan = (Relational | Reads | ModelBacked) & { readonly inputs: readonly Plan[] };
export type PlanOf<Kind extends Plan["kind"]> = Plan & { readonly kind: Kind };

const RELATIONAL = new Set("select project join aggregate sort limit top distinct union intersect except".split(" "));

export function isRelational(plan: Plan): plan is PlanOf<Relational["kind"]> {
  return RELATIONAL.has(plan.kind);
}

export const inputOf = (plan: Plan, index = 0): Plan => plan.inputs[index] as Plan;

/** Every operator in the plan, including the root and those that a source runs. */
export function operatorsOf(plan: Plan): Plan[] {
  return [plan, ...(plan.kind === "fetch" ? [plan.pushed] : plan.inputs).flatMap(operatorsOf)];
}

/** The conditions of every filter in the plan. */
export function conditionsIn(plan: Plan): Expression[] {
  return operatorsOf(plan).flatMap((operator) => (operator.kind === "select" ? operator.conditions : []));
}

export const addressOf = ({ source, table }: TableAddress): string => `${source.name}.${table.name}`;

/** Reads a table, calling its columns `prefix.column`. */
export function scan({ source, table }: TableAddress, prefix: string, wanted = table.columns): Plan {
  const columns = wanted.map((entry) => ({ name: `${prefix}.${entry.name}`, column: entry }));
  return { kind: "scan", source, table, columns, inputs: [] };
}

export function select(input: Plan, conditions: readonly Expression[]): Plan {
  return conditions.length === 0 ? input : { kind: "select", conditions, inputs: [input] };
}

export const project = (input: Plan, columns: readonly Named[]): Plan => ({
  kind: "project",
  columns,
  inputs: [input],
});
export const distinct = (input: Plan): Plan => ({ kind: "distinct", inputs: [input] });
export const limit = (input: Plan, count: number, offset = 0): Plan => ({
  kind: "limit",
  count,
  offset,
  inputs: [input],
});

export function pick(input: Plan, names: readonly string[]): Plan {
  return project(
    input,
    names.map((name) => ({ name, expression: column(name) })),
  );
}

export function sortBy(input: Plan, keys: readonly { readonly column: string; readonly descending: boolean }[]): Plan {
  const sortKeys = keys.map((key) => ({
    expression: column(key.column),
    descending: key.descending,
    nullsFirst: false,
  }));
  return keys.length === 0 ? input : { kind: "sort", keys: sortKeys, inputs: [input] };
}

/** The rows of `left` whose columns, pair by pair, equal those of some row of `right`. */
export function semiJoin(
  left: Plan,
  right: Plan,
  pairs: readonly (readonly [string, string])[],
  reading?: PhraseExpansion,
): Plan {
  const on = pairs.map(([a, b]) => compare(column(a), "=", column(b)));
  return { kind: "join", type: "semi", on, reading, inputs: [left, right] };
}

/** A plan with the headings of its columns, which unlike their names may repeat. Without headings, the names serve. */
export interface Query {
  readonly plan: Plan;
  readonly headings?: readonly string[];
  /** Notes for the asker on how the request was interpreted. */
  readonly notes?: readonly string[];
  /** Post-processes the result, to add what the query's author knows about the rows and the plan does not express. */
  finish?(result: QueryResult): QueryResult;
}
