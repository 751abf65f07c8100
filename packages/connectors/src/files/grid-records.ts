import { WeirError } from "@weir/core";
import type { FileOptions } from "@weir/messages";
import { type Cells, extentOf, filledIn, type GridRow } from "./cell-values.ts";
import { findHeader, type Header } from "./find-header.ts";
import { columnNames, tidyName } from "./header-rows.ts";
import type { RecordSink } from "./staged-records.ts";
import { SummaryFinder } from "./summary-rows.ts";
import { statisticsNamedBy } from "./summary-words.ts";

const HEAD_ROWS = 200;
export const MAX_FOOTER_ROWS = 10;
const FULL_WIDTH_NUMBER = /^[-－]?[０-９][０-９．，.,]*$/;
const PADDING = /^[ \t\u00A0]+|[ \t\u00A0]+$/g;
const NOTE = /\p{L}.*[\s:]|^#|^```$/u;

/** The note for a line that was left out or changed, by reason. */
const LINE_NOTES = {
  summary: "was taken for a total, subtotal or average of other rows, and left out",
  doubtful: "looks like a total, but its values do not prove it, so it was kept. If it is one, delete it from the file",
  note: "was taken for a note below the table, and left out",
  repeat: "repeats the header, and was left out",
  short: "has fewer cells than the header; the missing ones are empty",
};

export interface GridOptions extends FileOptions {
  /** The file or sheet, for messages. */
  readonly place: string;
  /** In a sheet, a cell cannot slip into the wrong column, and trailing empty cells are not stored. */
  readonly isSheet?: boolean;
}

/** Finds the table in a grid of cells, and hands its rows to the sink. Whatever it leaves out, it tells the sink. */
export async function readGrid(
  grid: AsyncIterable<GridRow> | Iterable<GridRow>,
  options: GridOptions,
  sink: RecordSink,
): Promise<void> {
  const head: GridRow[] = [];
  let body: Body | undefined;
  for await (const { line, cells } of grid) {
    const row = { line, cells: cells.map(tidyCell) };
    if (body === undefined && head.push(row) < HEAD_ROWS + (options.headerRow ?? 0)) continue;
    if (body === undefined) body = startBody(head, options, sink);
    else body.add(row);
    if (sink.isFull) await sink.flush();
  }
  (body ?? startBody(head, options, sink)).end();
}

export function tidyCell(cell: string): string {
  const trimmed = cell.replace(PADDING, "");
  return FULL_WIDTH_NUMBER.test(trimmed) ? trimmed.normalize("NFKC") : trimmed;
}

function startBody(head: readonly GridRow[], options: GridOptions, sink: RecordSink): Body {
  const { place, headerRow } = options;
  const grid = head.map(({ cells }) => cells);
  if (!grid.some(filledIn)) throw new WeirError("bad_file", `${place} is empty.`);
  const { at, height, names, hasUnits } = headerRow === undefined ? findHeader(grid) : givenHeader(head, options);
  const lineOf = (index: number): number | undefined => head[index]?.line;
  const guesses = [
    grid.slice(0, at).some(filledIn) && `: what stands above line ${lineOf(at)} was taken for a title`,
    height === 0 && " seems to have no header",
    height === 2 && `: lines ${lineOf(at)} and ${lineOf(at + 1)} were taken for one header`,
    hasUnits && `: line ${lineOf(at + height)} was taken for the columns' units, and left out`,
  ];
  for (const guess of headerRow === undefined ? guesses.filter(Boolean) : [])
    sink.warn(`${place}${guess}. If that is wrong, give the header's line with --header-row (files.headerRow).`);

  const widths = options.isSheet || height === 0 ? grid.slice(at).map(extentOf) : [];
  const headerRows = grid.slice(at, at + height);
  const body = new Body({ names, rows: headerRows, width: Math.max(names.length, ...widths) }, options, sink);
  for (const row of head.slice(at + height + Number(hasUnits))) body.add(row);
  return body;
}

function givenHeader(head: readonly GridRow[], { place, headerRow = 0 }: GridOptions): Header {
  const at = head.findIndex(({ line }) => line >= headerRow);
  if (at === -1)
    throw new WeirError("bad_file", `${place} ends before line ${headerRow}, which is given as its header.`);
  const height = Math.min(headerRow, 1);
  return { at, height, names: height === 0 ? [] : (head[at]?.cells ?? []), hasUnits: false };
}

