import type { CatalogSource } from "@weir/messages";

/** A view whose tables also list their sensitive columns. Those have no profile, so this adds no value to it. */
export function withSensitiveColumns(view: CatalogSource, whole: CatalogSource): CatalogSource {
  const tables = view.tables.map((table) => {
    const columns = whole.tables.find(({ name }) => name === table.name)?.columns ?? [];
    const inView = (name: string) => table.columns.find((column) => column.name === name);
    return { ...table, columns: columns.flatMap((column) => inView(column.name) ?? (column.sensitive ? column : [])) };
  });
  return { ...view, tables };
}
