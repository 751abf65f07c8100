import type { Json } from "@weir/core";
import type { ColumnType } from "@weir/messages";

const TYPE_NAMES: readonly (readonly [RegExp, ColumnType])[] = [
  [/\[\d*\]$|^(?:array|list)\b/, "array"],
  [/^(?:json|struct|map|object|variant|union)/, "json"],
  [/^bool|^tinyint\(1\)/, "boolean"],
  [/^(?:u?(?:tiny|small|medium|big|huge)?int(?:eger|\d+)?|(?:big|small)?serial|long|year|unsigned)\b/, "integer"],
  [/^(?:real|float|double|dec|num)/, "number"],
  [/^(?:timestamp|datetime)/, "timestamp"],
  [/^date\b/, "date"],
  [/^(?:\w*blob|bytea|(?:var)?binary|bindata)/, "binary"],
];

/** The type that a source's own name for one stands for. Whatever is unknown travels as text. */
export function columnTypeOf(nativeType: string): ColumnType {
  const name = nativeType.trim().toLowerCase();
  return TYPE_NAMES.find(([pattern]) => pattern.test(name))?.[1] ?? "text";
}

/** Undefined for a null, which fits any type. */
export function typeOfValue(value: Json | undefined): ColumnType | undefined {
  if (value === null || value === undefined) return undefined;
  if (typeof value === "number") return Number.isInteger(value) ? "integer" : "number";
  if (typeof value === "object") return Array.isArray(value) ? "array" : "json";
  return typeof value === "boolean" ? "boolean" : "text";
}

/** The narrowest type that holds values of all these types. */
export function commonType(types: Iterable<ColumnType | undefined>): ColumnType {
  const seen = [...new Set(types)].filter((type) => type !== undefined);
  const allAmong = (...allowed: ColumnType[]): boolean => seen.every((type) => allowed.includes(type));
  if (seen.length <= 1) return seen[0] ?? "text";
  if (allAmong("integer", "number")) return "number";
  if (allAmong("date", "timestamp")) return "timestamp";
  return allAmong("array", "json") ? "json" : "text";
}

/** `2024-01-02 03:04:05+00` as `2024-01-02T03:04:05Z`. */
export function isoTimestamp(text: string): string {
  return text.replace(" ", "T").replace(/\+00(?::00)?$/, "Z");
}
