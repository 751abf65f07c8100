import type { SqlDialect } from "@weir/connectors";
import type { FunctionName } from "../plan/functions.ts";

/** SQL templates by function name. `{0}` and `{1}` stand for the operands, and `{*}` for the list of all operands. */
type Templates = Readonly<Partial<Record<FunctionName, string>>>;

export const NOT_AN_ISO_DATE = "not an ISO date";

const STANDARD: Templates = {
  "+": "({0} + {1})",
  "-": "({0} - {1})",
  "*": "({0} * {1})",
  abs: "abs({0})",
  coalesce: "coalesce({*})",
  nullif: "nullif({*})",
  date: "CAST({0} AS DATE)",
  year: "EXTRACT(YEAR FROM {0})",
  quarter: "EXTRACT(QUARTER FROM {0})",
  month: "EXTRACT(MONTH FROM {0})",
  day: "EXTRACT(DAY FROM {0})",
};

const TRUNCATED: Templates = Object.fromEntries(
  ["year", "quarter", "month", "week", "day"].map((unit) => [
    `start_of_${unit}`,
    `date_trunc('${unit}', CAST({0} AS TIMESTAMP))`,
  ]),
);

const TEMPLATES: Readonly<Record<SqlDialect, Templates>> = {
  duckdb: {
    ...STANDARD,
    ...TRUNCATED,
    "/": "({0} / nullif({1}, 0))",
    timestamp: "CAST(CAST(nullif(CAST({0} AS VARCHAR), '') AS TIMESTAMPTZ) AS TIMESTAMP)",
    local_time: "timezone({1}, CAST({0} AS TIMESTAMPTZ))",
    days_between: "(CAST({1} AS DATE) - CAST({0} AS DATE))",
    year_text: "strftime({0}, '%Y')",
    month_text: "strftime({0}, '%Y-%m')",
    day_text: "strftime({0}, '%Y-%m-%d')",
  },
  postgres: {
    ...STANDARD,
    ...TRUNCATED,
    // A product of two 32-bit columns would overflow.
    "*": "(({0} + 0::bigint) * {1})",
    "/": "({0}::float8 / nullif({1}, 0))",
    timestamp: "CAST({0} AS TIMESTAMP)",
    local_time: "({0} AT TIME ZONE {1})",
    days_between: "(CAST({1} AS DATE) - CAST({0} AS DATE))",
    year_text: "to_char({0}, 'YYYY')",
    month_text: "to_char({0}, 'YYYY-MM')",
    day_text: "to_char({0}, 'YYYY-MM-DD')",
  },
  mysql: {
    ...STANDARD,
    // A difference of unsigned columns may not be negative, and a quotient of exact numbers keeps only four places.
    "-": "({0} + 0.0 - {1})",
    "/": "({0} * 1e0 / nullif({1}, 0))",
    timestamp: "CAST({0} AS DATETIME(6))",
    days_between: "DATEDIFF({1}, {0})",
    start_of_year: "CAST(MAKEDATE(YEAR({0}), 1) AS DATETIME)",
    start_of_quarter: "CAST(MAKEDATE(YEAR({0}), 1) + INTERVAL (QUARTER({0}) - 1) QUARTER AS DATETIME)",
    start_of_month: "CAST(DATE_FORMAT({0}, '%Y-%m-01') AS DATETIME)",
    start_of_week: "CAST(DATE({0}) - INTERVAL WEEKDAY({0}) DAY AS DATETIME)",
    start_of_day: "CAST(DATE({0}) AS DATETIME)",
    year_text: "DATE_FORMAT({0}, '%Y')",
    month_text: "DATE_FORMAT({0}, '%Y-%m')",
    day_text: "DATE_FORMAT({0}, '%Y-%m-%d')",
  },
  sqlite: {
    ...STANDARD,
    "/": "(CAST({0} AS REAL) / nullif({1}, 0))",
    // SQLite turns non-ISO text into null, which would silently drop the row. An invalid JSON path is used to raise an
    // error instead.
    timestamp: `coalesce(replace(strftime('%Y-%m-%dT%H:%M:%f', CASE WHEN {0} LIKE '____-%' THEN {0} END), '.000', ''),
      CASE WHEN {0} <> '' THEN json_extract('[]', '${NOT_AN_ISO_DATE}' || substr({0}, 1, 0)) END)`,
    date: "date({0})",
    days_between: "CAST(julianday(date({1})) - julianday(date({0})) AS INTEGER)",
    start_of_year: "strftime('%Y-01-01T00:00:00', {0})",
    start_of_quarter:
      "strftime('%Y-%m-01T00:00:00', {0}, 'start of month', -((strftime('%m', {0}) - 1) % 3) || ' months')",
    start_of_month: "strftime('%Y-%m-01T00:00:00', {0})",
    start_of_week: "strftime('%Y-%m-%dT00:00:00', {0}, '-6 days', 'weekday 1')",
    start_of_day: "strftime('%Y-%m-%dT00:00:00', {0})",
    year: "CAST(strftime('%Y', {0}) AS INTEGER)",
    quarter: "((strftime('%m', {0}) + 2) / 3)",
    month: "CAST(strftime('%m', {0}) AS INTEGER)",
    day: "CAST(strftime('%d', {0}) AS INTEGER)",
    year_text: "strftime('%Y', {0})",
    month_text: "strftime('%Y-%m', {0})",
    day_text: "strftime('%Y-%m-%d', {0})",
  },
};

/**
 * The dialect's SQL template for a function with this many operands. Undefined if the engine cannot match DuckDB's
 * result.
 */
export function templateOf(name: FunctionName, operands: number, dialect: SqlDialect): string | undefined {
  if (name !== "case") return TEMPLATES[dialect][name];
  const branches = Array.from({ length: (operands - 1) / 2 }, (_, at) => `WHEN {${2 * at}} THEN {${2 * at + 1}}`);
  return `CASE ${branches.join(" ")} ELSE {${operands - 1}} END`;
}
