import type { CatalogSource } from "./source.ts";

/** Whether a name in a query may be one of this source's tables: `source.table`, `source` or `table`, in any case. */
export function mayHoldTable({ name, tables }: CatalogSource, written: string): boolean {
  const wanted = written.toLowerCase();
  return wanted.split(".")[0] === name.toLowerCase() || tables.some((table) => table.name.toLowerCase() === wanted);
}
