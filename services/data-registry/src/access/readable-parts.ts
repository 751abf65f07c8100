import type { CatalogColumn, CatalogTable, RowCondition } from "@weir/messages";
import type { ApplicableRules } from "./applicable-rules.ts";
import { conditionsOf, isAbout, namesColumn } from "./rule-targets.ts";

/** What a principal may read of one table. */
export interface Part {
  readonly table: CatalogTable;
  readonly hidden: readonly CatalogColumn[];
  readonly rowConditions: readonly RowCondition[];
}

/** By table. One that may not be read at all is absent. */
export type Parts = ReadonlyMap<string, Part>;

export function canRead(parts: Parts, table: string, columns: readonly (string | undefined)[]): boolean {
  return parts.get(table)?.hidden.every(({ name }) => !columns.includes(name)) ?? false;
}

export function isWhole(part: Part | undefined): boolean {
  return part !== undefined && part.hidden.length === 0 && part.rowConditions.length === 0;
}

export function readableParts(tables: readonly CatalogTable[], applicable: ApplicableRules): Parts {
  const candidates = tables.flatMap((table) => partOf(table, tables, applicable) ?? []);
  // A table is readable once those that its row conditions read are. Tables whose conditions form a cycle never become
  // so.
  const parts = new Map<string, Part>();
  const isReady = ({ among }: RowCondition): boolean =>
    among.kind !== "column" || canRead(parts, among.table, [among.column]);
  for (let before = -1; before !== parts.size; ) {
    before = parts.size;
    for (const part of candidates) if (part.rowConditions.every(isReady)) parts.set(part.table.name, part);
  }
  return parts;
}

function partOf(table: CatalogTable, all: readonly CatalogTable[], applicable: ApplicableRules): Part | undefined {
  const rules = applicable.binding.filter((rule) => isAbout(rule, table));
  if (rules.some(({ only, columns }) => only && !columns)) return undefined;
  const conditions = rules.flatMap((rule) => conditionsOf(rule, table, all));
  const rowConditions = conditions.filter((condition) => typeof condition !== "string");
  const hidden = hiddenColumns(table, applicable);
  const isEmptied = hidden.length > 0 && hidden.length === table.columns.length;
  return isEmptied || rowConditions.length < conditions.length ? undefined : { table, hidden, rowConditions };
}

/** A field that holds a hidden one, or lies inside one, is hidden with it. */
function hiddenColumns(table: CatalogTable, { binding, granting }: ApplicableRules): CatalogColumn[] {
  const named = table.columns.filter(
    (column) =>
      column.withheld ||
      binding.some((rule) => namesColumn(rule, table, column)) ||
      (column.sensitive && !granting.some((rule) => namesColumn(rule, table, column))),
  );
  return table.columns.filter(({ name }) =>
    named.some((other) => `${other.name}.`.startsWith(`${name}.`) || name.startsWith(`${other.name}.`)),
  );
}