interface BodyHeader {
  readonly names: Cells;
  /** As the file has them. */
  readonly rows: readonly Cells[];
  readonly width: number;
}

/** The rows below the header. The last few are buffered, since only what follows shows whether they are a footer. */
class Body {
  readonly #header: BodyHeader;
  readonly #options: GridOptions;
  readonly #sink: RecordSink;
  readonly #summaries = new SummaryFinder();
  readonly #notedLines = new Map<keyof typeof LINE_NOTES, { line: number; count: number }>();
  readonly #waiting: (GridRow & { readonly afterGap: boolean })[] = [];
  #names: string[] = [];
  #afterGap = false;
  /** The first row of data, and its number in the sink. */
  #first: { readonly line: number; readonly record: number } | undefined;

  constructor(header: BodyHeader, options: GridOptions, sink: RecordSink) {
    this.#header = header;
    this.#options = options;
    this.#sink = sink;
    this.#widen(header.width);
  }

  add({ line, cells }: GridRow): void {
    const filled = filledIn(cells);
    const repeats = (header: Cells): boolean => header.every((name, at) => name === (cells[at] ?? ""));
    if (filled > 1 && this.#header.rows.some(repeats)) this.#noteLine("repeat", line);
    else if (filled > 0) this.#waiting.push({ line, cells, afterGap: this.#afterGap });
    this.#afterGap = filled === 0;
    if (this.#waiting.length > MAX_FOOTER_ROWS) this.#take(this.#waiting.shift() as GridRow);
  }

  end(): void {
    const last = this.#waiting;
    const lastData = last.findLastIndex(({ cells }) => !this.#mayBeNote(cells));
    let standsApart = false;
    for (const [at, row] of last.entries()) {
      const isCount = /\d/.test(row.cells.join("")) && statisticsNamedBy(row.cells.join(" ")).length > 0;
      standsApart ||= row.afterGap || (at > lastData && isCount) || (!this.#options.isSheet && row.cells.length === 1);
      if (at > lastData && standsApart && this.#first) this.#noteLine("note", row.line);
      else standsApart = !this.#take(row, last.slice(at + 1));
    }
    if (this.#first && this.#summaries.startsWithTotal) {
      this.#sink.withdraw(this.#first.record);
      this.#noteLine("summary", this.#first.line);
    }
    for (const [reason, note] of Object.entries(LINE_NOTES)) {
      const { line, count = 0 } = this.#notedLines.get(reason as keyof typeof LINE_NOTES) ?? {};
      const more = count > 1 ? ` (and ${count - 1} more)` : "";
      if (count > 0) this.#sink.warn(`${this.#options.place}: line ${line}${more} ${note}.`);
    }
  }

  #mayBeNote(cells: Cells): boolean {
    return filledIn(cells) === 1 && filledIn(this.#header.names) > 1 && NOTE.test(cells.join(""));
  }

  /** Says whether the row was data. */
  #take({ line, cells }: GridRow, rest?: readonly GridRow[]): boolean {
    const verdict = this.#summaries.judge(
      cells,
      rest?.map((row) => row.cells),
    );
    if (verdict !== "data") this.#noteLine(verdict, line);
    if (verdict === "summary") return false;
    const { place, isSheet } = this.#options;
    const [extent, width] = [extentOf(cells), this.#names.length];
    if (extent > width && !isSheet) {
      const mend = "Put quotes around a value that holds the delimiter, or name the delimiter with --delimiter.";
      throw new WeirError("bad_file", `${place}: line ${line} has ${extent} cells, and the header ${width}. ${mend}`);
    }
    if (extent > width) this.#widen(extent);
    if (!isSheet && cells.length < extentOf(this.#header.names)) this.#noteLine("short", line);
    this.#first ??= { line, record: this.#sink.count };
    this.#sink.addCells(this.#names, cells);
    return true;
  }

  #noteLine(reason: keyof typeof LINE_NOTES, line: number): void {
    const before = this.#notedLines.get(reason) ?? { line, count: 0 };
    this.#notedLines.set(reason, { line: Math.min(line, before.line), count: before.count + 1 });
  }

  #widen(width: number): void {
    const { names } = this.#header;
    this.#names = columnNames(names, width);
    for (const [at, name] of this.#names.entries()) this.#sink.declare(name, tidyName(names[at] ?? "") !== "");
  }
}
