import { didYouMean } from "@weir/core";
import type { AccessRule, CatalogColumn, CatalogTable, ColumnType, RowCondition } from "@weir/messages";
import { coversColumn, keyTo } from "../catalog/edits.ts";
import { findNamed, fitsPattern } from "../catalog/names.ts";

const ATTRIBUTE_PREFIX = "attributes.";
const KEY_TYPES: readonly ColumnType[] = ["text", "integer", "number", "boolean"];

export const isAbout = ({ table = "*" }: AccessRule, { name }: CatalogTable): boolean => fitsPattern(name, table);

export function namesColumn(rule: AccessRule, table: CatalogTable, column: CatalogColumn): boolean {
  return isAbout(rule, table) && (rule.columns ?? []).some((pattern) => coversColumn(pattern, table.name, column));
}

/** A rule's row conditions for one table. A condition that cannot be applied is replaced by the reason why. */
export function conditionsOf(
  { rows = {} }: AccessRule,
  table: CatalogTable,
  all: readonly CatalogTable[],
): (RowCondition | string)[] {
  return Object.entries(rows).map(([name, owner]) => {
    const found = findNamed(table.columns, name);
    if (!found) return `The table "${table.name}" has no column "${name}".${didYouMean(name, namesOf(table.columns))}`;
    const column = { name: found.name, type: found.type, nativeType: found.nativeType };
    if (!KEY_TYPES.includes(column.type))
      return `"${table.name}.${name}" is of the type ${column.type}, and a row rule needs text, a number or a boolean.`;
    if (owner === "user") return { column, among: { kind: "user" } };
    if (typeof owner === "string")
      return { column, among: { kind: "attribute", name: owner.slice(ATTRIBUTE_PREFIX.length) } };
    const key = keyTo(owner.in, name, all);
    if (!key) return `There is no column "${owner.in}".${didYouMean(owner.in, all.flatMap(columnPaths))}`;
    return { column, among: { kind: "column", table: key.table, column: key.references[0] as string } };
  });
}

const namesOf = (all: readonly { readonly name: string }[]): string[] => all.map(({ name }) => name);
const columnPaths = (table: CatalogTable): string[] => table.columns.map(({ name }) => `${table.name}.${name}`);

/** The ways in which rules do not fit a source's tables. A misspelt name would protect nothing. */
export function faultsOf(rules: readonly AccessRule[], all: readonly CatalogTable[]): string[] {
  return rules.flatMap((rule, at) => faultsIn(rule, all).map((fault) => `Access rule ${at + 1}: ${fault}`));
}

function faultsIn(rule: AccessRule, all: readonly CatalogTable[]): string[] {
  const tables = all.filter((table) => isAbout(rule, table));
  if (tables.length === 0 && rule.table !== undefined && !rule.table.includes("*"))
    return [`There is no table "${rule.table}".${didYouMean(rule.table, namesOf(all))}`];
  const isThere = (pattern: string): boolean =>
    pattern.includes("*") ||
    tables.some(({ name, columns }) => columns.some((column) => coversColumn(pattern, name, column)));
  const known = tables.flatMap(({ columns }) => namesOf(columns));
  return [
    ...(rule.columns ?? []).flatMap((name) =>
      isThere(name) ? [] : `There is no column "${name}".${didYouMean(name, known)}`,
    ),
    ...tables.flatMap((table) => conditionsOf(rule, table, all)).filter((condition) => typeof condition === "string"),
  ];
}
