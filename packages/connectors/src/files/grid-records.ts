import { type FileOptions, WeirError } from "@weir/core";
import { type Cells, columnNames, extentOf, filledIn, findHeader, isUnitsRow, tidyName } from "./find-header.ts";
import type { RecordSink } from "./staged-records.ts";

const HEAD_ROWS = 200;
const MAX_FOOTER_ROWS = 10;
const FULL_WIDTH_NUMBER = /^[-－]?[０-９][０-９．，.,]*$/;
const TOTAL = /^(?:(?:grand |sub)?totals?|sum|summe|gesamt|totaal|totale)\s*:?$/i;
const PADDING = /^[ \t\u00A0]+|[ \t\u00A0]+$/g;

/** A line of a delimited file, or a row of a sheet. */
export interface GridRow {
  readonly line: number;
  readonly cells: Cells;
}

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

function tidyCell(cell: string): string {
  const trimmed = cell.replace(PADDING, "");
  return FULL_WIDTH_NUMBER.test(trimmed) ? trimmed.normalize("NFKC") : trimmed;
}

function startBody(head: readonly GridRow[], options: GridOptions, sink: RecordSink): Body {
  const { place, headerRow } = options;
  const grid = head.map(({ cells }) => cells);
  if (!grid.some(filledIn)) throw new WeirError("bad_file", `${place} is empty.`);
  const { at, isHeader } =
    headerRow === undefined
      ? findHeader(grid)
      : { at: head.findIndex(({ line }) => line >= headerRow), isHeader: headerRow > 0 };
  if (at === -1)
    throw new WeirError("bad_file", `${place} ends before line ${headerRow}, which is given as its header.`);

  const mend = "If that is wrong, give the header's line with --header-row (files.headerRow).";
  if (headerRow === undefined && grid.slice(0, at).some(filledIn)) {
    sink.warn(`${place}: what stands above line ${head[at]?.line} was taken for a title. ${mend}`);
  }
  if (headerRow === undefined && !isHeader) sink.warn(`${place} seems to have no header. ${mend}`);
  const first = grid[at] ?? [];
  const width = Math.max(first.length, ...(options.isSheet || !isHeader ? grid.slice(at).map(extentOf) : []));
  const body = new Body(isHeader ? first : [], width, options, sink);
  const hasUnits = isHeader && headerRow === undefined && isUnitsRow(grid[at + 1] ?? [], grid.slice(at + 2));
  if (hasUnits)
    sink.warn(`${place}: line ${head[at + 1]?.line} was taken for the columns' units, and left out. ${mend}`);
  for (const row of head.slice(at + Number(isHeader) + Number(hasUnits))) body.add(row);
  return body;
}

/** The rows below the header. One that may be a closing note or total waits until a row of data follows it. */
class Body {
  readonly #header: Cells;
  readonly #options: GridOptions;
  readonly #sink: RecordSink;
  #names: string[] = [];
  #held: GridRow[] = [];
  #afterGap = false;
  #hasData = false;
  readonly #short: number[] = [];
  readonly #repeats: number[] = [];

  constructor(header: Cells, width: number, options: GridOptions, sink: RecordSink) {
    this.#header = header;
    this.#options = options;
    this.#sink = sink;
    this.#widen(width);
  }

  add(row: GridRow): void {
    const filled = filledIn(row.cells);
    if (filled === 0) this.#afterGap = true;
    else if (filled > 1 && this.#header.length > 0 && this.#header.every((name, at) => name === row.cells[at])) {
      this.#repeats.push(row.line);
    } else if (this.#hasData && this.#held.length < MAX_FOOTER_ROWS && this.#mayBeFooter(row.cells, filled)) {
      this.#held.push(row);
    } else {
      for (const held of this.#held.splice(0)) this.#emit(held);
      this.#emit(row);
      this.#afterGap = false;
      this.#hasData = true;
    }
  }

  end(): void {
    const say = (lines: readonly number[], what: string): void => {
      const more = lines.length > 1 ? ` (and ${lines.length - 1} more)` : "";
      if (lines.length > 0) this.#sink.warn(`${this.#options.place}: line ${lines[0]}${more} ${what}.`);
    };
    const footer = this.#held.map(({ line }) => line);
    say(footer, "was taken for a note or total below the table, and left out");
    say(this.#repeats, "repeats the header, and was left out");
    say(this.#short, "has fewer cells than the header; the missing ones are empty");
  }

  #mayBeFooter(cells: Cells, filled: number): boolean {
    const first = cells.find((cell) => cell !== "") ?? "";
    const columns = filledIn(this.#header);
    if (TOTAL.test(first)) return columns > 1;
    const standsApart = this.#afterGap || (!this.#options.isSheet && cells.length === 1);
    return filled === 1 && columns > 1 && standsApart && /\p{L}.*[\s:]|^#|^```$/u.test(first);
  }

  #emit({ line, cells }: GridRow): void {
    const { place, isSheet } = this.#options;
    const width = this.#names.length;
    if (extentOf(cells) > width && !isSheet) {
      const mend = "Put quotes around a value that holds the delimiter, or name the delimiter with --delimiter.";
      throw new WeirError(
        "bad_file",
        `${place}: line ${line} has ${extentOf(cells)} cells, and the header ${width}. ${mend}`,
      );
    }
    if (extentOf(cells) > width) this.#widen(extentOf(cells));
    if (!isSheet && cells.length < extentOf(this.#header)) this.#short.push(line);
    this.#sink.addCells(this.#names, cells);
  }

  #widen(width: number): void {
    this.#names = columnNames(this.#header, width);
    for (const [at, name] of this.#names.entries()) this.#sink.declare(name, tidyName(this.#header[at] ?? "") !== "");
  }
}
