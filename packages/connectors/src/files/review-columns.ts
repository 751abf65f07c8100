import type { FileOptions } from "@weir/messages";
import { z } from "zod";
import type { Engine } from "../duckdb/engine.ts";
import { type ColumnFormat, forcedType, presentIn } from "./column-formats.ts";
import { columnNames } from "./header-rows.ts";
import type { RawColumn, RawTable } from "./staged-records.ts";
import { currencyIn, type ValueFormat } from "./value-formats.ts";

const MAX_DECIMAL_DIGITS = 38;
/** How far ahead a two-digit year may lie, unless the column's name says that its dates are past or to come. */
const YEARS_AHEAD = { past: 0, usual: 15, future: 50 };
const PAST_NAME = /birth|born|dob\b|geb(?:urt|oren)|naiss|nac[ie]|nasc|death|died|founded|built|created|since/i;
const FUTURE_NAME = /expir|matur|until|retire|deadline|ablauf|échéance|vencim/i;
const CODE_NAME =
  /(?:^|[^a-z])(?:versi[oó]ne?|ver|release|rev(?:ision)?|build|firmware|code|section|clause|chapter|article|wbs|sku|ref|id|no|nr)$/i;
const AMOUNT_NAME = /pri[cxs]|preis|precio|cost|amount|betrag|montant|total|fee|rate|pay|weight|height|length|score/i;

export interface Candidate {
  readonly column: RawColumn;
  readonly format: ValueFormat;
}

/** With no `conversion`, the column stays text. */
interface Review {
  readonly conversion?: ColumnFormat;
  readonly note?: string;
}

const flag = z.boolean().nullish();
const FactsSchema = z.object({
  currencies: z.array(z.string()).nullish(),
  somePercent: flag,
  allPercent: flag,
  /** Some number has more digits than a double holds, and is not a double printed in full. */
  isLong: flag,
  wholeDigits: z.number().nullish(),
  scale: z.number().nullish(),
  /** Every value could be a version or a section's number, as 2.05 could not. */
  allDotted: flag,
  /** Some value is such as 1.10. */
  someTens: flag,
  someOverADay: flag,
  someShortYear: flag,
});
type Facts = z.infer<typeof FactsSchema>;

/** Checks columns whose values all match a format, so that converting them loses no digit, currency or century. */
export async function reviewColumns(
  engine: Engine,
  table: RawTable,
  candidates: readonly Candidate[],
  { options, signal }: { readonly options: FileOptions; readonly signal: AbortSignal },
): Promise<{ formats: Record<string, ColumnFormat>; warnings: string[] }> {
  const structs = candidates.map((candidate) => {
    const aggregates = Object.entries(factsSql(candidate)).map(
      ([fact, sql]) => `${fact}: ${sql} FILTER (${presentIn(candidate.column)})`,
    );
    return aggregates.length > 0 ? `{${aggregates}}` : "NULL";
  });
  const isAsked = structs.some((struct) => struct !== "NULL");
  const [found = []] = isAsked ? await engine.run(`SELECT ${structs} FROM ${table.from}`, signal) : [];

  const formats: [string, ColumnFormat][] = [];
  const warnings: string[] = [];
  for (const [at, candidate] of candidates.entries()) {
    const { column } = candidate;
    const facts = FactsSchema.parse(found[at] ?? {});
    const isForced = forcedType(column, options) !== undefined;
    const { conversion, note } =
      !isForced && (await holdsCodes(engine, table, column, facts, signal))
        ? { conversion: undefined, note: `is read as text, so that 1.10 and 1.1 differ. ${AS_NUMBERS}` }
        : review(candidate, facts, table, isForced);
    if (conversion) formats.push([column.name, conversion]);
    if (note) warnings.push(`"${column.name}" ${note}`);
  }
  return { formats: Object.fromEntries(formats), warnings };
}

const AS_NUMBERS = "If it holds amounts, give it the type number in files.types.";

