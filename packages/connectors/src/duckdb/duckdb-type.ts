import { isJsonObject, type Json } from "@weir/core";
import type { ColumnType } from "@weir/messages";
import { commonType, typeOfValue } from "../column-type.ts";
import { quote } from "./engine.ts";

export const DUCKDB_TYPES: Readonly<Record<ColumnType, string>> = {
  text: "VARCHAR",
  integer: "BIGINT",
  number: "DOUBLE",
  boolean: "BOOLEAN",
  date: "DATE",
  timestamp: "TIMESTAMP",
  binary: "VARCHAR",
  array: "JSON[]",
  json: "JSON",
};

export function elementTypes(value: Json | undefined): (ColumnType | undefined)[] {
  return Array.isArray(value) ? value.map(typeOfValue) : [];
}

/** SQL that turns JSON text into a list, of scalars where its elements are all such. */
export function toList(text: string, elements: ReadonlySet<ColumnType | undefined>): string {
  const element = elements.has("json") || elements.has("array") ? "json" : commonType(elements);
  return `CAST(CAST(${text} AS JSON) AS ${DUCKDB_TYPES[element]}[])`;
}

const DECIMAL_DIGITS = 38;
/** Numbers with more decimal places are measurements, which a double holds as they are. Money has fewer. */
const MAX_MONEY_SCALE = 6;
const MAX_BIGINT_DIGITS = 18;
const ZONED_TIME = /:\d\d(?:\.\d+)?(?:Z|[+-]\d\d(?::?\d\d)?)$/;

/** The DuckDB type that holds these values exactly. A cast would round a fraction or drop a time without complaint. */
export function typeThatHolds(declared: ColumnType, all: readonly Json[]): string {
  const values = all.filter((value) => value !== null && value !== "");
  if (declared === "integer" || declared === "number") return numberType(declared, values);
  if (declared === "date" || declared === "timestamp") {
    if (values.some((value) => ZONED_TIME.test(String(value)))) return "TIMESTAMPTZ";
    if (values.some((value) => String(value).length > "yyyy-mm-dd".length)) return DUCKDB_TYPES.timestamp;
  }
  const isMixed = declared === "array" && all.some((value) => value !== null && !Array.isArray(value));
  const record = declared === "array" && !isMixed ? structThatHolds(values.flat()) : undefined;
  return record ? `${record}[]` : DUCKDB_TYPES[isMixed ? "json" : declared];
}

/** The struct type of records that all have the same fields, so that SQL can add and compare those. */
function structThatHolds(records: readonly Json[]): string | undefined {
  const [first] = records;
  if (!isJsonObject(first) || !records.every(isJsonObject)) return undefined;
  const names = Object.keys(first);
  // DuckDB's field names ignore case, and cannot be empty.
  const areNames = new Set(names.filter(Boolean).map((name) => name.toLowerCase())).size === names.length;
  const isUniform = records.every(
    (each) => Object.keys(each).length === names.length && names.every((name) => name in each),
  );
  if (names.length === 0 || !areNames || !isUniform) return undefined;
  const fields = names.map((name) => {
    const values = records.map((each) => each[name] ?? null);
    const types = new Set(values.map(typeOfValue));
    const type = commonType(types);
    const isScalar =
      type !== "array" && (type !== "text" || values.every((value) => typeof (value ?? "") === "string"));
    return `${quote(name)} ${typeThatHolds(isScalar ? type : "json", values)}`;
  });
  return `STRUCT(${fields.join(", ")})`;
}

function numberType(declared: "integer" | "number", values: readonly Json[]): string {
  let [digits, scale, isLong] = [0, 0, false];
  for (const value of values) {
    const [, whole, fraction = ""] = /^-?(\d+)(?:\.(\d+))?$/.exec(String(value)) ?? [];
    if (whole === undefined) return DUCKDB_TYPES.number;
    digits = Math.max(digits, whole.length);
    scale = Math.max(scale, fraction.length);
    isLong ||= typeof value === "string";
  }
  if (digits + scale > DECIMAL_DIGITS || (scale > MAX_MONEY_SCALE && !isLong)) return DUCKDB_TYPES.number;
  if (scale > 0 || declared === "number") return `DECIMAL(${DECIMAL_DIGITS}, ${scale})`;
  return digits > MAX_BIGINT_DIGITS ? "HUGEINT" : DUCKDB_TYPES.integer;
}
