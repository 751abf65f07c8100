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

/** Past this depth a value may be cyclic, which `JSON.stringify` finds out. */
const MAX_WALKED_DEPTH = 32;

/** A deep copy, as it would come back from JSON text. It throws where `JSON.stringify` does. */
export function cloneJson<T extends Json | undefined>(value: T): T {
  return typeof value === "object" && value !== null ? (copyOf(value, 0, false) as T) : value;
}

/** The values that `constantJson` has deep-frozen. */
const constants = new WeakSet<object>();

/** A copy that no one can change, which `keepJson` therefore need not copy again. */
export function constantJson<T extends Json>(value: T): T {
  const constant = JSON.parse(JSON.stringify(value), (_key, part: unknown) => Object.freeze(part)) as T;
  if (typeof constant === "object" && constant !== null) constants.add(constant);
  return constant;
}

/** As `cloneJson`, for a holder that only reads: the copy shares the parts that came from `constantJson`. */
export function keepJson(value: JsonObject): JsonObject {
  return copyOf(value, 0, true) as JsonObject;
}

/**
 * Walks plain values, which is quicker than JSON text and shares their strings. Anything else is copied through JSON
 * text.
 */
function copyOf(value: unknown, depth: number, sharesConstants: boolean): Json | undefined {
  if (typeof value === "string" || typeof value === "boolean" || value === null || value === undefined) return value;
  // Adding 0 turns -0 into 0.
  if (typeof value === "number") return Number.isFinite(value) ? value + 0 : null;
  if (sharesConstants && constants.has(value as object)) return value as Json;
  const prototype = depth < MAX_WALKED_DEPTH && Object.getPrototypeOf(value);
  if (prototype === Array.prototype) {
    const items: Json[] = [];
    for (const item of value as unknown[]) items.push(copyOf(item, depth + 1, sharesConstants) ?? null);
    return items;
  }
  if (prototype !== Object.prototype) return throughText(value);
  const copy: Record<string, Json> = {};
  for (const key in value) {
    const given = (value as JsonObject)[key];
    if (given === undefined) continue;
    if (key === "__proto__" || key === "toJSON") return throughText(value);
    const part = copyOf(given, depth + 1, sharesConstants);
    if (part !== undefined) copy[key] = part;
  }
  return copy;
}

function throughText(value: unknown): Json | undefined {
  const text = JSON.stringify(value) as string | undefined;
  return text === undefined ? undefined : (JSON.parse(text) as Json);
}

/** Whether a value is the same as some JSON, down to the order of its keys. */
export function isSameJson(json: Json | undefined, value: unknown): boolean {
  if (json === value) return true;
  if (typeof json !== "object" || json === null) return false;
  if (Array.isArray(json)) {
    return (
      Array.isArray(value) && value.length === json.length && json.every((item, at) => isSameJson(item, value[at]))
    );
  }
  if (!isJsonObject(value) || Object.getPrototypeOf(value) !== Object.prototype) return false;
  const keys = Object.keys(value);
  let at = 0;
  for (const key in json) if (key !== keys[at++] || !isSameJson((json as JsonObject)[key], value[key])) return false;
  return at === keys.length;
}

/** Characters that JSON may write as an escape. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: JSON escapes exactly these
const ESCAPED = /["\\\u0000-\u001f\ud800-\udfff]/;

/** `JSON.stringify(value).length`, without making the text. */
export function jsonLength(value: Json): number {
  if (typeof value === "string" && !ESCAPED.test(value)) return value.length + 2;
  if (!isJsonObject(value)) return JSON.stringify(value).length;
  let length = 1;
  for (const key of Object.keys(value)) {
    const part = value[key];
    if (part !== undefined) length += jsonLength(key) + jsonLength(part) + 2;
  }
  return Math.max(length, 2);
}

/** JSON text with sorted keys, so that equal values give equal text. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(value ?? null, (_key, part: unknown) =>
    isJsonObject(part) ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) : part,
  );
}
