import type { Json } from "@weir/core";

type Rows = readonly (readonly Json[])[];

/** Whether two answers have the same rows, in any order, ignoring columns that only one of them shows. */
export function isSameAnswer(a: Rows, b: Rows): boolean {
  const [narrow = [], wide = []] = [a, b].map(columnsOf).sort((x, y) => x.length - y.length);
  const picked = narrow.map((column) => wide.find((other) => sorted(other) === sorted(column)));
  const lines = (columns: readonly (string[] | undefined)[]): string =>
    sorted(a.map((_, row) => columns.map((column) => column?.[row]).join()));
  return a.length === b.length && lines(narrow) === lines(picked);
}

const sorted = (texts: readonly string[]): string => texts.toSorted().join("\n");

const columnsOf = (rows: Rows): string[][] =>
  (rows[0] ?? []).map((_, at) => rows.map((row) => JSON.stringify(row[at])));
