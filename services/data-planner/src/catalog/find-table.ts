import { didYouMean, WeirError } from "@weir/core";
import type { CatalogSource } from "@weir/messages";
import { addressOf, type ColumnAddress, type TableAddress } from "../plan/plan.ts";

export function tablesOf(sources: readonly CatalogSource[]): TableAddress[] {
  return sources.flatMap((source) => source.tables.map((table) => ({ source, table })));
}

/** The candidates with this name: those that spell it exactly, else those that differ only in case. */
export function named<T>(name: string, candidates: readonly T[], nameOf: (candidate: T) => string): T[] {
  const exact = candidates.filter((candidate) => nameOf(candidate) === name);
  return exact.length > 0
    ? exact
    : candidates.filter((candidate) => nameOf(candidate).toLowerCase() === name.toLowerCase());
}

/** The tables that a name may mean: `source.table`, a source that has just one table, or a table's own name. */
export function tablesNamed(sources: readonly CatalogSource[], name: string): TableAddress[] {
  const tables = tablesOf(sources);
  const readings = [
    named(name, tables, addressOf),
    named(
      name,
      tables.filter(({ source }) => source.tables.length === 1),
      ({ source }) => source.name,
    ),
    named(name, tables, ({ table }) => table.name),
  ];
  return readings.find((found) => found.length > 0) ?? [];
}

export function findTable(sources: readonly CatalogSource[], path: readonly string[]): TableAddress {
  const name = path.join(".");
  const [found, ...others] = tablesNamed(sources, name);
  if (!found) {
    const mend = didYouMean(name, tablesOf(sources).map(addressOf)) || " Register a source with weir sources add.";
    throw new WeirError("not_found", `No table is named "${name}".${mend}`);
  }
  if (others.length > 0) {
    throw new WeirError(
      "ambiguous",
      `"${name}" may be ${[found, ...others].map(addressOf).join(" or ")}. Name its source too.`,
    );
  }
  return found;
}

export function findColumn(address: TableAddress, name: string): ColumnAddress {
  const [column] = named(name, address.table.columns, (candidate) => candidate.name);
  if (column) return { ...address, column };
  const mend = didYouMean(
    name,
    address.table.columns.map((candidate) => candidate.name),
  );
  throw new WeirError("not_found", `${addressOf(address)} has no column "${name}".${mend}`);
}

/** The table without its sensitive columns, which a query written by a model must not read. */
export function withoutSensitive({ source, table }: TableAddress): TableAddress {
  const columns = table.columns.filter(({ sensitive }) => !sensitive);
  if (columns.length === 0)
    throw new WeirError("sensitive_column", `Every column of ${table.name} is marked sensitive.`);
  return { source, table: columns.length < table.columns.length ? { ...table, columns } : table };
}
