import { capabilitiesOf } from "@weir/connectors";
import { WeirError } from "@weir/core";
import type { CatalogColumn } from "@weir/messages";
import { type Column, storedAs, typeOf } from "../plan/columns.ts";
import { type Comparison, call, compare, type Expression, value } from "../plan/expression.ts";
import type { ColumnAddress } from "../plan/plan.ts";
import { localTime, utcTime } from "./time-zone.ts";

const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d(?:\.\d+)?)?(Z|[+-]\d\d(?::?\d\d)?)?)?$/;
const OTHER_DATE = /^\d{1,4}[/.-]\d{1,2}[/.-]\d{2,4}\b/;
const MONTHS = "january february march april may june july august september october november december".split(" ");
const MONTH = `(?:${MONTHS.flatMap((name) => [name, name.slice(0, 3)]).join("|")}|sept)\\.?`;
/** Dates whose order as text is not their order in time. `1.2.10` is left out, since it is more often a version. */
const UNSORTABLE_DATE = new RegExp(
  `^(?:${[
    String.raw`\d\d?[/-]\d\d?[/-]\d\d(?:\d\d)?`,
    String.raw`\d\d?\.\d\d?\.\d{4}`,
    String.raw`\d{4}[/-](?:\d[/-]\d\d?|\d\d[/-]\d)`,
    String.raw`(?:\d\d?[ -])?${MONTH}[ -](?:\d\d?,? )?\d\d(?:\d\d)?`,
  ].join("|")})(?:,? \\d\\d?:.*)?$`,
  "i",
);
const MIDNIGHT = "T00:00:00";
const DAY_MS = 86_400_000;

export interface TimeContext {
  readonly columns: readonly Column[];
  readonly timeZone: string;
  readonly fromModel: boolean;
}

function sampleOf({ profile }: CatalogColumn): string[] {
  const values = [profile?.min, profile?.max, ...(profile?.values ?? []).map((coded) => coded.value)];
  return values.filter((one) => one !== undefined && one !== "").map(String);
}

/**
 * The format of a column's sampled values: ISO dates, ISO times, or another format. Undefined if they do not look like
 * dates.
 */
export function layoutOf(column: CatalogColumn): "day" | "time" | "other" | undefined {
  const sample = sampleOf(column);
  const times = sample.map((text) => ISO_TIME.exec(text));
  if (sample.length > 0 && times.every((parts) => parts)) return times.some((parts) => parts?.[2]) ? "time" : "day";
  const isOther = column.type === "text" ? sample.some((text) => OTHER_DATE.test(text)) : sample.length > 0;
  return isOther ? "other" : undefined;
}

/** Throws where a column holds dates as text whose order is not that of time. */
export function assertSortable(column: CatalogColumn): void {
  if (column.type !== "text" || !sampleOf(column).some((text) => UNSORTABLE_DATE.test(text))) return;
  const cause = `${column.name} holds values that are not ISO dates, and would sort by their letters.`;
  throw new WeirError(
    "bad_query",
    `${cause} Say in SQL how they are written, as in strptime(${column.name}, '%d/%m/%Y').`,
  );
}

/** Whether a column holds instants, which fall on different days in different zones. */
export function holdsInstants({ source, column }: ColumnAddress): boolean {
  const { kind } = source.connection;
  const { nativeType = "" } = column;
  const sample = sampleOf(column);
  // A store with no type for days keeps each as its midnight in UTC.
  if (kind === "mongodb" && sample.length > 0 && sample.every((text) => /T00:00:00(?:\.0+)?Z$/.test(text)))
    return false;
  if (/with time zone/i.test(nativeType) || (kind === "mysql" && /^timestamp/i.test(nativeType))) return true;
  return (kind === "mongodb" && column.type === "timestamp") || sample.some((text) => ISO_TIME.exec(text)?.[4]);
}

const isInSqlite = (stored: ReturnType<typeof storedAs>): boolean =>
  stored !== undefined && capabilitiesOf(stored.source).dialect === "sqlite";

/**
 * Converts a text expression to a date or a timestamp, reading it as ISO. With `strictly`, SQLite's date columns are
 * validated too.
 */
