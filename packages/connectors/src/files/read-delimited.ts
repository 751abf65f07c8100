import { pipeline } from "node:stream";
import { messageOf, WeirError } from "@weir/core";
import type { FileOptions } from "@weir/messages";
import { type Options, parse as parseStream } from "csv-parse";
import { parse } from "csv-parse/sync";
import type { Decoding } from "../saved-text/index.ts";
import type { GridRow } from "./cell-values.ts";
import { commonest } from "./find-header.ts";
import { readChunks, readStart } from "./list-files.ts";

const DELIMITERS = [",", "\t", ";", "|"];
const SNIFFED_ROWS = 100;
/** Fixed-width exports leave some NULs in text. A binary file has many, and a control character near its start. */
const MAX_NUL_SHARE = 0.002;
const MAX_RECORD_BYTES = 64 * 2 ** 20;
/** The first line by which Excel is told the delimiter. */
const DECLARED_DELIMITER = /^"?sep=(.)"?[ \t;,]*(?:\r\n|\n|\r)/i;
/** How a spreadsheet is made to keep a code's leading zeros. */
const FORMULA_TEXT = /^="([^"]*)"$/;

export interface Dialect {
  readonly delimiter: string;
  /** False where quotes are only text, as in many tab-separated files. */
  readonly quoted: boolean;
  /** A quote inside quotes is written `\"`, not `""`. */
  readonly backslashed: boolean;
  /** The delimiter is followed by spaces, even before a quote. */
  readonly padded: boolean;
  readonly firstLine: number;
  /** The first rows, read this way. */
  readonly head: string[][];
  /** The share of those that have the usual number of cells, if that is more than one. */
  readonly regularity: number;
}

function parserOptions(dialect: Omit<Dialect, "head" | "regularity">): Options {
  return {
    delimiter: dialect.delimiter,
    quote: dialect.quoted ? '"' : false,
    escape: dialect.backslashed ? "\\" : '"',
    ltrim: dialect.padded,
    from_line: dialect.firstLine,
    record_delimiter: ["\r\r\n", "\r\n", "\n", "\r"],
    relax_quotes: true,
    relax_column_count: true,
    max_record_size: MAX_RECORD_BYTES,
  };
}

/** The way of splitting a file's start that gives the most regular rows. */
function sniffDialect(start: string, given?: string): Dialect {
  const declared = DECLARED_DELIMITER.exec(start)?.[1];
  const chosen = given?.replace(/^(?:\\t|tab)$/, "\t") ?? declared;
  const backslashed = /[^\\]\\"[^,;\t|\r\n"]/.test(start) && !/[^,;\t|\r\n\\]""[^,;\t|\r\n]/.test(start);
  const candidates = (chosen === undefined ? DELIMITERS : [chosen]).flatMap((delimiter) =>
    (delimiter === "\t" ? [true, false] : [true]).map((quoted): Dialect => {
      const padded = delimiter !== "\t" && start.includes(`${delimiter} "`);
      const dialect = { delimiter, quoted, backslashed, padded, firstLine: declared === undefined ? 1 : 2 };
      const head = parse(start, { ...parserOptions(dialect), to: SNIFFED_ROWS, skip_records_with_error: true });
      const widths = head.filter((cells) => cells.some((cell) => cell.trim() !== "")).map((cells) => cells.length);
      const usual = commonest(widths.filter((width) => width > 1));
      // A delimiter that the header lacks is part of the values, as a decimal comma is.
      const headed = head.find((cells) => cells.length === usual.value)?.some((cell) => /^\s*\p{L}/u.test(cell));
      const regularity = (usual.count / Math.max(1, widths.length)) * (headed ? 1 : 0.9);
      return { ...dialect, head, regularity };
    }),
  );
  const width = ({ head }: Dialect): number => commonest(head.map((cells) => cells.length)).value;
  const lines = start.split(/\n/, SNIFFED_ROWS + 1).filter((line) => line.includes("\t")).length;
  // A stray quote swallows the lines after it. Quotes are text if, read so, every line is a whole row.
  const score = (dialect: Dialect): number =>
    dialect.regularity + (!dialect.quoted && dialect.regularity === 1 && quotesJoinLines(candidates, lines) ? 1 : 0);
  return candidates.sort((a, b) => score(b) - score(a) || width(b) - width(a))[0] as Dialect;
}

function quotesJoinLines(candidates: readonly Dialect[], lines: number): boolean {
  const quoted = candidates.find(({ delimiter, quoted }) => delimiter === "\t" && quoted)?.head ?? [];
  return quoted.length < Math.min(lines, SNIFFED_ROWS) || quoted.flat().some((cell) => /\t.*\n|\n.*\t/s.test(cell));
}

/** Whether a `.txt` file is a table, and not prose. */
export async function holdsTable(path: string): Promise<boolean> {
  const { regularity, head, delimiter } = sniffDialect(await readStart(path).catch(() => ""));
  const isProse = delimiter === "," && head.every((cells) => cells.slice(1).every((cell) => cell.startsWith(" ")));
  return regularity >= 0.8 && head.length > 1 && !isProse;
}

export async function sniffFile(path: string, options: FileOptions): Promise<Dialect> {
  const start = await readStart(path, options.encoding);
  if ((start.match(/\0/g)?.length ?? 0) > start.length * MAX_NUL_SHARE && /^\P{Cc}{0,16}[^\P{Cc}\t\r\n]/u.test(start)) {
    const mend =
      "Weir reads CSV, TSV, JSON, JSON Lines, Parquet and xlsx; save it as one of them, with that extension.";
    throw new WeirError("bad_file", `${path} is not a text file. ${mend}`);
  }
  return sniffDialect(start, options.delimiter);
}

/** The rows of a delimited file, each with the line on which it starts. */
export async function* readDelimited(path: string, dialect: Dialect, decoding: Decoding): AsyncGenerator<GridRow> {
  // The pipeline hands its error to the parser, whose reader then throws it.
  const parser = pipeline(readChunks(path, decoding), parseStream(parserOptions(dialect)), () => {});
  let line = dialect.firstLine;
  try {
    for await (const cells of parser as AsyncIterable<string[]>) {
      yield { line: line++, cells: cells.map(cleanCell) };
      for (const cell of cells) if (cell.includes("\n")) line += cell.split("\n").length - 1;
    }
  } catch (cause) {
    const { code } = cause as { code?: string };
    if (!code?.startsWith("CSV_")) throw cause;
    const why = code === "CSV_QUOTE_NOT_CLOSED" ? `a quote from line ${line} on is never closed` : messageOf(cause);
    throw new WeirError("bad_file", `${path} cannot be read: ${why}.`);
  }
}

/** The rows at a file's end. Reading from the middle of a quoted value gives odd rows, and no error. */
export async function readLastRows(path: string, dialect: Dialect): Promise<string[][]> {
  let pieces = ["", ""];
  for await (const piece of readChunks(path, { file: path })) pieces = piece ? [pieces[1] ?? "", piece] : pieces;
  const text = pieces.join("").replace(/^.*[\r\n]+/, "");
  return parse(text, { ...parserOptions(dialect), skip_records_with_error: true }).slice(-SNIFFED_ROWS);
}

function cleanCell(cell: string): string {
  if (cell === "\x1A") return ""; // How DOS ended a file.
  if (cell.includes("\0")) return cell.replaceAll("\0", "");
  return cell.startsWith('="') ? cell.replace(FORMULA_TEXT, "$1") : cell;
}
