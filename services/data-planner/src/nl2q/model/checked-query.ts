import type { NativeQuery, Scalar } from "@weir/connectors";
import { type CatalogSource, type CatalogTable, didYouMean, WeirError } from "@weir/core";
import { partsOf } from "../link/word-forms.ts";
import { type Field, fieldNamed, fieldsOf } from "../query/query-tree.ts";

/** A query that was written as text, with its names checked and its values bound. */
export interface CheckedQuery {
  readonly query: NativeQuery;
  readonly tables: readonly CatalogTable[];
  readonly fields: readonly Field[];
}

/** Gives the value to bind for a text that a query tests a column against. */
export type Respell = (field: Field, text: string) => Scalar;

/** Throws `bad_query`, in words that the query's writer can repair it from. */
export type CheckQuery = (text: string, source: CatalogSource, respell: Respell) => CheckedQuery;

export function fault(message: string): WeirError {
  return new WeirError("bad_query", message);
}

/** Names that differ only in case, underscores or a plural are one name. */
const squash = (name: string): string => partsOf(name).join("");

export function findTable(source: CatalogSource, name: string): CatalogTable {
  const spellings = (table: CatalogTable): string[] => [
    table.name,
    ...(table.path ? [table.path.join(".")] : []),
    ...[table.database ?? [], source.name].flat().map((owner) => `${owner}.${table.name}`),
  ];
  const alike = source.tables.filter((table) => spellings(table).some((each) => squash(each) === squash(name)));
  const table = alike.find((each) => spellings(each).includes(name)) ?? (alike.length === 1 ? alike[0] : undefined);
  if (table) return table;
  throw fault(
    `There is no table "${name}".${didYouMean(
      name,
      source.tables.map((each) => each.name),
    )}`,
  );
}

/** The fields of that name in these tables, or else those whose name is all but the same. */
export function findFields(tables: readonly CatalogTable[], name: string): Field[] {
  const exact = tables.flatMap((table) => fieldNamed(table, name) ?? []);
  return exact.length > 0
    ? exact
    : tables.flatMap(fieldsOf).filter(({ column }) => squash(column.name) === squash(name));
}

const MAX_HOLDERS_NAMED = 3;

export function unknownColumn(source: CatalogSource, tables: readonly CatalogTable[], name: string): WeirError {
  const holders = findFields(source.tables, name)
    .slice(0, MAX_HOLDERS_NAMED)
    .map(({ table }) => table.name);
  const columns = tables.flatMap((table) =>
    table.columns.filter(({ sensitive }) => !sensitive).map((each) => each.name),
  );
  const mend = holders.length > 0 ? ` It is in ${holders.join(", ")}.` : didYouMean(name, columns);
  return fault(
    `There is no column "${name}" in ${tables.map((table) => table.name).join(" or ") || "the query"}.${mend}`,
  );
}
