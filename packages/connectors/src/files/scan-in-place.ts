import type { FileOptions } from "@weir/messages";
import { literal } from "../duckdb/engine.ts";
import { amountsOf, type Cells, filledIn, isLabel, valueColumns } from "./cell-values.ts";
import { findHeader } from "./find-header.ts";
import { MAX_FOOTER_ROWS, tidyCell } from "./grid-records.ts";
import { constantsOf, type TableFiles } from "./group-tables.ts";
import { columnNames } from "./header-rows.ts";
import { type Dialect, readLastRows, sniffFile } from "./read-delimited.ts";
import type { RawTable } from "./staged-records.ts";
import { SummaryFinder } from "./summary-rows.ts";
import { statisticsNamedBy } from "./summary-words.ts";

const MAX_LINE_BYTES = 2 * 2 ** 20;
/** A total of the many rows of a large file is more than this many times any of the sampled ones. */
const TOTAL_RATIO = 20;

/**
 * A table that DuckDB scans from its files. Undefined unless they are plain: the same header on each first line,
 * standard quoting, and nothing but data below. With `known`, an earlier reading has found them so.
 */
export async function scanInPlace(
  table: TableFiles,
  options: FileOptions,
  known: boolean,
): Promise<RawTable | undefined> {
  if (options.encoding !== undefined || (options.headerRow ?? 1) !== 1) return undefined;
  const scans: string[] = [];
  const shapes = new Set<string>();
  let raw: Omit<RawTable, "from"> | undefined;
  for (const file of table.files) {
    const dialect = await sniffFile(file.path, options);
    if (!known && !(await isPlain(file.path, dialect))) return undefined;
    const [header = []] = dialect.head;
    const partitions = constantsOf(table, file);
    const names = columnNames([...header, ...partitions.map(([key]) => key)], header.length + partitions.length);
    const constants = partitions.map(([, value]) => (value === null ? "NULL::VARCHAR" : literal(value)));
    scans.push(scanOf(file.path, dialect, constants));
    shapes.add(JSON.stringify(names).toLowerCase());
    raw ??= { delimiter: dialect.delimiter, columns: names.map((name, at) => ({ name, sql: `c${at}` })) };
  }
  return raw && shapes.size === 1 ? { ...raw, from: `(${scans.join(" UNION ALL ")})` } : undefined;
}

async function isPlain(path: string, dialect: Dialect): Promise<boolean> {
  const { backslashed, padded, firstLine } = dialect;
  const head = dialect.head.map((cells) => cells.map(tidyCell));
  const { at, height, names, hasUnits } = findHeader(head);
  if (at > 0 || height !== 1 || hasUnits || firstLine > 1 || backslashed || padded || names.includes("")) return false;
  if (/[*?[]/.test(path) || head.flat().some((cell) => cell.startsWith('="'))) return false;
  const tail = (await readLastRows(path, dialect)).map((cells) => cells.map(tidyCell)).filter(filledIn);
  return !mayHaveSummaries(head.slice(1).filter(filledIn), tail);
}

/** A file with totals starts or ends with one, or has one among its first rows. A false alarm only costs a copy. */
function mayHaveSummaries(head: readonly Cells[], tail: readonly Cells[]): boolean {
  const finder = new SummaryFinder();
  if (head.some((cells) => finder.judge(cells) !== "data")) return true;
  const usual = [...head.slice(1), ...tail.slice(0, -MAX_FOOTER_ROWS)];
  const values = valueColumns(usual);
  const sizeOf = (cell = ""): number => Math.abs(amountsOf(cell)?.[0].value ?? 0);
  const standsOut = (cell: string, at: number): boolean => {
    const others = usual.map((cells) => cells[at] ?? "");
    if (cell === "") return !others.includes("");
    if (isLabel(cell)) return values.includes(at) || (statisticsNamedBy(cell).length > 0 && !others.includes(cell));
    return values.includes(at) && others.every((other) => sizeOf(cell) > TOTAL_RATIO * sizeOf(other));
  };
  return [...head.slice(0, 1), ...tail.slice(-MAX_FOOTER_ROWS)].some((cells) => cells.some(standsOut));
}

/** SQL for a file's rows as text, without empty ones and repeats of the header. */
function scanOf(path: string, { head: [header = []], delimiter, quoted }: Dialect, constants: string[]): string {
  const cells = header.map((_, at) => trimmed(`r${at}`));
  const mark = quoted ? `'"'` : "''";
  const differs = header.map((name, at) => `r${at} IS DISTINCT FROM ${literal(name)}`).join(" OR ");
  return `SELECT ${[...cells, ...constants].map((sql, at) => `${sql} AS c${at}`)} FROM read_csv(${literal(path)},
    columns = {${header.map((_, at) => `r${at}: 'VARCHAR'`)}}, header = true, auto_detect = false, strict_mode = true,
    delim = ${literal(delimiter)}, quote = ${mark}, escape = ${mark}, hive_partitioning = false,
    max_line_size = ${MAX_LINE_BYTES}, buffer_size = ${4 * MAX_LINE_BYTES})
    WHERE coalesce(${cells}) IS NOT NULL AND (${header.length > 1 ? differs : "true"})`;
}

/** SQL for a cell without its padding, or null if it is empty. Few cells are padded, and a regex on each is slow. */
function trimmed(cell: string): string {
  const pads = [" ", "\t", "\u00A0"];
  const isPadded = pads.flatMap((pad) => [`prefix(${cell}, '${pad}')`, `suffix(${cell}, '${pad}')`]).join(" OR ");
  return `CASE WHEN ${isPadded} THEN nullif(trim(${cell}, '${pads.join("")}'), '') ELSE ${cell} END`;
}
