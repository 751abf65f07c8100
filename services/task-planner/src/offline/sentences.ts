import { clip, isJsonObject, type Json, type JsonObject, type Table } from "@weir/core";
import { splitWords, stem } from "@weir/search";
import { takesId } from "../grounded/ports.ts";
import type { StepResult } from "../loop/step.ts";

const MAX_FIELDS = 8;
const MAX_NAMED_ROWS = 10;
const MAX_VALUE_LENGTH = 200;
const CENTS = { minimumFractionDigits: 2, maximumFractionDigits: 2 } as const;
const CURRENCIES = new Set(Intl.supportedValuesOf("currency"));

/** `eta_days`, `etaDays` and "Eta days" all read as "eta days". */
export const readable = (name: string): string =>
  /\s/.test(name)
    ? name.replace(/^\p{Lu}(?=\p{Ll})/u, (letter) => letter.toLowerCase())
    : splitWords(name).join(" ") || name;

export const capitalised = (text: string): string => text.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase());

export const listed = (items: readonly string[]): string => new Intl.ListFormat("en").format(items);

export const quoted = (text: string): string => `"${clip(text, MAX_VALUE_LENGTH)}"`;

/** A value for a sentence. A figure is rounded to two decimals or three digits, and an id or a year is left as it is. */
export function showValue(value: Json | undefined, name = "", unit?: string): string {
  if (value === null || value === undefined) return "none";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (Array.isArray(value)) return listed(value.map((item) => showValue(item, name)));
  if (isJsonObject(value)) return `(${showFields(value)})`;
  if (typeof value !== "number") return clip(String(value), MAX_VALUE_LENGTH);
  const isLabel = takesId(name) || splitWords(name).some((word) => ["year", "zip", "code"].includes(stem(word)));
  if (Number.isInteger(value) && !unit && (isLabel || Math.abs(value) < 10_000)) return String(value);
  const digits = Math.abs(value) < 1 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 2 };
  const hasCents = CURRENCIES.has(unit ?? "") && !Number.isInteger(value) && Math.abs(value) >= 0.1;
  const figure = value.toLocaleString("en", hasCents ? CENTS : digits);
  return unit === undefined ? figure : `${figure}${unit === "%" ? "" : " "}${unit}`;
}

function showFields(fields: JsonObject): string {
  return Object.entries(fields)
    .map(([name, value]) => `${readable(name)} ${showValue(value, name)}`)
    .join(", ");
}

/** A calculated column has no origin to give its unit, but its heading names a currency: "Revenue (EUR)". */
function currencyOf(heading: string): string | undefined {
  const code = /\(([A-Z]{3})\)$/.exec(heading)?.[1];
  return code && CURRENCIES.has(code) ? code : undefined;
}

/** What a table holds: its one value, its one row, or its size and first column. `covers` says what was asked for. */
function summarize(
  { columns, rows, truncated }: Table,
  units: readonly (string | undefined)[] = [],
  covers = "",
): string {
  const cell = (row: readonly Json[], at: number): string => showValue(row[at], columns[at], units[at]);
  const [first] = rows;
  if (!first) return "none found";
  if (rows.length === 1 && !truncated && columns.length === 1) return cell(first, 0);
  if (rows.length === 1 && !truncated && columns.length <= MAX_FIELDS) {
    const nameOf = (column: string, at: number): string => readable(column.replace(` (${units[at]})`, ""));
    return columns.map((column, at) => `${nameOf(column, at)} ${cell(first, at)}`).join(", ");
  }
  if (truncated) return `more than ${rows.length.toLocaleString("en")} results, of which the first are shown`;
  const size = `${rows.length.toLocaleString("en")} ${rows.length === 1 ? "result" : "results"}`;
  const named = columns.findIndex((column) => /^(?:name|title)$/.test(splitWords(column).at(-1) ?? ""));
  // "Town of owners" lists towns, although the owners' names stand beside them.
  const isFirstAsked = columns.length === 2 && covers.toLowerCase().startsWith(`${columns[0]?.toLowerCase()} of `);
  const [label, last] = [isFirstAsked ? 0 : Math.max(0, named), columns.length - 1];
  const hasFigure =
    last !== label && columns.length <= 3 && typeof first[last] === "number" && !takesId(columns[last] ?? "");
  if (rows.length > MAX_NAMED_ROWS || new Set(rows.map((row) => row[label])).size < rows.length) return size;
  return listed(
    rows.map((row) =>
      hasFigure || (last === 1 && label === 0) ? `${cell(row, label)} (${cell(row, last)})` : cell(row, label),
    ),
  );
}

export const sentence = (text: string): string => (/[.!?]$/.test(text) ? text : `${text}.`);

/** @example // "Delivered orders of Ada Ng: 2301 and 2441." */
export function describeAnswer(result: StepResult): string {
  const { covers = "Here is what I found", origins, provenance } = result.query ?? {};
  const units = result.columns.map((column, at) => origins?.[at]?.unit ?? currencyOf(column));
  return [sentence(`${capitalised(covers)}: ${summarize(result, units, covers)}`), ...(provenance?.notes ?? [])].join(
    " ",
  );
}

/** The one text that an agent gave, if that is all. */
export function proseOf({ rows }: Table): string | undefined {
  const [first, ...others] = rows.flat();
  return others.length === 0 && typeof first === "string" ? first : undefined;
}

/** @example // "Convert currency (amount 5, from EUR, to USD): converted 5.5, currency USD." */
export function describeCall(agent: string, inputs: JsonObject, result: Table): string {
  const prose = proseOf(result);
  const given = showFields(inputs);
  // Many agents give their inputs back.
  const isNew = (at: number): boolean =>
    result.rows.length !== 1 || inputs[result.columns[at] as string] !== result.rows[0]?.[at];
  const kept = <T>(cells: readonly T[]): T[] => cells.filter((_, at) => isNew(at));
  const columns = kept(result.columns);
  const fields = columns.length === 1 && result.rows.length === 1 ? `${readable(columns[0] as string)} ` : "";
  const news = columns.length > 0 ? fields + summarize({ ...result, columns, rows: result.rows.map(kept) }) : "done";
  const title = capitalised(readable(agent.slice(agent.lastIndexOf(".") + 1)));
  return sentence(`${title}${given && ` (${given})`}: ${prose ?? news}`);
}
