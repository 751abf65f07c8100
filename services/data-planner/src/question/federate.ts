import type { CatalogSource, CatalogTable, ForeignKey } from "@weir/core";
import { sharedKeys } from "../criteria/shared-keys.ts";
import { addressOf, type TableAddress } from "../plan/plan.ts";

/** Tables of several sources as one source that speaks DuckDB's SQL, for a translation that the planner then splits. */
export function federate(tables: readonly TableAddress[]): CatalogSource {
  const nameOf = (address: TableAddress): string =>
    tables.some(({ table }) => table !== address.table && table.name === address.table.name)
      ? `${address.source.name}_${address.table.name}`
      : address.table.name;
  const keysOf = (address: TableAddress, index: number): ForeignKey[] =>
    tables.slice(0, index).flatMap((other) => {
      const pairs = sharedKeys(address, other);
      const key = {
        table: nameOf(other),
        columns: pairs.map(([own]) => own.name),
        references: pairs.map(([, theirs]) => theirs.name),
      };
      return pairs.length > 0 ? [key] : [];
    });
  const sources = [...new Set(tables.map(({ source }) => source))];
  return {
    name: sources.map(({ name }) => name).join("+"),
    revision: tables.map((address) => `${addressOf(address)}@${address.source.revision}`).join(),
    connection: { kind: "files", url: "" },
    tables: tables.map(
      (address, index): CatalogTable => ({
        ...address.table,
        name: nameOf(address),
        kind: "table",
        path: [address.source.name, address.table.name],
        foreignKeys: keysOf(address, index),
      }),
    ),
    terms: sources.flatMap(({ terms }) => terms),
    examples: [],
  };
}
