import type { Json } from "@weir/core";

type Table = readonly (readonly Json[])[];

const SIGNIFICANT_DIGITS = 10;
/** An answer may also show what identifies a row, and the value that it was ranked by. */
const MAX_EXTRA_COLUMNS = 2;

/**
 * Whether two answers agree, as execution accuracy has it (Zhong, Yu and Klein, "Semantic Evaluation for Text-to-SQL
 * with Distilled Test Suites", 2020): the same rows as often, with the columns in any order. The
 * actual one may have a few more.
 */
export function sameRows(expected: Table, actual: Table, { ordered }: { readonly ordered: boolean }): boolean {
  const extra = (actual[0]?.length ?? 0) - (expected[0]?.length ?? 0);
  if (expected.length !== actual.length || extra < 0 || extra > MAX_EXTRA_COLUMNS) return false;
  const [wanted, given] = [expected, actual].map((rows) => rows.map((row) => row.map(cellText))) as [
    string[][],
    string[][],
  ];
  const columns = wanted[0]?.map((_, index) => index) ?? [];
  const project = (rows: string[][], picked: readonly number[]): string => {
    const lines = rows.map((row) => picked.map((index) => row[index]).join());
    return (ordered ? lines : lines.sort()).join("\n");
  };
  const extend = (picked: readonly number[]): boolean =>
    project(wanted, columns.slice(0, picked.length)) === project(given, picked) &&
    (picked.length === columns.length ||
      (given[0] ?? []).some((_, index) => !picked.includes(index) && extend([...picked, index])));
  return extend([]);
}

function cellText(value: Json): string {
  // SQLite has no booleans, and writes a time with a space.
  if (typeof value === "boolean") return String(Number(value));
  if (typeof value === "string") return JSON.stringify(value.replace(/^(\d{4}-\d\d-\d\d)T/, "$1 "));
  const inexact = typeof value === "number" && !Number.isInteger(value);
  return JSON.stringify(inexact ? Number(value.toPrecision(SIGNIFICANT_DIGITS)) : value);
}
