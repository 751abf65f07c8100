import { readFile } from "node:fs/promises";
import { posix } from "node:path";
import { WeirError } from "@weir/core";
import { unzipSync } from "fflate";
import { Parser } from "htmlparser2";
import { decodeText } from "../saved-text/index.ts";
import { filledIn } from "./find-header.ts";
import type { GridRow } from "./grid-records.ts";

const MAX_PART_BYTES = 500 * 2 ** 20;
const MAX_NOTES_XML = 20_000;
const MAX_NOTES_ROWS = 4;
const DAY_MS = 86_400_000;
/** The formats that a workbook need not spell out (ECMA-376 part 1, 18.8.30), as far as they matter here. */
const BUILT_IN_FORMATS: readonly (readonly [number, number, string])[] = [
  [14, 17, "yyyy"],
  [18, 21, "h:mm"],
  [22, 22, "yyyy"],
  [27, 36, "yyyy"],
  [45, 47, "mm:ss"],
  [50, 58, "yyyy"],
];

type Attributes = Readonly<Record<string, string | undefined>>;
/** Gets each element as it closes, with its own text and the names of the elements around it. */
type Visit = (name: string, attributes: Attributes, text: string, around: readonly string[]) => void;

export interface Workbook {
  /** The visible sheets that hold a table. */
  readonly sheets: readonly string[];
  /** Those beside them that hold only a few lines of text, such as a cover. */
  readonly notes: readonly string[];
  rows(sheet: string): GridRow[];
}

/** Reads an xlsx workbook. Numbers come as plain digits, dates as ISO text, and formulas as their last result. */
export async function readWorkbook(path: string): Promise<Workbook> {
  const part = unzip(await readFile(path), path);
  const targets = new Map<string | undefined, string>();
  walk(part("xl/_rels/workbook.xml.rels"), (_name, { Id, Target = "" }) => {
    targets.set(Id, Target.startsWith("/") ? Target.slice(1) : posix.join("xl", Target));
  });
  const sheets = new Map<string, string>();
  let epochMs = Date.UTC(1899, 11, 30);
  walk(part("xl/workbook.xml"), (name, attributes) => {
    if (name === "workbookPr" && /1|true/.test(attributes.date1904 ?? "")) epochMs = Date.UTC(1904, 0, 1);
    if (name !== "sheet" || /hidden/i.test(attributes.state ?? "")) return;
    const xml = part(targets.get(Object.entries(attributes).find(([key]) => key.endsWith(":id"))?.[1]) ?? "");
    if (/<(?:\w+:)?(?:v|is)[ >]/.test(xml)) sheets.set(attributes.name ?? "", xml);
  });
  const rows = (sheet: string): GridRow[] => {
    const context = { strings: sharedStrings(part("xl/sharedStrings.xml")), formats: formats(part("xl/styles.xml")) };
    return sheetRows(sheets.get(sheet) ?? "", { ...context, epochMs });
  };
  const isNotes = ([sheet, xml]: [string, string]): boolean => {
    const filled =
      xml.length < MAX_NOTES_XML
        ? rows(sheet)
            .map(({ cells }) => filledIn(cells))
            .filter(Boolean)
        : undefined;
    return filled !== undefined && filled.length <= MAX_NOTES_ROWS && filled.every((count) => count === 1);
  };
  const found = [...sheets].filter(isNotes).map(([sheet]) => sheet);
  const notes = found.length < sheets.size ? found : [];
  return { sheets: [...sheets.keys()].filter((sheet) => !notes.includes(sheet)), notes, rows };
}

function unzip(bytes: Uint8Array, path: string): (name: string) => string {
  const extract = (wanted: string): Uint8Array | undefined =>
    unzipSync(bytes, {
      filter({ name, originalSize }) {
        if (name !== wanted || originalSize <= MAX_PART_BYTES) return name === wanted;
        throw new WeirError("too_large", `${path} has a sheet that is too large to read. Save it as CSV.`);
      },
    })[wanted];
  try {
    if (extract("xl/workbook.xml")) return (name) => decodeText(extract(name) ?? new Uint8Array());
  } catch {
    // It is no zip archive, which the message below covers.
  }
  const mend = "It may be damaged, protected by a password, or in the old .xls format: save it again as .xlsx or CSV.";
  throw new WeirError("bad_file", `${path} is not an xlsx workbook. ${mend}`);
}

