import { WeirError } from "@weir/core";
import type { FileOptions } from "@weir/messages";
import { type Engine, literal } from "../duckdb/engine.ts";
import { type ColumnFormat, forcedType, presentIn } from "./column-formats.ts";
import type { RawTable } from "./raw-table.ts";
import { type Choice, reviewColumns } from "./review-columns.ts";
import type { RawColumn } from "./staged-records.ts";
import { MISSING, VALUE_FORMATS, type ValueFormat } from "./value-formats.ts";

const HEAD_ROWS = 1000;
/** A column in which this share of the values are numbers or dates is taken to be meant as such. */
const NEARLY_ALL = 0.8;
const DATE_NAME = /date|datum|fecha|birth|born|dob\b|joined|hired|created|updated|expir|deadline|[_ ](?:at|on)$/i;
const PATTERNS = new Map(VALUE_FORMATS.map((spelling) => [spelling, new RegExp(`^(?:${spelling.pattern})$`, "i")]));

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
  // Most columns fit their first suggested format, and one that needs no option is unambiguous, so few further trials
  // run.
  const hasDecimalCommas = proposed.some(([trial]) => trial?.spelling.needs?.decimal === ",");
  // A sheet's own numbers never end in a zero, so "1.200" there was typed.
  const mayBeThousands = (column: RawColumn): boolean =>
    table.delimiter === ";" ||
    (hasDecimalCommas &&
      (table.delimiter !== undefined ||
        head.some((row) => /\.\d\d0$/.test(String(row[table.columns.indexOf(column)])))));
  const isSettled = ({ column, spelling }: Choice): boolean =>
    !spelling.needs || (spelling.id === "number" && !mayBeThousands(column));
  const first = await tryOut(
    engine,
    table,
    proposed.flatMap((trials) => trials.slice(0, 1)),
    signal,
  );
  const open = proposed.filter(([trial]) => trial && !(first.shares.get(trial) === 1 && isSettled(trial)));
  const rest = open.flatMap((trials) => trials.slice(1));
  const second = rest.length > 0 ? await tryOut(engine, table, rest, signal) : undefined;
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

function propose(column: RawColumn, values: readonly string[], options: FileOptions): Choice[] {
  const forced = forcedType(column, options);
  const applies = (spelling: ValueFormat): boolean => {
    const { type, needs: { decimal, dateOrder } = {} } = spelling;
    if (decimal && options.decimal && decimal !== options.decimal) return false;
    if (dateOrder && options.dateOrder && dateOrder !== options.dateOrder) return false;
    if (forced) return type === forced;
    const types = column.json?.types;
    if (types && (!types.has("text") || types.has("array") || types.has("json"))) return false;
    if (spelling.id === "serial") return false;
    return values.filter((value) => PATTERNS.get(spelling)?.test(value)).length >= values.length * NEARLY_ALL;
  };
  return VALUE_FORMATS.filter(applies).map((spelling) => ({ column, spelling }));
}

/** The share of each column's values that fit a spelling, in one pass over the table. */
async function tryOut(
  engine: Engine,
  { from }: RawTable,
  trials: readonly Choice[],
  signal: AbortSignal,
): Promise<{ rows: number; shares: Map<Choice, number> }> {
  const averages = trials.map(({ column, spelling }) => {
    const matches = `regexp_full_match(${column.sql}, ${literal(spelling.pattern)}, 'i')`;
    const converts = `CAST(${spelling.convert(column.sql)} IS NOT NULL AS INTEGER)`;
    return `avg(CASE WHEN ${matches} THEN ${converts} WHEN ${presentIn(column)} THEN 0 END)`;
  });
  const [[rows, ...shares] = []] = await engine.run(`SELECT ${["count(*)", ...averages]} FROM ${from}`, signal);
  return { rows: Number(rows), shares: new Map(trials.map((trial, at) => [trial, Number(shares[at])])) };
}

function decide(
  { delimiter }: RawTable,
  proposed: readonly Choice[][],
  shares: ReadonlyMap<Choice, number>,
  options: FileOptions,
): { chosen: Choice[]; warnings: string[] } {
  const fitting = proposed.map((trials) => trials.filter((trial) => shares.get(trial) === 1));
  const formats = (trials: readonly Choice[], option: "decimal" | "dateOrder"): Set<string> =>
    new Set(trials[0]?.spelling.needs ? trials.flatMap(({ spelling }) => spelling.needs?.[option] ?? []) : []);
  /** The value of an option on which all the unambiguous columns agree. */
  const shown = (option: "decimal" | "dateOrder"): string | undefined => {
    const clear = fitting.map((trials) => formats(trials, option)).filter(({ size }) => size === 1);
    const agreed = new Set(clear.flatMap((one) => [...one]));
    return agreed.size === 1 ? [...agreed][0] : undefined;
  };
  const settled = { decimal: shown("decimal") ?? (delimiter === ";" ? undefined : "."), dateOrder: shown("dateOrder") };

  const chosen: Choice[] = [];
  const warnings: string[] = [];
  for (const [at, trials] of fitting.entries()) {
    const inDoubt = (["decimal", "dateOrder"] as const).find((option) => formats(trials, option).size > 1);
    const trial = inDoubt
      ? trials.find(({ spelling }) => spelling.needs?.[inDoubt] === (settled[inDoubt] ?? ""))
      : trials[0];
    const nearly = proposed[at]?.find((one) => (shares.get(one) ?? 0) >= NEARLY_ALL) ?? proposed[at]?.[0];
    if (trial) chosen.push(trial);
    else if (nearly && inDoubt) warnings.push(`"${nearly.column.name}" is read as text: ${AMBIGUITY_NOTES[inDoubt]}`);
    else if (nearly) warnings.push(...misfit(nearly, shares.get(nearly) ?? 0, options));
  }
  return { chosen, warnings };
}

const AMBIGUITY_NOTES = {
  serial: "if they are a spreadsheet's dates, give it the type date in files.types.",
  decimal: "its numbers, like 1.234, could have decimals or thousands. Give --decimal . or , (files.decimal).",
  dateOrder:
    "its dates, like 01/02/2024, could have the day or the month first. Give --date-order dmy or mdy (files.dateOrder).",
};

function misfit({ column, spelling }: Choice, share: number, options: FileOptions): string[] {
  const what = `${Math.ceil((1 - share) * 100)}% of its values are not of the type ${spelling.type}`;
  if (forcedType(column, options)) {
    throw new WeirError("bad_file", `"${column.name}" cannot have the type given in files.types: ${what}.`);
  }
  return share >= NEARLY_ALL && spelling.id !== "duration" ? [`"${column.name}" is read as text: up to ${what}.`] : [];
}
