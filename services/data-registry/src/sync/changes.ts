import { canonicalJson } from "@weir/core";
import type { CatalogChange, CatalogSource, CatalogTable, SourceSync } from "@weir/messages";
import type { History } from "../catalog/entry.ts";
import { findNamed, mentions } from "../catalog/names.ts";

/** What differs between two syncs of a source. */
export function changesBetween(before: readonly CatalogTable[], after: readonly CatalogTable[]): CatalogChange[] {
  const old = new Map(before.map((table) => [table.name, table]));
  const kept = new Set(after.map(({ name }) => name));
  return [
    ...after.flatMap((table): CatalogChange[] => {
      const was = old.get(table.name);
      return was ? tableChanges(was, table) : [{ change: "added", table: table.name }];
    }),
    ...before
      .filter(({ name }) => !kept.has(name))
      .map(({ name }): CatalogChange => ({ change: "removed", table: name })),
  ];
}

function tableChanges(before: CatalogTable, after: CatalogTable): CatalogChange[] {
  const table = after.name;
  const changes: CatalogChange[] = [];
  let valuesChanged = false;
  for (const { name: column, type, profile } of after.columns) {
    const was = findNamed(before.columns, column);
    if (!was) changes.push({ change: "added", table, column });
    else if (was.type !== type) changes.push({ change: "retyped", table, column, detail: `${was.type} -> ${type}` });
    else if (was.profile && profile) valuesChanged ||= canonicalJson(was.profile) !== canonicalJson(profile);
  }
  for (const { name: column } of before.columns) {
    if (!findNamed(after.columns, column)) changes.push({ change: "removed", table, column });
  }
  if (before.rows !== after.rows)
    changes.push({ change: "data", table, detail: `${before.rows ?? "?"} -> ${after.rows ?? "?"} rows` });
  else if (valuesChanged) changes.push({ change: "data", table });
  return changes;
}

/** The saved queries, terms, metrics and examples that use something which these changes took away or retyped. */
export function breaksOf(
  changes: readonly CatalogChange[],
  before: CatalogSource,
  saved: History["saved"],
): SourceSync["breaks"] {
  return changes
    .filter(({ change }) => change === "removed" || change === "retyped")
    .flatMap(({ table, column }) => {
      const needs = column === undefined ? table : `${table}.${column}`;
      const isTable = (name: string | undefined): boolean => name?.toLowerCase() === table.toLowerCase();
      const isIn = (text: string): boolean => column === undefined || mentions(text, column);
      const queries = saved.filter(({ uses }) =>
        uses.some((use) => isTable(use.table) && isIn(use.columns.join("\n"))),
      );
      const terms = before.terms.filter((term) => isTable(term.table) && isIn(term.sql ?? ""));
      const metrics = (before.metrics ?? []).filter(
        ({ table, of, where, datedBy }) => isTable(table) && isIn([of, where, datedBy].join("\n")),
      );
      const examples = before.examples.filter(({ tables, query }) => tables.some(isTable) && isIn(query));
      return [
        ...queries.map(({ name }) => ({ kind: "saved" as const, name, needs })),
        ...terms.map(({ term }) => ({ kind: "term" as const, name: term, needs })),
        ...metrics.map(({ name }) => ({ kind: "metric" as const, name, needs })),
        ...examples.map(({ question }) => ({ kind: "example" as const, name: question, needs })),
      ];
    });
}
