import { valueAt } from "@weir/core";
import type { RequestOptions } from "@weir/messages";

const MAX_CELL_WIDTH = 60;
const BAR_WIDTH = 24;
const REDRAW_MS = 80;

/** Text from users and data must not be able to move the cursor or recolour the terminal. */
export function escapeControls(text: string): string {
  return text.replace(
    /[^\P{Cc}\n\t]|[\u202A-\u202E\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function writeLine(text: string): void {
  process.stdout.write(`${escapeControls(text)}\n`);
}

/** Writes a line for the user on stderr, so that stdout holds only the result. */
export function tell(text: string): void {
  process.stderr.write(`${escapeControls(text)}\n`);
}

export const writeJsonLine = (value: unknown): boolean => process.stdout.write(`${JSON.stringify(value)}\n`);

export function oneLine(value: unknown, width: number): string {
  const text =
    value === null || value === undefined ? "" : typeof value === "object" ? JSON.stringify(value) : String(value);
  const flat = text.slice(0, 4 * width).replace(/\s+/g, " ");
  return flat.length > width ? `${flat.slice(0, width - 1)}…` : flat;
}

/** Aligned columns. The last one is never cut short. */
export function table(columns: readonly string[], rows: readonly (readonly unknown[])[]): string {
  const limit = (column: number): number => (column === columns.length - 1 ? Number.POSITIVE_INFINITY : MAX_CELL_WIDTH);
  const lines = [columns, ...rows].map((row) => columns.map((_, column) => oneLine(row[column], limit(column))));
  const widths = columns.map((_, column) =>
    lines.reduce((widest, line) => Math.max(widest, Math.min(line[column]?.length ?? 0, MAX_CELL_WIDTH)), 0),
  );
  lines.splice(
    1,
    0,
    widths.map((width) => "-".repeat(width)),
  );
  return lines
    .map((line) =>
      line
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join("  ")
        .trimEnd(),
    )
    .join("\n");
}

export interface Progress {
  readonly done: number;
  readonly total?: number;
  readonly label?: string;
}

/** Draws the progress that `work` reports on stderr, where that is a terminal. */
export async function withProgress<T>(
  title: string,
  work: (report: (progress: Progress) => void) => Promise<T>,
): Promise<T> {
  const { stderr } = process;
  let drawnAt = 0;
  return work(({ done, total, label = "" }) => {
    if (!stderr.isTTY || Date.now() - drawnAt < REDRAW_MS) return;
    drawnAt = Date.now();
    const filled = total ? Math.round((BAR_WIDTH * Math.min(done, total)) / total) : 0;
    const figure = total ? `[${"#".repeat(filled).padEnd(BAR_WIDTH, "-")}] ${done}/${total}` : String(done);
    stderr.write(`\r\x1b[K${oneLine(escapeControls(`${title} ${figure} ${label}`), (stderr.columns || 80) - 1)}`);
  }).finally(() => drawnAt > 0 && stderr.write("\r\x1b[K"));
}

/** As `withProgress`, for a request whose service reports progress in messages. */
export function withRequestProgress<T>(title: string, send: (options: RequestOptions) => Promise<T>): Promise<T> {
  return withProgress(title, (report) =>
    send({
      onProgress: ({ value }) => typeof valueAt(value, ["done"]) === "number" && report(value as object as Progress),
    }),
  );
}
