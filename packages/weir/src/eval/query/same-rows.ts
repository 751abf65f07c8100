import type { Json } from "@weir/core";

type Table = readonly (readonly Json[])[];

const SIGNIFICANT_DIGITS = 10;

/**
 * Whether two answers agree, as execution accuracy has it (Zhong, Yu and Klein, "Semantic Evaluation for Text-to-SQL
 * with Distilled Test Suites", 2020): the same rows as often, with the columns in any order.
 */
export function sameRows(expected: Table, actual: Table, { ordered }: { readonly ordered: boolean }): boolean {
  if (expected.length !== actual.length || expected[0]?.length !== actual[0]?.length) return false;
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
      columns.some((index) => !picked.includes(index) && extend([...picked, index])));
  return extend([]);
}

function cellText(value: Json): string {
  const inexact = typeof value === "number" && !Number.isInteger(value);
  return JSON.stringify(inexact ? Number(value.toPrecision(SIGNIFICANT_DIGITS)) : value);
}
