import type { CatalogSource } from "@weir/messages";
import type { ColumnAddress } from "../plan/plan.ts";

export function columnIn(
  source: CatalogSource,
  tableName: string | undefined,
  name: string | undefined,
): ColumnAddress | undefined {
  const table = source.tables.find((candidate) => candidate.name === tableName);
  const column = table?.columns.find((candidate) => candidate.name === name);
  return table && column && { source, table, column };
}

/** The columns that hold the names of a graph's nodes, each with its node's label. */
export function nodeNameColumns(source: CatalogSource): (ColumnAddress & { readonly label: string })[] {
  const { nodes = [], relations = [] } = source.graph ?? {};
  return nodes.flatMap(({ label, table, name, key }) => {
    const ends = relations.flatMap(({ from, to, edges }) => [
      from === label ? columnIn(source, edges?.table, edges?.from) : undefined,
      to === label ? columnIn(source, edges?.table, edges?.to) : undefined,
    ]);
    const columns = table === undefined ? ends : [columnIn(source, table, name ?? key)];
    return columns.filter((address) => address !== undefined).map((address) => ({ ...address, label }));
  });
}
