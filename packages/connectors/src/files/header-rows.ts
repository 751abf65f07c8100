import { uniqueName } from "@weir/core";
import { type Cells, extentOf, filledIn, isLabel, isValue, valueColumns } from "./cell-values.ts";

const SAMPLED_ROWS = 20;

const sampleOf = (rows: readonly Cells[]): Cells[] => rows.filter(filledIn).slice(0, SAMPLED_ROWS);

/**
 * The names that two rows make together, if they are one header: `Contact` across `Email` and `City` gives
 * `Contact Email` and `Contact City`. A merged cell's text stands in its first column, or is repeated in each.
 */
export function joinHeaderRows(upper: Cells, lower: Cells, below: readonly Cells[]): string[] | undefined {
  const isName = (cell: string): boolean => !isValue(cell) || /^(?:19|20)\d\d$/.test(cell);
  if (filledIn(upper) === 0 || !lower.every(isName) || upper.some((cell) => /^#\s|:$/.test(cell))) return undefined;
  const groups = groupsOf(upper, lower);
  const spans = (at: number): boolean => groups[at] !== "" && [groups[at - 1], groups[at + 1]].includes(groups[at]);
  const names = groups.map((group, at) => [...new Set([group, lower[at] ?? ""])].join(" ").trim());
  const values = valueColumns(sampleOf(below));
  const labelled = values.filter((at) => isLabel(lower[at] ?? ""));

  if (!groups.some((_, at) => spans(at))) {
    const isSecondLine = values.length > 1 && labelled.length === values.length;
    return isSecondLine && upper.every(isName) && filledIn(upper) >= filledIn(lower) ? names : undefined;
  }
  const isTitle = filledIn(upper) === 1 && upper.findIndex(Boolean) <= lower.findIndex(Boolean);
  const isAligned = groups.every((group, at) => spans(at) || !group || !lower[at] || group === lower[at]);
  const isMerged = groups.some((group, at) => names[at] !== "" && (!group || !lower[at] || group === lower[at]));
  const repeats = new Set(lower.filter(Boolean)).size < filledIn(lower);
  const namesValues = labelled.length > 0;
  const isYears = lower.some(isValue) && values.length > 0;
  if (isYears && !(isMerged && repeats)) return undefined;
  return !isTitle && isAligned && (isMerged || repeats || namesValues) ? names : undefined;
}

/** For each column, the upper row's text that reaches over it. */
function groupsOf(upper: Cells, lower: Cells): string[] {
  const groups: string[] = [];
  for (let at = 0; at < Math.max(extentOf(upper), extentOf(lower)); at++) {
    const continues = lower[at] && lower[at - 1] && lower[at - 1] !== groups[at - 1];
    groups.push(upper[at] || (continues ? (groups[at - 1] ?? "") : ""));
  }
  return groups;
}

/** A row such as `, kg, (EUR)`: short words with no digit, above columns of numbers, and nothing above the others. */
export function isUnitsRow(cells: Cells, below: readonly Cells[]): boolean {
  const rows = sampleOf(below);
  const values = valueColumns(rows);
  const isUnit = (cell: string, at: number): boolean =>
    /^[[(]\D.*[\])]$/.test(cell) || (/^\D{1,12}$/.test(cell) && values.includes(at));
  return (
    rows.length > 1 &&
    cells.length > 1 &&
    filledIn(cells) > 0 &&
    cells.every((cell, at) => cell === "" || isUnit(cell, at))
  );
}

/** A name for each column: tidied, never empty, and unlike every other whatever the case. */
export function columnNames(header: Cells, width: number): string[] {
  const taken = new Set<string>();
  return Array.from({ length: width }, (_, at) => {
    const base = tidyName(header[at] ?? "") || `column_${at + 1}`;
    const name = uniqueName(base, "_", (wanted) => taken.has(wanted.toLowerCase()));
    taken.add(name.toLowerCase());
    return name;
  });
}

export function tidyName(name: string): string {
  return name
    .replace(/[\u200B\uFEFF]/g, "")
    .replace(/\s+/g, " ")
    .trim()
    .normalize("NFC");
}