function factsSql({ column: { sql }, format }: Candidate): Partial<Record<keyof Facts, string>> {
  const matches = (pattern: string): string => `regexp_matches(${sql}, '${pattern}')`;
  if (format.id === "duration") return { someOverADay: `bool_or(${matches("^-|^(?:2[5-9]|[3-9]\\d|\\d{3,}):")})` };
  if (/^(?:date|timestamp)-/.test(format.id)) return { someShortYear: `bool_or(NOT ${matches("\\d{4}")})` };
  const decimal = format.needs?.decimal;
  if (decimal === undefined) return {};
  const isPlain = format.id === "number";
  const signs = !isPlain && {
    currencies: `list(DISTINCT coalesce(${currencyIn(sql)}, ''))`,
    somePercent: `bool_or(contains(${sql}, '%'))`,
    allPercent: `bool_and(contains(${sql}, '%') OR ${sql} = '0')`,
  };
  if (format.type === "integer") return { ...signs };
  const digitsIn = (text: string): string => `length(ltrim(regexp_replace(${text}, '\\D', '', 'g'), '0'))`;
  const scale = `length(regexp_extract(${sql}, '[${decimal}](\\d*)', 1))`;
  const isLong = `NOT ${matches("\\d[eE]")} AND ${digitsIn(sql)} > CASE WHEN ${scale} > 8 THEN 17 ELSE 15 END`;
  return {
    ...signs,
    isLong: `bool_or(CASE WHEN length(${sql}) > 15 THEN ${isLong} END)`,
    wholeDigits: `max(CASE WHEN length(${sql}) > 8 THEN ${digitsIn(`split_part(${sql}, '${decimal}', 1)`)} ELSE 8 END)`,
    scale: `max(${scale})`,
    ...(isPlain && {
      allDotted: `bool_and(${matches("^\\d+(?:\\.(?:0|[1-9]\\d*))?$")})`,
      someTens: `bool_or(${matches("\\.[1-9]\\d*0$")})`,
    }),
  };
}

/** Whether a column holds versions or section numbers, judged by its name or by its having both 1.1 and 1.10. */
async function holdsCodes(
  engine: Engine,
  { from }: RawTable,
  { name, sql }: RawColumn,
  { allDotted, someTens }: Facts,
  signal: AbortSignal,
): Promise<boolean> {
  if (!someTens) return false;
  if (CODE_NAME.test(name.replace(/([a-z])([A-Z])/g, "$1 $2"))) return true;
  if (!allDotted || AMOUNT_NAME.test(name)) return false;
  // People type 2.5 beside 2.50, and a list of versions reaches 2.10 long before 2.50.
  const twins = `SELECT count(*) FROM ${from} WHERE regexp_matches(${sql}, '\\.[12]0$')
    AND ${sql}[:-2] IN (SELECT ${sql} FROM ${from})`;
  const [[count] = []] = await engine.run(twins, signal);
  return Number(count) > 0;
}

function review({ column, format }: Candidate, facts: Facts, table: RawTable, isForced: boolean): Review {
  const conversion = { spelling: format.id };
  if (format.id === "duration") {
    const note = "holds durations, which are read as numbers of their first unit: 37:30 is 37.5.";
    return facts.someOverADay || isForced ? { conversion, note } : {};
  }
  if (facts.someShortYear) {
    const tense = PAST_NAME.test(column.name) ? "past" : FUTURE_NAME.test(column.name) ? "future" : "usual";
    const lastYear = new Date().getUTCFullYear() + YEARS_AHEAD[tense];
    const note = `has years of two digits, which are read as ${lastYear - 99} to ${lastYear}. For others, save all four.`;
    return { conversion: { ...conversion, lastYear }, note };
  }
  if (facts.somePercent && !facts.allPercent && !isForced)
    return { note: `is read as text, since only some of its values are percentages. ${AS_NUMBERS}` };
  const scale = facts.isLong ? (facts.scale ?? 0) : undefined;
  if (scale !== undefined && scale + (facts.wholeDigits ?? 0) > MAX_DECIMAL_DIGITS)
    return { note: `is read as text, since its numbers need more than ${MAX_DECIMAL_DIGITS} digits.` };
  const exact = { ...conversion, ...(scale !== undefined && { scale }) };
  const currencies = facts.currencies?.filter(Boolean).sort() ?? [];
  if (currencies.length < 2) return { conversion: exact };
  const names = [...table.columns.map(({ name }) => name), `${column.name}_currency`];
  const currencyColumn = columnNames(names, names.length).at(-1);
  const note = `has amounts in ${currencies.join(", ")}. Each one's currency is in "${currencyColumn}": add them up by it.`;
  return { conversion: { ...exact, currencyColumn }, note };
}
