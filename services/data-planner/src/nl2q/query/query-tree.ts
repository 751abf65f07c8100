import type { Scalar } from "@weir/connectors";
import type { CatalogColumn, CatalogTable } from "@weir/core";

/** A column of a table. Get one from `fieldsOf`, so that equal fields are identical. */
export interface Field {
  readonly table: CatalogTable;
  readonly column: CatalogColumn;
}

export type AggregateFunction = "count" | "sum" | "avg" | "min" | "max";
export type Comparison = "=" | "<" | "<=" | ">" | ">=";

export interface Aggregate {
  readonly kind: "aggregate";
  readonly fn: AggregateFunction;
  /** Absent in a count of rows. */
  readonly field?: Field;
  readonly distinct?: boolean;
}

export type Term = { readonly kind: "field"; readonly field: Field } | Aggregate;

export type Condition =
  | { readonly kind: "compare"; readonly term: Term; readonly op: Comparison; readonly value: Scalar }
  | { readonly kind: "compare-query"; readonly field: Field; readonly op: Comparison | "IN"; readonly query: Select }
  /** The field is one of the values or, where it is an array, has one. */
  | { readonly kind: "in"; readonly field: Field; readonly values: readonly Scalar[] }
  /** The field is one of the texts, whatever its case. */
  | { readonly kind: "spelled"; readonly field: Field; readonly texts: readonly string[] }
  | { readonly kind: "like"; readonly field: Field; readonly text: string; readonly at: "start" | "end" | "anywhere" }
  | { readonly kind: "present"; readonly field: Field }
  /** The definition of a business term, as its owner wrote it. */
  | { readonly kind: "defined"; readonly table: CatalogTable; readonly sql: string }
  | { readonly kind: "all" | "any"; readonly of: readonly Condition[] }
  | { readonly kind: "not"; readonly of: Condition };

export interface Join {
  readonly table: CatalogTable;
  readonly on: readonly (readonly [Field, Field])[];
}

/** A query in no dialect. It reads each table at most once, so it needs no aliases. */
export interface Select {
  readonly from: CatalogTable;
  readonly joins?: readonly Join[];
  readonly terms: readonly Term[];
  readonly distinct?: boolean;
  readonly where?: readonly Condition[];
  readonly groupBy?: readonly Field[];
  readonly having?: readonly Condition[];
  readonly orderBy?: readonly { readonly term: Term; readonly descending: boolean }[];
  readonly limit?: number;
}

const interned = new WeakMap<CatalogTable, readonly Field[]>();

export function fieldsOf(table: CatalogTable): readonly Field[] {
  const fields = interned.get(table) ?? table.columns.map((column) => ({ table, column }));
  interned.set(table, fields);
  return fields;
}

export function fieldNamed(table: CatalogTable, name: string): Field | undefined {
  const fields = fieldsOf(table);
  const lower = name.toLowerCase();
  return (
    fields.find(({ column }) => column.name === name) ??
    fields.find(({ column }) => column.name.toLowerCase() === lower)
  );
}

export const plain = (field: Field): Term => ({ kind: "field", field });

export const isNumeric = ({ column }: Field): boolean => column.type === "integer" || column.type === "number";

export const isTemporal = ({ column }: Field): boolean => column.type === "date" || column.type === "timestamp";

/** The heading of a term's column in the answer. */
export function headingOf(term: Term): string {
  if (term.kind === "field") return term.field.column.name;
  return term.field ? `${term.fn}_${term.field.column.name}` : term.fn;
}

/** The fields that a condition tests, leaving out those of its subqueries. */
export function fieldsTested(condition: Condition): Field[] {
  switch (condition.kind) {
    case "compare":
      return condition.term.field ? [condition.term.field] : [];
    case "defined":
      return [];
    case "all":
    case "any":
      return condition.of.flatMap(fieldsTested);
    case "not":
      return fieldsTested(condition.of);
    default:
      return [condition.field];
  }
}

function subqueriesOf(condition: Condition): Select[] {
  if (condition.kind === "not") return subqueriesOf(condition.of);
  if ("of" in condition) return condition.of.flatMap(subqueriesOf);
  return condition.kind === "compare-query" ? [condition.query] : [];
}

/** All that a query and its subqueries read. */
export function readBy(select: Select): { tables: CatalogTable[]; fields: Field[] } {
  const { joins = [], where = [], groupBy = [], having = [], orderBy = [] } = select;
  const inner = where.flatMap(subqueriesOf).map(readBy);
  return {
    tables: [select.from, ...joins.map(({ table }) => table), ...inner.flatMap(({ tables }) => tables)],
    fields: [
      ...[...select.terms, ...orderBy.map(({ term }) => term)].flatMap(({ field }) => field ?? []),
      ...joins.flatMap(({ on }) => on.flat()),
      ...[...where, ...having].flatMap(fieldsTested),
      ...groupBy,
      ...inner.flatMap(({ fields }) => fields),
    ],
  };
}

/** The same, by name. */
export function usesOf(read: {
  readonly tables: readonly CatalogTable[];
  readonly fields: readonly Field[];
}): { table: string; columns: string[] }[] {
  return [...new Set(read.tables)].map((table) => ({
    table: table.name,
    columns: [...new Set(read.fields.filter((field) => field.table === table).map(({ column }) => column.name))],
  }));
}
