import { type CellValue, dateToSerial, isDateFormat, type Sheet, serialToDate } from "hucre";
import { cellRef } from "hucre/xlsx";
import type { GridRow } from "./cell-values.ts";
import { CURRENCY_SIGNS } from "./value-formats.ts";

const CURRENCY = new RegExp(CURRENCY_SIGNS);
const DAY_SECONDS = 86_400;
/** A time of day with more days than this is a timestamp whose date is not shown. */
const MAX_DURATION_DAYS = 3650;

interface SheetContext {
  readonly is1904: boolean;
  note(text: string): void;
}

/** A sheet's cells as text: numbers as plain digits, dates as ISO text, and durations as hours. */
export function sheetRows(sheet: Sheet, context: SheetContext): GridRow[] {
  const formatAt = (row: number, column: number): string => sheet.cells?.get(`${row},${column}`)?.style?.numFmt ?? "";
  const currencies: Set<string>[] = [];
  for (const [row, values] of sheet.rows.entries()) {
    for (const [column, value] of values.entries()) {
      const sign = typeof value === "number" && currencyOf(formatAt(row, column));
      if (sign) currencies[column] = (currencies[column] ?? new Set()).add(sign);
    }
  }
  const notes = new Map<string, string>();
  const grid = sheet.rows.map((values, row) =>
    values.map((value, column) => {
      const format = formatAt(row, column);
      const note = (text: string): void => void (notes.has(text) || notes.set(text, cellRef(row, column)));
      const text = cellText(value, format, { ...context, note });
      const isMixed = typeof value === "number" && (currencies[column]?.size ?? 0) > 1;
      return isMixed ? `${text} ${currencyOf(format) ?? ""}`.trim() : text;
    }),
  );
  for (const [text, cell] of notes) context.note(`cells such as ${cell} ${text}.`);
  fillMergedCells(grid, sheet);
  return grid.map((cells, at) => ({ line: at + 1, cells }));
}

/** The sign in a format such as `"$"#,##0` or `0.00 [$€-407]`. */
function currencyOf(format: string): string | undefined {
  return CURRENCY.exec(format.replace(/\[\$([^\]-]*)[^\]]*\]/g, "$1").replace(/_./g, ""))?.[0];
}

function cellText(value: CellValue, format: string, context: SheetContext): string {
  if (value instanceof Date) return timeText(dateToSerial(value, context.is1904), format, context);
  if (typeof value !== "number") return String(value ?? "");
  if (isDateFormat(format)) return timeText(value, format, context);
  // A code shown with leading zeros is stored without them.
  if (/^00+$/.test(format) && Number.isInteger(value)) return String(value).padStart(format.length, "0");
  if (Math.abs(value) > Number.MAX_SAFE_INTEGER)
    context.note("hold numbers too long for a spreadsheet, whose last digits are lost. Save ids as text");
  return numberText(value);
}

/** A spreadsheet shows 15 digits; those beyond are noise from binary fractions. */
const numberText = (value: number): string => String(Number.isInteger(value) ? value : Number(value.toPrecision(15)));

function timeText(days: number, format: string, { is1904, note }: SheetContext): string {
  const seconds = Math.round(days * DAY_SECONDS);
  if (/\[(?:h+|m+|s+)\]/i.test(format)) {
    note("hold durations, which are read as hours");
    return numberText(seconds / 3600);
  }
  const showsDate = format === "" || /[yd]|mmm/i.test(format.replace(/"[^"]*"|\\.|\[[^\]]*\]/g, ""));
  if (!showsDate && days >= 0 && days < MAX_DURATION_DAYS) {
    const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
    return parts.map((part) => String(part).padStart(2, "0")).join(":");
  }
  const date = serialToDate(seconds / DAY_SECONDS, is1904);
  if (!(date.getUTCFullYear() <= 9999)) return numberText(days);
  return date.toISOString().slice(0, seconds % DAY_SECONDS === 0 ? 10 : 19);
}

/**
 * A cell that is merged down over several rows belongs to each of them. An amount stays in the first alone, or a sum
 * would count it again; a number in the first column, or a year, is a key and no amount.
 */
function fillMergedCells(grid: readonly string[][], { merges = [], rows }: Sheet): void {
  for (const { startRow, endRow, startCol } of merges) {
    const text = grid[startRow]?.[startCol] ?? "";
    const isFirst = grid[startRow]?.findIndex(Boolean) === startCol;
    const isAmount = typeof rows[startRow]?.[startCol] === "number" && !isFirst && !/^(?:19|20)\d\d$/.test(text);
    if (isAmount) continue;
    for (const cells of grid.slice(startRow + 1, endRow + 1)) if (cells.some(Boolean)) cells[startCol] = text;
  }
}
