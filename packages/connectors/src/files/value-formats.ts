import type { ColumnType, FileOptions } from "@weir/messages";
import { literal } from "../duckdb/engine.ts";

/** A format in which people write the values of a type. */
export interface ValueFormat {
  readonly id: string;
  readonly type: ColumnType;
  /** Matches a whole value, ignoring case. It must mean the same to JavaScript and to DuckDB's RE2. */
  readonly pattern: string;
  /** The option that it needs. Two formats that differ only in this are ambiguous with each other. */
  readonly needs?: Pick<FileOptions, "decimal" | "dateOrder">;
  /** SQL that converts matching text, and gives null for an impossible date. */
  convert(text: string, details?: { readonly scale?: number; readonly lastYear?: number }): string;
}

const SPREADSHEET_ERRORS = ["#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"];
/** What stands for a missing value among numbers or dates. Among words, these are kept as they are. */
export const MISSING = [...SPREADSHEET_ERRORS, "", "null", "none", "n/a", "na", "nan", "-", "--", "–", "—", "\\n"];

const GAP = "[ \u00A0\u202F'’]";
const CURRENCY_CODES = "USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|HUF|BRL|MXN|ZAR|SGD|HKD|zł|Kč|kr";
export const CURRENCY_SIGNS = `(?:US|CA|AU|NZ|HK|[RAC])?\\$|[€£¥₹₩₽₺₪]|${CURRENCY_CODES}`;
/** A code needs a space before the digits, or `CAD100` would be an amount. */
const CURRENCY = `(?:(?:(?:US|CA|AU|NZ|HK|[RAC])?\\$|[€£¥₹₩₽₺₪])[ \u00A0]?|(?:${CURRENCY_CODES})[ \u00A0])?`;
const UNIT = `(?:[ \u00A0]?(?:${CURRENCY_SIGNS}|%))?`;
/** No leading zero and no plus: those mark a code or a telephone number. */
const WHOLE = "(?:0|[1-9]\\d{0,37})";

/** SQL for the currency sign or code in a cell, or null. */
export const currencyIn = (text: string): string => `nullif(regexp_extract(${text}, '${CURRENCY_SIGNS}', 0, 'i'), '')`;
const numberType = (scale: number | undefined): string => (scale === undefined ? "DOUBLE" : `DECIMAL(38, ${scale})`);

function numberFormats(decimal: "." | ","): ValueFormat[] {
  const [point, comma] = decimal === "." ? ["\\.", ","] : [",", "\\."];
  const grouped = `[1-9]\\d{0,2}(?:(?:${comma}\\d{3}){1,9}|(?:${GAP}\\d{3}){1,4})|[1-9]\\d?(?:,\\d\\d)+,\\d{3}`;
  const whole = `(?:${WHOLE}|${decimal === "." ? grouped : grouped.replace(/\|[^|]*$/, "")})`;
  const fraction = `(?:\\+?${whole}?${point}\\d+|${whole})(?:e[-+]\\d+)?`;
  const signed = (digits: string): string =>
    `[-−]?${CURRENCY}-?${digits}${UNIT}|\\(${CURRENCY}${digits}${UNIT}\\)|${digits}-`;
  const convert = (text: string, type: string): string => {
    const noise = `${CURRENCY_SIGNS}|^[-−]|^[^0-9.,]+-|[^0-9eE+${decimal}-]`;
    const digits = `replace(regexp_replace(rtrim(${text}, '-'), '${noise}', '', 'gi'), ',', '.')`;
    const sign = `CASE WHEN regexp_matches(${text}, '^[^0-9]*[-−(]|-$') THEN -1 ELSE 1 END`;
    return `TRY_CAST(ltrim(${digits}, '-') AS ${type}) * ${sign}`;
  };
  const needs = { decimal };
  return [
    {
      id: `integer${decimal}`,
      type: "integer",
      pattern: signed(whole),
      needs,
      convert: (text) => convert(text, "BIGINT"),
    },
    {
      id: `number${decimal}`,
      type: "number",
      pattern: signed(fraction),
      needs,
      convert: (text, details) => convert(text, numberType(details?.scale)),
    },
  ];
}

const TIME = "[ T,]+\\d{1,2}:\\d\\d(?::\\d\\d(?:\\.\\d+)?)?(?: ?[ap]m)?";
const TIME_FORMATS = ["", " %H:%M", " %H:%M:%S", " %H:%M:%S.%f", " %I:%M %p", " %I:%M:%S %p"];
const MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\\.?";
const DAY = "\\d{1,2}(?:st|nd|rd|th)?";
const YEAR = "(?:\\d{4}|\\d\\d)";
const ISO_DATE = "\\d{4}[-/.]\\d{1,2}[-/.]\\d{1,2}";
const NAMED_DATE = `(?:[a-z]+day,? )?(?:${DAY}\\.?[- /]${MONTH},?[- /]${YEAR}|${MONTH}[- ]${DAY},?[- ]${YEAR})`;
const NUMERIC_DATE = `\\d{1,2}/\\d{1,2}/${YEAR}|\\d{1,2}[-.]\\d{1,2}[-.]\\d{4}|\\d\\d\\.\\d\\d\\.\\d\\d`;

