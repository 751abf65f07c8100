import { readFile } from "node:fs/promises";
import { messageOf, WeirError } from "@weir/core";
import type { ReadOptions, Sheet, Workbook } from "hucre";
import { readXlsx } from "hucre/xlsx";
import { filledIn, type GridRow } from "./cell-values.ts";
import { computeFormulas, lacksResults } from "./compute-formulas.ts";
import { sheetRows } from "./sheet-rows.ts";

const SAMPLED_ROWS = 1000;
const MAX_COVER_ROWS = 4;

export interface SheetNames {
  /** The visible sheets that hold a table. */
  readonly tables: readonly string[];
  /** Those beside them that hold only a few lines of text. */
  readonly covers: readonly string[];
}

export async function listSheets(path: string): Promise<SheetNames> {
  const { sheets } = await open(path, { maxRows: SAMPLED_ROWS, sheets: (info) => !info.hidden && !info.veryHidden });
  const widthsOf = ({ rows }: Sheet): number[] =>
    rows.map((row) => filledIn(row.map((value) => String(value ?? "")))).filter(Boolean);
  const filled = sheets.filter((sheet) => widthsOf(sheet).length > 0);
  const isCover = (sheet: Sheet): boolean =>
    widthsOf(sheet).length <= MAX_COVER_ROWS && widthsOf(sheet).every((width) => width === 1);
  const covers = filled.every(isCover) ? [] : filled.filter(isCover);
  return {
    tables: filled.filter((sheet) => !covers.includes(sheet)).map(({ name }) => name),
    covers: covers.map(({ name }) => name),
  };
}

/** A sheet's rows as text. `note` is told whatever the reader should know about them. */
export async function readSheet(path: string, name: string, note: (text: string) => void): Promise<GridRow[]> {
  const workbook = await open(path, { sheets: [name], readStyles: true });
  const [sheet] = workbook.sheets;
  if (sheet === undefined) return [];
  const is1904 = workbook.dateSystem === "1904";
  if (lacksResults(sheet)) {
    const failed = await computeFormulas(await open(path, {}), sheet);
    const mend = "Open the file in a spreadsheet program and save it.";
    note("its formulas were saved with no result, so Weir computed them.");
    if (failed.length > 0)
      note(`${failed.length} formulas, such as ${failed[0]}, gave no value and are empty. ${mend}`);
  }
  return sheetRows(sheet, { is1904, note });
}

async function open(path: string, options: ReadOptions): Promise<Workbook> {
  const bytes = await readFile(path);
  try {
    return await readXlsx(bytes, options);
  } catch (cause) {
    const mend =
      "It may be damaged, protected by a password, or in the old .xls format: save it again as .xlsx or CSV.";
    const message = `${path} is not an xlsx workbook that can be read (${messageOf(cause)}). ${mend}`;
    throw new WeirError("bad_file", message, { cause });
  }
}
