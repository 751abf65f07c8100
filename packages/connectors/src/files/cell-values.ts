import { CURRENCY_SIGNS, MISSING } from "./value-formats.ts";

const PLAIN_NUMBER = /^-?\d+(?:\.\d\d?)?$/;
const DECORATION = new RegExp(`${CURRENCY_SIGNS}|[\\s'’%]`, "gi");
const NUMBER = /^([-−(]?)\+?([\d.,]*\d)([-)]?)$/;
const DURATION = /^(\d+):(\d\d)(?::(\d\d))?$/;
const DATE = /^\d{1,4}[-/. ]+(?:\d\d?|\p{L}{3,9}\.?,?)[-/. ]+\d{2,4}\b|^\p{L}{3,9}\.? \d\d?\w*,? \d{4}\b|^\d{4}-\d\d$/u;

export type Cells = readonly string[];

/** A line of a delimited file, or a row of a sheet. */
export interface GridRow {
  readonly line: number;
  readonly cells: Cells;
}

/** The number of columns up to a row's last filled cell. */
export const extentOf = (cells: Cells): number => cells.findLastIndex((cell) => cell !== "") + 1;
export const filledIn = (cells: Cells): number => cells.reduce((count, cell) => count + Number(cell !== ""), 0);

/** A number as a cell shows it. */
export interface Amount {
  readonly value: number;
  /** The place value of its last digit: 0.01 for `12.50`. */
  readonly step: number;
}

/**
 * A cell's number with a decimal point, and with a decimal comma, since rows are judged before the file shows which it
 * uses. A duration counts in its first unit. Undefined for anything else.
 */
export function amountsOf(cell: string): readonly [Amount, Amount] | undefined {
  if (PLAIN_NUMBER.test(cell)) {
    const amount = amountOf(cell);
    return [amount, amount];
  }
  if (!/\d/.test(cell) || cell.length > 40) return undefined;
  const [, whole, sixtieths, rest = 0] = DURATION.exec(cell) ?? [];
  if (whole !== undefined) {
    const amount = { value: Number(whole) + Number(sixtieths) / 60 + Number(rest) / 3600, step: 1 / 3600 };
    return [amount, amount];
  }
  const [, before, digits, after] = NUMBER.exec(cell.replace(DECORATION, "")) ?? [];
  if (digits === undefined || DATE.test(cell)) return undefined;
  const sign = before || after ? "-" : "";
  return [amountOf(sign + digits.replaceAll(",", "")), amountOf(sign + digits.replaceAll(".", "").replace(",", "."))];
}

function amountOf(numeral: string): Amount {
  const point = numeral.indexOf(".");
  return { value: Number(numeral), step: point === -1 ? 1 : 10 ** (point + 1 - numeral.length) };
}

export const isDate = (cell: string): boolean => DATE.test(cell);

/** Whether a cell holds a number, a date or a time. */
export const isValue = (cell: string): boolean => isDate(cell) || amountsOf(cell) !== undefined;

/** Whether a cell holds words, and not a value or the mark of a missing one. */
export const isLabel = (cell: string): boolean => !MISSING.includes(cell.toLowerCase()) && !isValue(cell);

/** The columns that hold values in nearly all of these rows that fill them. */
export function valueColumns(rows: readonly Cells[]): number[] {
  const columns = Array.from({ length: Math.max(0, ...rows.map(extentOf)) }, (_, at) => at);
  return columns.filter((at) => {
    const count = (test: (cell: string) => boolean): number => rows.filter((cells) => test(cells[at] ?? "")).length;
    return count(isValue) > 3 * count(isLabel);
  });
}
