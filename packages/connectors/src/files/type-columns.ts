import { WeirError } from "@weir/core";
import type { FileOptions } from "@weir/messages";
import { type Engine, literal } from "../duckdb/engine.ts";
import { type ColumnFormat, forcedType, presentIn } from "./column-formats.ts";
import { type Candidate, reviewColumns } from "./review-columns.ts";
import type { RawColumn, RawTable } from "./staged-records.ts";
import { MISSING, VALUE_FORMATS, type ValueFormat } from "./value-formats.ts";

const HEAD_ROWS = 1000;
/** A column in which this share of the values are numbers or dates is taken to be meant as such. */
const NEARLY_ALL = 0.8;
const DATE_NAME = /date|datum|fecha|birth|born|dob\b|joined|hired|created|updated|expir|deadline|[_ ](?:at|on)$/i;
const PATTERNS = new Map(VALUE_FORMATS.map((format) => [format, new RegExp(`^(?:${format.pattern})$`, "i")]));

/**
 * Chooses each column's format. The first rows suggest formats and every row must then fit, so a stray value makes the
 * column text and is never lost.
 */
export async function chooseFormats(
  engine: Engine,
  table: RawTable,
  options: FileOptions,
  signal: AbortSignal,
): Promise<{ formats: Record<string, ColumnFormat>; rows: number; warnings: string[] }> {
  const head = await engine.run(`SELECT ${table.columns.map(({ sql }) => sql)} FROM ${table.from} LIMIT ${HEAD_ROWS}`);
  const proposed = table.columns.map((column, at) => {
    const values = head.flatMap(({ [at]: text }) =>
      typeof text === "string" && !MISSING.includes(text.toLowerCase()) ? text : [],
    );
    return propose(column, values, options);
  });
  // Most columns fit their first suggested format, and one that needs no option is unambiguous, so few further
  // candidates are tried.
  const hasDecimalCommas = proposed.some(([candidate]) => candidate?.format.needs?.decimal === ",");
  // A sheet's own numbers never end in a zero, so "1.200" there was typed.
  const mayBeThousands = (column: RawColumn): boolean =>
    table.delimiter === ";" ||
    (hasDecimalCommas &&
      (table.delimiter !== undefined ||
        head.some((row) => /\.\d\d0$/.test(String(row[table.columns.indexOf(column)])))));
  const isSettled = ({ column, format }: Candidate): boolean =>
    !format.needs || (format.id === "number" && !mayBeThousands(column));
  const first = await measureFit(
    engine,
    table,
    proposed.flatMap((candidates) => candidates.slice(0, 1)),
    signal,
  );
  const open = proposed.filter(
    ([candidate]) => candidate && !(first.shares.get(candidate) === 1 && isSettled(candidate)),
  );
  const rest = open.flatMap((candidates) => candidates.slice(1));
  const second = rest.length > 0 ? await measureFit(engine, table, rest, signal) : undefined;
  const shares = new Map([...first.shares, ...(second?.shares ?? [])]);
  const { chosen, warnings } = decide(table, proposed, shares, options);
  const { formats, warnings: notes } = await reviewColumns(engine, table, chosen, { options, signal });
  const serials = table.columns.filter(
    ({ name }, at) =>
      formats[name]?.spelling === "integer" &&
      DATE_NAME.test(name) &&
      head.every((row) => /^[2-5]\d{4}$/.test(String(row[at] ?? 40_000))),
  );
  warnings.push(...serials.map(({ name }) => `"${name}" is read as integers: ${AMBIGUITY_NOTES.serial}`));
  return { formats, warnings: [...warnings, ...notes], rows: first.rows };
}

function propose(column: RawColumn, values: readonly string[], options: FileOptions): Candidate[] {
  const forced = forcedType(column, options);
  const applies = (format: ValueFormat): boolean => {
    const { type, needs: { decimal, dateOrder } = {} } = format;
    if (decimal && options.decimal && decimal !== options.decimal) return false;
    if (dateOrder && options.dateOrder && dateOrder !== options.dateOrder) return false;
    if (forced) return type === forced;
    const types = column.json?.types;
    if (types && (!types.has("text") || types.has("array") || types.has("json"))) return false;
    if (format.id === "serial") return false;
    return values.filter((value) => PATTERNS.get(format)?.test(value)).length >= values.length * NEARLY_ALL;
  };
  return VALUE_FORMATS.filter(applies).map((format) => ({ column, format }));
}