function walk(xml: string, visit: Visit): void {
  const names: string[] = [];
  const attributes: Attributes[] = [];
  let text = "";
  const handler = {
    onopentag(name: string, own: Attributes): void {
      names.push(name.slice(name.indexOf(":") + 1));
      attributes.push(own);
      text = "";
    },
    ontext(more: string): void {
      text += more;
    },
    onclosetag: (): void => visit(names.pop() ?? "", attributes.pop() ?? {}, text, names),
  };
  new Parser(handler, { xmlMode: true }).end(xml);
}

const unescapeText = (text: string): string =>
  text.replace(/_x([\dA-F]{4})_/g, (_all, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));

function sharedStrings(xml: string): string[] {
  const strings: string[] = [];
  let runs = "";
  walk(xml, (name, _attributes, text, around) => {
    if (name === "t" && around.at(-1) !== "rPh") runs += text;
    if (name !== "si") return;
    strings.push(unescapeText(runs));
    runs = "";
  });
  return strings;
}

/** The number format of each cell style. */
function formats(xml: string): string[] {
  const custom = new Map<string | undefined, string | undefined>();
  const byStyle: string[] = [];
  walk(xml, (name, { numFmtId, formatCode }, _text, around) => {
    if (name === "numFmt") custom.set(numFmtId, formatCode);
    if (name !== "xf" || around.at(-1) !== "cellXfs") return;
    const builtIn = BUILT_IN_FORMATS.find(([from, to]) => Number(numFmtId) >= from && Number(numFmtId) <= to);
    byStyle.push((custom.get(numFmtId) ?? builtIn?.[2] ?? "").replace(/"[^"]*"|\\.|\[[^\]]*\]|General/gi, ""));
  });
  return byStyle;
}

interface SheetContext {
  readonly strings: readonly string[];
  readonly formats: readonly string[];
  readonly epochMs: number;
}

function sheetRows(xml: string, context: SheetContext): GridRow[] {
  const rows: GridRow[] = [];
  let cells: string[] = [];
  let column = -1;
  let value = "";
  walk(xml, (name, attributes, text, around) => {
    if (name === "v" || (name === "t" && around.at(-1) !== "rPh")) value += text;
    if (name === "c") {
      const letters = /^[A-Z]+/.exec(attributes.r ?? "")?.[0];
      column = letters ? [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1 : column + 1;
      if (value !== "") cells[column] = cellText(value, attributes, context);
      value = "";
    }
    if (name !== "row") return;
    const next = (rows.at(-1)?.line ?? 0) + 1;
    const line = Number(attributes.r ?? next);
    if (line > next) rows.push({ line: next, cells: [] });
    rows.push({ line, cells: Array.from(cells, (cell = "") => cell) });
    [cells, column] = [[], -1];
  });
  return rows;
}

function cellText(value: string, { t: type = "n", s: style }: Attributes, context: SheetContext): string {
  if (type === "s") return context.strings[Number(value)] ?? "";
  if (type === "b") return String(value === "1");
  if (type !== "n") return unescapeText(value);
  const format = context.formats[Number(style ?? 0)] ?? "";
  const number = Number(value);
  if (/[ymdhs]/i.test(format) && Math.abs(number) < 3e6) {
    const iso = new Date(context.epochMs + Math.round(number * (DAY_MS / 1000)) * 1000).toISOString();
    if (!/[yd]/i.test(format) && number < 1) return iso.slice(11, 19);
    return iso.slice(0, Number.isInteger(number) ? 10 : 19);
  }
  // A code shown with leading zeros is stored without them.
  if (/^00+$/.test(format) && Number.isInteger(number)) return String(number).padStart(format.length, "0");
  // A spreadsheet shows 15 digits; those beyond are noise from binary fractions.
  return String(Number.isInteger(number) ? number : Number(number.toPrecision(15)));
}
