import type { CatalogColumn, CatalogSource, CatalogTable } from "@weir/messages";
import { operatorsOf, type Plan } from "./plan.ts";

export interface Use {
  readonly source: CatalogSource;
  readonly tables: readonly CatalogTable[];
  readonly columns: readonly CatalogColumn[];
}

/** The catalog's entries that a plan reads. */
export function usesOf(plan: Plan): Use[] {
  return operatorsOf(plan).flatMap((operator): Use[] => {
    switch (operator.kind) {
      case "scan":
        return [
          { source: operator.source, tables: [operator.table], columns: operator.columns.map(({ column }) => column) },
        ];
      case "resolve":
        return [{ source: operator.within.source, tables: [operator.within.table], columns: [operator.within.column] }];
      case "native":
        return [
          {
            source: operator.source,
            tables: operator.tables,
            columns: operator.tables.flatMap(({ columns }) => columns),
          },
        ];
      case "expand": {
        const { nodes = [], relations = [] } = operator.source.graph ?? {};
        const names = [...nodes.map(({ table }) => table), ...relations.map(({ name, edges }) => edges?.table ?? name)];
        const tables = operator.source.tables.filter(({ name }) => names.includes(name));
        return [{ source: operator.source, tables, columns: tables.flatMap(({ columns }) => columns) }];
      }
      case "q2nl":
        return [{ source: operator.source, tables: [], columns: [] }];
      default:
        return [];
    }
  });
}

/** Rows hold what anyone may have typed, so they are untrusted unless their source or their tables are registered as trusted. */
export function isTrustedQuery({ source, tables }: Use): boolean {
  return (
    source.labels?.trusted === true || (tables.length > 0 && tables.every(({ labels }) => labels?.trusted === true))
  );
}
