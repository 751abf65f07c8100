import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import type { Model } from "@ironcalc/wasm";
import { WeirError } from "@weir/core";
import { type Cell, type CellValue, dateToSerial, type Sheet, type Workbook } from "hucre";
import { cellRef } from "hucre/xlsx";

const MAX_CELLS = 1_000_000;
/** The engine gives values only as it would show them. This format shows all the digits that a spreadsheet keeps. */
const ALL_DIGITS = "0.00000000000000E+00";
/** As the spreadsheet function TYPE numbers them. */
const TYPES = { number: 1, text: 2, boolean: 4 };

interface Formula {
  readonly row: number;
  readonly column: number;
  readonly cell: Cell;
}

function formulasOf({ cells }: Sheet): Formula[] {
  return [...(cells ?? [])].flatMap(([key, cell]) => {
    if (cell.formula === undefined) return [];
    const [row = 0, column = 0] = key.split(",").map(Number);
    return { row, column, cell };
  });
}

/** Programs that write workbooks compute nothing: openpyxl saves no result, and XlsxWriter saves 0 for each. */
function withoutResult(sheet: Sheet): Formula[] {
  const formulas = formulasOf(sheet);
  const allZero = formulas.every(({ cell }) => cell.value === 0);
  return allZero ? formulas : formulas.filter(({ cell }) => cell.value === null);
}

export const lacksResults = (sheet: Sheet): boolean => withoutResult(sheet).length > 0;

/** Puts the missing results into one of the workbook's sheets. Gives the cells whose formulas ended in an error. */
export async function computeFormulas(workbook: Workbook, sheet: Sheet): Promise<string[]> {
  const model = await evaluate(workbook);
  try {
    const index = workbook.sheets.findIndex(({ name }) => name === sheet.name);
    return withoutResult(sheet).flatMap(({ row, column }) => {
      const value = resultAt(model, index, row + 1, column + 1);
      (sheet.rows[row] as CellValue[])[column] = value;
      return value === null ? cellRef(row, column) : [];
    });
  } finally {
    model.free();
  }
}

async function evaluate({ sheets, namedRanges = [], dateSystem }: Workbook): Promise<Model> {
  if (sheets.reduce((cells, { rows }) => cells + rows.length * (rows[0]?.length ?? 0), 0) > MAX_CELLS) {
    const mend = "Open it in a spreadsheet program and save it.";
    throw new WeirError("too_large", `The workbook has formulas with no result, and over ${MAX_CELLS} cells. ${mend}`);
  }
  const engine = await import("@ironcalc/wasm");
  engine.initSync({ module: await readFile(createRequire(import.meta.url).resolve("@ironcalc/wasm/wasm_bg.wasm")) });
  const model = new engine.Model("workbook", "en", "UTC", "en");
  model.pauseEvaluation();
  // Two passes, since a sheet may have the name that the engine gives to another.
  for (const index of sheets.keys()) {
    if (index > 0) model.newSheet();
    model.renameSheet(index, `unnamed ${index}`);
  }
  for (const [index, { name }] of sheets.entries()) model.renameSheet(index, name);
  for (const { name, range, scope } of namedRanges.filter(({ range }) => /^[^,(]+![$A-Z\d:]+$/.test(range))) {
    const sheet = sheets.findIndex((one) => one.name === scope);
    if (!name.startsWith("_xlnm.")) model.newDefinedName(name, sheet === -1 ? undefined : sheet, range);
  }
  for (const [index, sheet] of sheets.entries()) {
    for (const [row, values] of sheet.rows.entries()) {
      for (const [column, value] of values.entries()) {
        if (value !== null) model.setUserInput(index, row + 1, column + 1, inputOf(value, dateSystem === "1904"));
      }
    }
    for (const { row, column, cell } of withoutResult(sheet)) {
      // A formula that is shared from another cell has no text. As an error, it spoils whatever depends on it.
      model.setUserInput(index, row + 1, column + 1, `=${cell.formula || "NA()"}`);
      model.updateRangeStyle(
        { sheet: index, row: row + 1, column: column + 1, width: 1, height: 1 },
        "num_fmt",
        ALL_DIGITS,
      );
    }
  }
  model.evaluate();
  return model;
}

function inputOf(value: NonNullable<CellValue>, is1904: boolean): string {
  if (value instanceof Date) return String(dateToSerial(value, is1904));
  return typeof value === "string" ? `'${value}` : String(value);
}

function resultAt(model: Model, sheet: number, row: number, column: number): CellValue {
  const shown = model.getFormattedCellValue(sheet, row, column);
  const type = model.getCellType(sheet, row, column);
  if (type === TYPES.number) return Number(shown);
  if (type === TYPES.boolean) return shown === "TRUE";
  return type === TYPES.text ? shown : null;
}
