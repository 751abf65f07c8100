const LOOKS_LIKE_VALUE = /^[-+]?[$€£]?\d[\d.,:/ -]*$/;
const LOOKS_LIKE_PERIOD = /^(?:(?:19|20)\d\d|\d+[-/.]\d+[-/.]\d+|\d{4}-\d\d)$/;

export type Cells = readonly string[];

/** How many columns a row reaches. */
export const extentOf = (cells: Cells): number => cells.findLastIndex((cell) => cell !== "") + 1;
export const filledIn = (cells: Cells): number => cells.filter((cell) => cell !== "").length;

/** The commonest of these numbers, and the greater where two tie. */
export function commonest(numbers: readonly number[]): { value: number; count: number } {
  const counts = new Map<number, number>();
  for (const number of numbers) counts.set(number, (counts.get(number) ?? 0) + 1);
  const [value = 0, count = 0] = [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0] ?? [];
  return { value, count };
}

/** Where the table starts among a sheet's first rows, below any title and notes, and whether that row is a header. */
export function findHeader(rows: readonly Cells[]): { at: number; isHeader: boolean } {
  const margin = Math.min(...rows.filter(filledIn).map((cells) => cells.findIndex((cell) => cell !== "")));
  const wide = rows.filter((cells) => filledIn(cells) > 1);
  const first = Math.max(0, rows.findIndex(filledIn));
  // In a table of one column, a title shows only by the gap below it.
  if (wide.length === 0) return { at: first < 5 && isGapAfter(rows, first) ? first + 2 : first, isHeader: true };

  const extent = commonest(wide.map(extentOf)).value;
  const isNote = (cells: Cells, at: number): boolean =>
    (/^(?:#\s|\/\/)|:$/.test(cells[margin] ?? "") && !isFullWidth(cells, rows[at + 1])) ||
    (extentOf(cells) < extent && filledIn(rows[at + 1] ?? []) === 0);
  const startsTable = (cells: Cells, at: number): boolean =>
    filledIn(cells) >= Math.min(extent - margin, Math.max(2, (extent - margin) * 0.6)) &&
    !isNote(cells, at) &&
    !isAboveWiderHeader(cells, rows[at + 1]);
  const found = rows.findIndex(startsTable);
  const at = found === -1 ? first : found;
  return { at, isHeader: !looksLikeData(rows[at] ?? [], rows.slice(at + 1).find(filledIn) ?? []) };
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
  const isLabel = (cell: string): boolean => !LOOKS_LIKE_VALUE.test(cell);
  return filledIn(cells) <= 2 && filledIn(next) > filledIn(cells) && next.every(isLabel);
}

/** A header has no numbers above numbers, unless they are years or dates that name the columns. */
function looksLikeData(cells: Cells, below: Cells): boolean {
  const valuesAt = below.flatMap((cell, at) => (LOOKS_LIKE_VALUE.test(cell) ? [cells[at] ?? ""] : []));
  if (valuesAt.length === 0 || !valuesAt.every((cell) => LOOKS_LIKE_VALUE.test(cell))) return false;
  const namesPeriod = (cell: string, at: number): boolean =>
    !LOOKS_LIKE_VALUE.test(cell) || (LOOKS_LIKE_PERIOD.test(cell) && !LOOKS_LIKE_PERIOD.test(below[at] ?? ""));
  return !cells.every(namesPeriod);
}

/** A row such as `, kg, (EUR)`: short words with no digit, above columns of numbers, and nothing above the others. */
export function isUnitsRow(cells: Cells, below: readonly Cells[]): boolean {
  const rows = below.filter(filledIn);
  const isNumeric = (at: number): boolean => rows.every((row) => !row[at] || LOOKS_LIKE_VALUE.test(row[at]));
  const isUnit = (cell: string, at: number): boolean =>
    /^[[(].*[\])]$/.test(cell) || (/^\D{1,12}$/.test(cell) && isNumeric(at));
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
    let name = base;
    for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${base}_${copy}`;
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