/** The share of each column's values that fit a format, in one pass over the table. */
async function measureFit(
  engine: Engine,
  { from }: RawTable,
  candidates: readonly Candidate[],
  signal: AbortSignal,
): Promise<{ rows: number; shares: Map<Candidate, number> }> {
  const averages = candidates.map(({ column, format }) => {
    const matches = `regexp_full_match(${column.sql}, ${literal(format.pattern)}, 'i')`;
    const converts = `CAST(${format.convert(column.sql)} IS NOT NULL AS INTEGER)`;
    return `avg(CASE WHEN ${matches} THEN ${converts} WHEN ${presentIn(column)} THEN 0 END)`;
  });
  const [[rows, ...shares] = []] = await engine.run(`SELECT ${["count(*)", ...averages]} FROM ${from}`, signal);
  return { rows: Number(rows), shares: new Map(candidates.map((candidate, at) => [candidate, Number(shares[at])])) };
}

function decide(
  { delimiter }: RawTable,
  proposed: readonly Candidate[][],
  shares: ReadonlyMap<Candidate, number>,
  options: FileOptions,
): { chosen: Candidate[]; warnings: string[] } {
  const fitting = proposed.map((candidates) => candidates.filter((candidate) => shares.get(candidate) === 1));
  const formats = (candidates: readonly Candidate[], option: "decimal" | "dateOrder"): Set<string> =>
    new Set(candidates[0]?.format.needs ? candidates.flatMap(({ format }) => format.needs?.[option] ?? []) : []);
  /** The value of an option on which all the unambiguous columns agree. */
  const shown = (option: "decimal" | "dateOrder"): string | undefined => {
    const clear = fitting.map((candidates) => formats(candidates, option)).filter(({ size }) => size === 1);
    const agreed = new Set(clear.flatMap((one) => [...one]));
    return agreed.size === 1 ? [...agreed][0] : undefined;
  };
  const settled = { decimal: shown("decimal") ?? (delimiter === ";" ? undefined : "."), dateOrder: shown("dateOrder") };

  const chosen: Candidate[] = [];
  const warnings: string[] = [];
  for (const [at, candidates] of fitting.entries()) {
    const inDoubt = (["decimal", "dateOrder"] as const).find((option) => formats(candidates, option).size > 1);
    const candidate = inDoubt
      ? candidates.find(({ format }) => format.needs?.[inDoubt] === (settled[inDoubt] ?? ""))
      : candidates[0];
    const nearly = proposed[at]?.find((one) => (shares.get(one) ?? 0) >= NEARLY_ALL) ?? proposed[at]?.[0];
    if (candidate) chosen.push(candidate);
    else if (nearly && inDoubt) warnings.push(`"${nearly.column.name}" is read as text: ${AMBIGUITY_NOTES[inDoubt]}`);
    else if (nearly) warnings.push(...mismatchWarning(nearly, shares.get(nearly) ?? 0, options));
  }
  return { chosen, warnings };
}

const AMBIGUITY_NOTES = {
  serial: "if they are a spreadsheet's dates, give it the type date in files.types.",
  decimal: "its numbers, like 1.234, could have decimals or thousands. Give --decimal . or , (files.decimal).",
  dateOrder:
    "its dates, like 01/02/2024, could have the day or the month first. Give --date-order dmy or mdy (files.dateOrder).",
};

function mismatchWarning({ column, format }: Candidate, share: number, options: FileOptions): string[] {
  const what = `${Math.ceil((1 - share) * 100)}% of its values are not of the type ${format.type}`;
  if (forcedType(column, options)) {
    throw new WeirError("bad_file", `"${column.name}" cannot have the type given in files.types: ${what}.`);
  }
  return share >= NEARLY_ALL && format.id !== "duration" ? [`"${column.name}" is read as text: up to ${what}.`] : [];
}