/** A date and a timestamp that take ISO and named months, and beside them numeric dates in this order. */
function dateFormats(dateOrder?: "dmy" | "mdy"): ValueFormat[] {
  const numeric = { dmy: ["%d %m"], mdy: ["%m %d"], none: [] }[dateOrder ?? "none"];
  const withYear = (year: string): string[] => [...numeric, "%d %b", "%b %d"].map((start) => `${start} ${year}`);
  const formats = (dates: string[]): string =>
    `[${dates.flatMap((date) => TIME_FORMATS.map((time) => literal(date + time)))}]`;
  const steps: [string, string][] = [
    ["^[a-z]+day,? |(\\d)(?:st|nd|rd|th)", "\\1"],
    ["([a-z]{3})[a-z]*", "\\1"],
    ["(\\d)t(\\d)", "\\1 \\2"],
    ["^(\\w+)[-/., ]+(\\w+)[-/., ]+(\\w+),?", "\\1 \\2 \\3"],
    [" ?([ap]m)$", " \\1"],
  ];
  const convert: ValueFormat["convert"] = (text, { lastYear } = {}) => {
    const plain = steps.reduce(
      (sql, [from, to]) => `regexp_replace(${sql}, '${from}', '${to}', 'g')`,
      `lower(${text})`,
    );
    const parsed = `try_strptime(${plain}, ${formats([...withYear("%y"), ...withYear("%Y")])})`;
    const centuries = `CAST(floor((${lastYear} - year(${parsed})) / 100) AS INTEGER)`;
    return `CASE WHEN regexp_matches(${text}, '^\\d{4}') THEN try_strptime(${plain}, ${formats(["%Y %m %d"])})
      ${lastYear ? `WHEN NOT regexp_matches(${text}, '\\d{4}') THEN ${parsed} + to_centuries(${centuries})` : ""}
      ELSE ${parsed} END`;
  };
  const pattern = `(?:${[ISO_DATE, NAMED_DATE, ...(dateOrder ? [NUMERIC_DATE] : [])].join("|")})`;
  const needs = dateOrder && { dateOrder };
  const id = dateOrder ?? "named";
  return [
    { id: `date-${id}`, type: "date", pattern, needs, convert: (...given) => `CAST(${convert(...given)} AS DATE)` },
    { id: `timestamp-${id}`, type: "timestamp", pattern: `${pattern}(?:${TIME})?`, needs, convert },
  ];
}

const cast = (type: string) => (text: string) => `TRY_CAST(${text} AS ${type})`;
const POINT = { decimal: "." } as const;

/** In order of preference: a column takes the first that all its values fit. */
export const VALUE_FORMATS: readonly ValueFormat[] = [
  { id: "integer", type: "integer", pattern: "-?(?:0|[1-9]\\d{0,17})", convert: cast("BIGINT") },
  { id: "long-integer", type: "integer", pattern: `-?${WHOLE}`, convert: cast("HUGEINT") },
  {
    id: "number",
    type: "number",
    pattern: `(?:-?${WHOLE}|[-+]?${WHOLE}?\\.\\d+(?:e\\d+)?)(?:e[-+]\\d+)?`,
    needs: POINT,
    convert: (text, details) => cast(numberType(details?.scale))(text),
  },
  ...numberFormats("."),
  ...numberFormats(","),
  {
    id: "duration",
    type: "number",
    pattern: "-?\\d{1,6}:[0-5]\\d(?::[0-5]\\d)?",
    convert: (text) => `epoch(TRY_CAST(${text} AS INTERVAL)) / 3600`,
  },
  { id: "boolean", type: "boolean", pattern: "true|false", convert: cast("BOOLEAN") },
  {
    id: "date",
    type: "date",
    pattern: "\\d{4}-\\d\\d-\\d\\d(?:[ T]00:00(?::00(?:\\.0+)?)?Z?)?",
    convert: cast("DATE"),
  },
  {
    id: "timestamp",
    type: "timestamp",
    pattern: "\\d{4}-\\d\\d-\\d\\d(?:[ T]\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d+)?(?:Z| UTC|[-+]\\d\\d(?::?\\d\\d)?)?)?)?",
    convert: (text) => `CAST(TRY_CAST(${text} AS TIMESTAMPTZ) AS TIMESTAMP)`,
  },
  ...dateFormats(),
  ...dateFormats("dmy"),
  ...dateFormats("mdy"),
  // A spreadsheet's count of days. These are integers too, so only `files.types` can choose it.
  {
    id: "serial",
    type: "date",
    pattern: "[1-6]\\d{4}",
    convert: (text) => `DATE '1899-12-30' + TRY_CAST(${text} AS INTEGER)`,
  },
];
