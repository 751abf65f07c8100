import { exactNumber, type Json } from "@weir/core";

/** Converts an object of one of a driver's own classes. Undefined for one whose fields are to be converted. */
type Convert = (value: object) => Json | undefined;

/** A value from a database driver as `Rows` hold it. */
export function toJson(value: unknown, convert: Convert = byOwnMethod): Json {
  if (typeof value === "bigint") return exactNumber(value);
  if (typeof value === "number" && !Number.isFinite(value)) return String(value);
  if (typeof value !== "object" || value === null) return (value ?? null) as Json;
  if (Array.isArray(value)) return value.map((item) => toJson(item, convert));
  if (value instanceof Uint8Array || value instanceof Int8Array || value instanceof ArrayBuffer)
    return Buffer.from(value as Uint8Array).toString("base64");
  const converted = convert(value);
  if (converted !== undefined) return converted;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, toJson(field, convert)]));
}

const byOwnMethod: Convert = (value) =>
  "toJSON" in value && typeof value.toJSON === "function" ? toJson(value.toJSON()) : undefined;

/** For an object of any class but `Object`, its text. */
export const instanceAsText: Convert = (value) =>
  Object.getPrototypeOf(value) === Object.prototype ? undefined : String(value);
