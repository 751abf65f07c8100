import { type Cells, extentOf, filledIn, isLabel, isValue, valueColumns } from "./cell-values.ts";
import { isUnitsRow, joinHeaderRows } from "./header-rows.ts";

const LOOKS_LIKE_PERIOD = /^(?:(?:19|20)\d\d|\d+[-/.]\d+[-/.]\d+|\d{4}-\d\d)$/;
const MAX_DETAIL_ROWS = 25;

/** The position of a table's header among a grid's first rows. */
export interface Header {
  /** The first row of the header, or of the data where there is none. */
  readonly at: number;
  /** The rows that the names take: 0, 1 or 2. */
  readonly height: number;
  readonly names: Cells;
  /** A row of units follows the names. */
  readonly hasUnits: boolean;
}

/** The commonest of these numbers, and the greater where two tie. */
export function commonest(numbers: readonly number[]): { value: number; count: number } {
  const counts = new Map<number, number>();
  for (const number of numbers) counts.set(number, (counts.get(number) ?? 0) + 1);
  const [value = 0, count = 0] = [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0] ?? [];
  return { value, count };
}

/** Finds the header below any title, notes and details. */
export function findHeader(rows: readonly Cells[]): Header {
  const first = firstFullRow(rows);
  const start = headerBelowDetails(rows, first) ?? first;
  const hasUnitsAt = (at: number): boolean => isUnitsRow(rows[at] ?? [], rows.slice(at + 1));
  for (const at of [start - 1, start]) {
    const names = joinHeaderRows(rows[at] ?? [], rows[at + 1] ?? [], rows.slice(at + 2));
    // With no merged cell, the upper row may be the last of some details, and the lower one may be units.
    const isUnmerged = new Set(rows[at]?.filter(Boolean)).size === names?.length;
    if (names && !(isUnmerged && (at < start || hasUnitsAt(at + 1))))
      return { at, height: 2, names, hasUnits: hasUnitsAt(at + 2) };
  }
  const names = rows[start] ?? [];
  const isOneColumn = rows.every((cells) => filledIn(cells) <= 1);
  if (!isOneColumn && looksLikeData(names, rows.slice(start + 1).find(filledIn) ?? []))
    return { at: start, height: 0, names: [], hasUnits: false };
  return { at: start, height: 1, names, hasUnits: hasUnitsAt(start + 1) };
}

/** The first row that is as wide as the table, and no title or note. */
function firstFullRow(rows: readonly Cells[]): number {
  const margin = Math.min(...rows.filter(filledIn).map((cells) => cells.findIndex((cell) => cell !== "")));
  const wide = rows.filter((cells) => filledIn(cells) > 1);
  const first = Math.max(0, rows.findIndex(filledIn));
  // In a table of one column, a title shows only by the gap below it.
  if (wide.length === 0) return first < 5 && isGapAfter(rows, first) ? first + 2 : first;

  const extent = commonest(wide.map(extentOf)).value;
  const isNote = (cells: Cells, at: number): boolean =>
    (/^(?:#\s|\/\/)|:$/.test(cells[margin] ?? "") && !isFullWidth(cells, rows[at + 1])) ||
    (extentOf(cells) < extent && filledIn(rows[at + 1] ?? []) === 0);
  const startsTable = (cells: Cells, at: number): boolean =>
    filledIn(cells) >= Math.min(extent - margin, Math.max(2, (extent - margin) * 0.6)) &&
    !isNote(cells, at) &&
    !isAboveWiderHeader(cells, rows[at + 1]);
  const found = rows.findIndex(startsTable);
  return found === -1 ? first : found;
}

/**
 * Lines such as `Account,12345678` can be as wide as the table. They are recognized by a later row of names, above
 * columns whose types those lines do not fit.
 */
function headerBelowDetails(rows: readonly Cells[], start: number): number | undefined {
  const [opening = []] = rows.slice(start);
  for (let at = start + 1; at < Math.min(start + MAX_DETAIL_ROWS, rows.length - 1); at++) {
    const cells = rows[at] ?? [];
    const details = rows.slice(start, at).filter(filledIn);
    const body = rows.slice(at + 1).filter(filledIn);
    const isNames = filledIn(cells) > 1 && cells.every((cell) => cell === "" || isLabel(cell));
    if (!isNames || body.length === 0 || cells.every((cell, column) => cell === opening[column])) continue;
    const values = valueColumns(body);
    const width = commonest(body.map(extentOf)).value;
    const isAboveData = values.length === 0 || values.some((column) => isValue(body[0]?.[column] ?? ""));
    if (!isAboveData || extentOf(cells) < width || !values.every((column) => cells[column])) continue;

    const isApart = filledIn(rows[at - 1] ?? []) === 0;
    const isWider = details.every((detail) => filledIn(detail) < filledIn(cells));
    const couldBeHeader = !opening.some(isValue) && !opening.some((cell) => cell.endsWith(":"));
    const misfits = details.slice(Number(couldBeHeader)).some((row) => values.some((one) => isLabel(row[one] ?? "")));
    const arePairs = details.every((detail) => filledIn(detail) <= 2);
    if (isApart && (isWider || (arePairs && (misfits || !couldBeHeader)))) return at;
    if (arePairs && misfits && values.length > 1) return at;
  }
  return undefined;
}

function isGapAfter(rows: readonly Cells[], at: number): boolean {
  const blanks = rows.slice(0, rows.findLastIndex(filledIn)).filter((cells) => filledIn(cells) === 0);
  return blanks.length === at + 1 && filledIn(rows[at + 1] ?? ["end"]) === 0 && /\s/.test(rows[at]?.join("") ?? "");
}

function isFullWidth(cells: Cells, next: Cells = []): boolean {
  return filledIn(cells) > 2 && extentOf(cells) >= extentOf(next);
}

/** A short row above a row of labels is a title, even if a comma splits it. */
function isAboveWiderHeader(cells: Cells, next: Cells = []): boolean {
  return (
    filledIn(cells) <= 2 && extentOf(next) > extentOf(cells) && filledIn(next) > filledIn(cells) && !next.some(isValue)
  );
}

/** A header has no numbers above numbers, unless they are years or dates that name the columns. */
function looksLikeData(cells: Cells, below: Cells): boolean {
  const valuesAt = below.flatMap((cell, at) => (isValue(cell) ? [cells[at] ?? ""] : []));
  if (valuesAt.length === 0 || !valuesAt.every(isValue)) return false;
  const namesPeriod = (cell: string, at: number): boolean =>
    !isValue(cell) || (LOOKS_LIKE_PERIOD.test(cell) && !LOOKS_LIKE_PERIOD.test(below[at] ?? ""));
  return !cells.every(namesPeriod);
}
