import { canonicalJson } from "@weir/core";
import type { CatalogColumn, CatalogTable } from "@weir/messages";
import { audiencesOf, sensitiveMarksOf } from "../catalog/edits.ts";
import type { Entry, Protection, Quarantine, QuarantinedColumn, Settings, SyncedSchema } from "../catalog/entry.ts";
import { findNamed } from "../catalog/names.ts";
import { isAbout, namesColumn } from "./rule-targets.ts";

const MAX_NAMES_SHOWN = 10;

function tableProtections({ access = [], edits }: Settings, table: CatalogTable): Protection[] {
  return [
    ...access.filter((rule) => !rule.columns && isAbout(rule, table)).map((rule) => ({ rule })),
    ...audiencesOf(edits, table).map((audience) => ({ audience })),
  ];
}

function protectionsOf(settings: Settings, table: CatalogTable, column: CatalogColumn): Protection[] {
  const { access = [], edits } = settings;
  return [
    ...tableProtections(settings, table),
    ...access.filter((rule) => namesColumn(rule, table, column)).map((rule) => ({ rule })),
    ...sensitiveMarksOf(edits, table.name, column).map((sensitive) => ({ sensitive })),
    ...audiencesOf(edits, table, column).map((audience) => ({ audience })),
  ];
}

/** Each of `all` that `others` lack, once. */
function without(all: readonly Protection[], others: readonly Protection[]): Protection[] {
  const byText = new Map(all.map((protection) => [canonicalJson(protection), protection]));
  for (const other of others) byText.delete(canonicalJson(other));
  return [...byText.values()];
}

/** Keeps the protections that the settings still state. An admin who changes one has decided what it covers. */
function stillProtected(
  { access = [], exclude = [], edits }: Settings,
  watched: readonly QuarantinedColumn[],
): QuarantinedColumn[] {
  const isStated = (protection: Protection): boolean => {
    if ("rule" in protection) return access.some((rule) => canonicalJson(rule) === canonicalJson(protection.rule));
    if ("exclude" in protection) return exclude.includes(protection.exclude);
    const isPattern = "sensitive" in protection && protection.sensitive !== true;
    return !isPattern || (edits.sensitive ?? []).includes(protection.sensitive as string);
  };
  return watched
    .map((one) => ({ ...one, protections: one.protections.filter(isStated) }))
    .filter(({ protections }) => protections.length > 0);
}

interface Placed {
  readonly table: CatalogTable;
  readonly column: CatalogColumn;
  /** The whole table is missing from the other sync, and not only this column. */
  readonly withTable: boolean;
}

function columnsOnlyIn({ tables }: SyncedSchema, other: SyncedSchema): Placed[] {
  const names = new Map(other.tables.map(({ name, columns }) => [name, new Set(columns.map((column) => column.name))]));
  return tables.flatMap((table) =>
    table.columns
      .filter(({ name }) => !names.get(table.name)?.has(name))
      .map((column) => ({ table, column, withTable: !names.has(table.name) })),
  );
}

/**
 * The protected columns that are gone. One that left a surviving table carries only its own protections, not the
 * table's.
 */
function vanishedBetween(before: SyncedSchema, after: SyncedSchema, settings: Settings): QuarantinedColumn[] {
  const columns = columnsOnlyIn(before, after).map(({ table, column, withTable }) => ({
    table: table.name,
    column: column.name,
    protections: without(protectionsOf(settings, table, column), withTable ? [] : tableProtections(settings, table)),
  }));
  const excluded = (before.excluded ?? []).filter((pattern) => !after.excluded?.includes(pattern));
  return [...columns, ...excluded.map((exclude) => ({ table: exclude, column: "*", protections: [{ exclude }] }))];
}

/** The protections of the tables whose columns a new table repeats, as `invoices_old` does those of `invoices`. */
function protectionsOfOriginals(copy: CatalogTable, { tables }: SyncedSchema, settings: Settings): Protection[] {
  const onOriginals = tables
    .filter(({ columns }) => columns.length === copy.columns.length)
    .filter(({ columns }) => columns.every(({ name }) => findNamed(copy.columns, name)))
    .flatMap((original) => original.columns.flatMap((column) => protectionsOf(settings, original, column)));
  return without(
    onOriginals,
    copy.columns.flatMap((column) => protectionsOf(settings, copy, column)),
  );
}

/**
 * Decides what a sync must withhold. Rules go by names, so a rename would escape them: once something protected has
 * vanished, every column that appears without that protection is hidden, until an admin releases it or changes the
 * protection.
 */
export function quarantineAfter(before: Entry, after: SyncedSchema, settings: Settings): Quarantine | undefined {
  const { vanished: earlier = [], withheld: held = [] } = before.quarantine ?? {};
  const appeared = columnsOnlyIn(after, before.found).map((placed) => ({
    ...placed,
    has: protectionsOf(settings, placed.table, placed.column),
  }));
  const isBack = ({ column: name, protections }: QuarantinedColumn): boolean =>
    appeared.some(({ column, has }) => column.name === name && without(protections, has).length === 0);
  const isThere = ({ table, column }: QuarantinedColumn): boolean =>
    after.tables.some(({ name, columns }) => name === table && columns.some((one) => one.name === column));
  const gone = [...earlier, ...held.filter((one) => !isThere(one)), ...vanishedBetween(before.found, after, before)];
  const vanished = stillProtected(settings, gone).filter((one) => !isBack(one));
  const lost = without(
    vanished.flatMap(({ protections }) => protections),
    [],
  );
  const newTables = new Set(appeared.flatMap(({ table, withTable }) => (withTable ? [table] : [])));
  const copied = new Map([...newTables].map((table) => [table, protectionsOfOriginals(table, before.found, settings)]));
  const withheld = stillProtected(settings, [
    ...held.filter(isThere),
    ...appeared.map(({ table, column, has }) => ({
      table: table.name,
      column: column.name,
      protections: without([...lost, ...(copied.get(table) ?? [])], has),
    })),
  ]);
  return vanished.length + withheld.length > 0 ? { vanished, withheld } : undefined;
}

export function quarantineWarning(source: string, quarantine: Quarantine | undefined): string[] {
  const names = (quarantine?.withheld ?? []).map(({ table, column }) => `${table}.${column}`);
  if (names.length === 0) return [];
  const shown = [...names.slice(0, MAX_NAMES_SHOWN), ...(names.length > MAX_NAMES_SHOWN ? ["and more"] : [])];
  return [
    `Hidden from every user, since they may be protected data under a new name: ${shown.join(", ")}. Update the source's rules, or run: weir sources release ${source}`,
  ];
}
