import type { Json } from "./json.ts";

/** What a spreadsheet would run as a formula (OWASP, "CSV Injection"), even after spaces. */
const FORMULA = /^(?:\s*[=+\-@＝＋－＠]|[\t\r])/;
const PLAIN_NUMBER = /^-\d+(?:\.\d+)?$/;

export function cellText(cell: Json): string {
  if (cell === null) return "";
  return typeof cell === "object" ? JSON.stringify(cell) : String(cell);
}

function csvCell(cell: Json): string {
  const text = cellText(cell);
  const inert = typeof cell === "string" && FORMULA.test(text) && !PLAIN_NUMBER.test(text) ? `'${text}` : text;
  // Semicolons and tabs part cells in some spreadsheets. An empty text is quoted, to tell it from null.
  return /[",;\t\r\n]/.test(inert) || cell === "" ? `"${inert.replaceAll('"', '""')}"` : inert;
}

/** RFC 4180, but for line feeds at the ends of lines. */
export function toCsv({
  columns,
  rows,
}: {
  readonly columns: readonly string[];
  readonly rows: readonly (readonly Json[])[];
}): string {
  return [columns, ...rows].map((row) => row.map(csvCell).join(",") || '""').join("\n");
}
