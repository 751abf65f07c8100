import { z } from "zod";

export type Json = null | boolean | number | string | readonly Json[] | JsonObject;
export type JsonObject = { readonly [key: string]: Json | undefined };

/** Any JSON value. It does not walk the value: whatever crosses the log has been through `JSON.parse`. */
export const JsonSchema = z.unknown() as z.ZodType<Json, Json>;

/** A JSON object, such as a JSON Schema. */
export const JsonObjectSchema = z.record(z.string(), JsonSchema) as z.ZodType<Record<string, Json>, JsonObject>;

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** `object[key]`, for a key that came from outside: "constructor" finds nothing. */
export function ownValue<T>(object: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return object !== undefined && Object.hasOwn(object, key) ? object[key] : undefined;
}

/** The value at a path of keys and array indices, or undefined. */
export function valueAt(value: Json | undefined, path: readonly string[]): Json | undefined {
  let found = value;
  for (const key of path) {
    if (typeof found !== "object" || found === null) return undefined;
    found = ownValue(found as JsonObject, key);
  }
  return found;
}

/** A deep copy, for a value that leaves the fold's state for code that might change it. */
export function cloneJson<T extends Json | undefined>(value: T): T {
  return typeof value === "object" && value !== null ? (JSON.parse(JSON.stringify(value)) as T) : value;
}

/** JSON text with sorted keys, so that equal values give equal text. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(value ?? null, (_key, part: unknown) =>
    isJsonObject(part) ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) : part,
  );
}
