import type { CatalogTable, ColumnType } from "@weir/messages";
import type { ColumnFilter, Scalar, TableScan } from "../connector.ts";
import { partitionsOf } from "./group-tables.ts";
import type { FoundFile } from "./list-files.ts";

const ISO_DAY = /^\d{4}-\d\d-\d\d$/;

/** The sign of a folder's value minus a filter's, or undefined where only the reader can tell. */
function compare(held: string, wanted: Scalar, type: ColumnType | undefined): number | undefined {
  if (type === "integer" && typeof wanted === "number" && /^-?\d{1,15}$/.test(held)) return Number(held) - wanted;
  const isDay = type === "date" && ISO_DAY.test(held) && ISO_DAY.test(String(wanted));
  const isPlainText = type === "text" && typeof wanted === "string" && /^[!-~]+$/.test(held);
  if (!isDay && !isPlainText) return undefined;
  return held === wanted ? 0 : held < String(wanted) ? -1 : 1;
}

const PASSES: Readonly<Record<ColumnFilter["operator"], (sign: number) => boolean>> = {
  "=": (sign) => sign === 0,
  "<>": (sign) => sign !== 0,
  "<": (sign) => sign < 0,
  "<=": (sign) => sign <= 0,
  ">": (sign) => sign > 0,
  ">=": (sign) => sign >= 0,
};

/** The files whose Hive partitions may hold a row that one of these scans wants. Where in doubt, a file stays. */
export function prunePartitions(
  files: readonly FoundFile[],
  table: CatalogTable,
  scans: readonly TableScan[],
): readonly FoundFile[] {
  if (scans.length === 0 || files.some((file) => partitionsOf(file).length === 0)) return files;
  return files.filter((file) => {
    const partitions = new Map(partitionsOf(file));
    const mayPass = ({ column, operator, values }: ColumnFilter): boolean => {
      const held = partitions.get(column);
      if (typeof held !== "string") return true;
      const { type } = table.columns.find(({ name }) => name === column) ?? {};
      return values
        .map((value) => compare(held, value, type))
        .some((sign) => sign === undefined || PASSES[operator](sign));
    };
    return scans.some(({ filters }) => filters.every(mayPass));
  });
}
