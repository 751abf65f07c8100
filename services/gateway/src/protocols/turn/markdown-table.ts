import { type Json, valueAt } from "@weir/core";

const MAX_ROWS_SHOWN = 200;

/**
 * Escapes text for a Markdown table cell, so that it cannot end the cell or the line, or become a link, an image or
 * HTML.
 */
export const inertText = (text: string): string => text.replace(/[\\|`*_~[\]<&]/g, "\\$&").replace(/[\r\n]+/g, " ");

const cell = (value: Json): string =>
  inertText(typeof value === "string" ? value : value === null ? "" : JSON.stringify(value));

const line = (cells: readonly Json[]): string => `| ${cells.map(cell).join(" | ")} |`;

/** The answer of a query as a chat shows it, or nothing for any other value. */
export function markdownTable(value: Json | undefined): string | undefined {
  const [columns, rows] = [valueAt(value, ["columns"]), valueAt(value, ["rows"])];
  if (!Array.isArray(columns) || columns.length === 0 || !Array.isArray(rows) || !rows.every(Array.isArray))
    return undefined;
  if (Object.keys(value ?? {}).some((key) => !["columns", "rows", "truncated"].includes(key))) return undefined;
  const shown = rows.slice(0, MAX_ROWS_SHOWN);
  const lines = [columns, columns.map(() => "---"), ...shown].map(line);
  const isCut = shown.length < rows.length || valueAt(value, ["truncated"]) === true;
  return [...lines, ...(isCut ? ["", `These are the first ${shown.length} rows.`] : [])].join("\n");
}