function typedTime(expression: Expression, { columns }: TimeContext, strictly: boolean): Expression {
  const type = typeOf(expression, columns);
  const stored = storedAs(expression, columns);
  const isUnchecked = strictly && isInSqlite(stored) && (type === "date" || type === "timestamp");
  if (type !== "text" && !isUnchecked) return expression;
  const isDay =
    expression.kind === "value"
      ? String(expression.value).length === "yyyy-mm-dd".length
      : type === "date" || (stored && layoutOf(stored.column) === "day");
  if (isDay && expression.kind === "value") return call("date", expression);
  return isDay ? call("date", call("timestamp", expression)) : call("timestamp", expression);
}

/** Converts an expression to a date or a time in the request's time zone. */
export function asLocalTime(expression: Expression, context: TimeContext, strictly = true): Expression {
  const stored = storedAs(expression, context.columns);
  const time = typedTime(expression, context, strictly);
  const isShifted = context.timeZone !== "UTC" && stored && holdsInstants(stored);
  return isShifted ? call("local_time", time, value(context.timeZone)) : time;
}

interface TimeConstant {
  readonly day: string;
  /** The full timestamp, with no offset. */
  readonly time: string;
  readonly isDay: boolean;
  /** True if the constant was written as a date or a timestamp, and not as bare text. */
  readonly isTyped: boolean;
}

/**
 * The date or time that a constant expression holds, in the request's time zone. Undefined for any other expression.
 */
function timeConstantOf(expression: Expression, timeZone: string): TimeConstant | undefined {
  const isTyped = expression.kind === "call" && (expression.name === "date" || expression.name === "timestamp");
  const constant = isTyped ? expression.operands[0] : expression;
  const parts = constant?.kind === "value" && typeof constant.value === "string" && ISO_TIME.exec(constant.value);
  if (!parts) return undefined;
  const [, day, minutes, seconds = ":00", offset] = parts;
  const written = `${day}T${minutes ?? "00:00"}${seconds.replace(/\.0+$/, "")}`;
  const now = new Date(`${written}${offset?.replace(/^(.\d\d)$/, "$1:00") ?? "Z"}`);
  if (Number.isNaN(now.getTime())) return undefined;
  const time = offset ? localTime({ now, timeZone }) : written;
  return { day: time.split("T")[0] as string, time, isDay: minutes === undefined, isTyped };
}

/** A comparison in which times compare as times, however they are stored. A constant must be on the right. */
export function compareTimes(
  left: Expression,
  operator: Comparison,
  right: Expression,
  context: TimeContext,
): Expression {
  const types = [left, right].map((side) => typeOf(side, context.columns));
  const constantTime = timeConstantOf(right, context.timeZone);
  const isTime = (type: unknown): boolean => type === "date" || type === "timestamp";
  if (constantTime && (isTime(types[0]) || types[0] === "text"))
    return compareWithConstant(left, operator, constantTime, context) ?? compare(left, operator, right);
  if (!types.some(isTime) || types[0] === types[1] || right.kind === "value") return compare(left, operator, right);
  return compare(asLocalTime(left, context), operator, asLocalTime(right, context));
}

/**
 * Compares a column with a constant time. It avoids wrapping the column in a function where it can, so that an index
 * applies. Undefined if two texts are compared.
 */
function compareWithConstant(
  subject: Expression,
  operator: Comparison,
  constantTime: TimeConstant,
  context: TimeContext,
): Expression | undefined {
  const type = typeOf(subject, context.columns);
  const stored = storedAs(subject, context.columns);
  const layout = stored && layoutOf(stored.column);
  if (type === "text" && layout === undefined && !constantTime.isTyped) return undefined;
  const isText = type === "text" || isInSqlite(stored);
  const holdsDays = isText && layout !== undefined ? layout === "day" : type === "date";
  if (holdsDays && constantTime.time.endsWith(MIDNIGHT)) return compare(subject, operator, value(constantTime.day));

  const time = isText || holdsDays ? call("timestamp", subject) : subject;
  const bound = (sign: Comparison, local: string): Expression =>
    compare(time, sign, value(stored && holdsInstants(stored) ? utcTime(local, context.timeZone) : local));
  if (!context.fromModel || !constantTime.isDay || operator === "<" || operator === ">=")
    return bound(operator, constantTime.time);
  // A date in a comparison means the whole day, whereas SQL would read it as midnight.
  const end = `${new Date(Date.parse(constantTime.day) + DAY_MS).toISOString().split("T")[0]}${MIDNIGHT}`;
  if (operator === "<=" || operator === ">") return bound(operator === "<=" ? "<" : ">=", end);
  const within: Expression = { kind: "and", operands: [bound(">=", constantTime.time), bound("<", end)] };
  return operator === "=" ? within : { kind: "not", operands: [within] };
}
