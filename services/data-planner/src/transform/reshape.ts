import { exactNumber, isJsonObject, type Json, type JsonObject, parseExactJson } from "@weir/core";
import { vocabulary } from "../values/words.ts";

/** Whether a value is valid for a part of the target's schema. */
export type Fits = (value: Json, schema: JsonObject) => boolean;

const PLAIN_NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/;

export const schemaAt = (schema: Json | undefined): JsonObject => (isJsonObject(schema) ? schema : {});
const sameField = (a: string, b: string): boolean =>
  a === b || (vocabulary(a).length > 0 && vocabulary(a).join("") === vocabulary(b).join(""));

/**
 * Makes a value fit a schema by picking, renaming and converting alone. `name` is what the value is for. Undefined
 * where that cannot be done, or could be done in several ways.
 */
export function reshape(value: Json, schema: JsonObject, name: string | undefined, fits: Fits): Json | undefined {
  if (fits(value, schema)) return value;
  const branches = [schema.anyOf, schema.oneOf].find(Array.isArray);
  const candidates = branches
    ? branches.map((branch) => reshape(value, schemaAt(branch), name, fits))
    : conversions(value, schema, name, fits);
  const converted = candidates.find((candidate) => candidate !== undefined && fits(candidate, schema));
  if (converted !== undefined) return converted;
  const inner = innerValue(value, name);
  return inner === undefined ? undefined : reshape(inner, schema, name, fits);
}

function conversions(value: Json, schema: JsonObject, name: string | undefined, fits: Fits): (Json | undefined)[] {
  const types = [schema.type].flat();
  if (types.includes("array")) {
    const items = Array.isArray(value)
      ? value
      : (recordsOf(value) ?? innerList(value, name) ?? (parsedJson(value) === undefined && [value]));
    const reshaped = (items || [undefined]).map((item: Json | undefined) =>
      item === undefined ? item : reshape(item, schemaAt(schema.items), name, fits),
    );
    return reshaped.includes(undefined) ? [] : [reshaped as Json[]];
  }
  if (isJsonObject(value)) return schema.properties ? [pickFields(value, schema, fits)] : [];
  if (typeof value === "number" || typeof value === "boolean") return [String(value)];
  if (typeof value !== "string") return [];
  const text = value.trim();
  const choices: readonly Json[] = Array.isArray(schema.enum) ? schema.enum : [true, false];
  return [
    PLAIN_NUMBER.test(text) ? exactNumber(text) : undefined,
    choices.find((choice) => String(choice).toLowerCase() === text.toLowerCase()),
  ];
}

/**
 * Fills each of the schema's fields from the value's field of that name, in any spelling: at the top level, or else at
 * a unique nested place.
 */
function pickFields(value: JsonObject, schema: JsonObject, fits: Fits): Json | undefined {
  const picked: [string, Json][] = [];
  for (const [name, field] of Object.entries(schemaAt(schema.properties))) {
    const found = fieldNamed(value, name);
    if (found === undefined) continue;
    const reshaped = reshape(found, schemaAt(field), name, fits);
    if (reshaped !== undefined) picked.push([name, reshaped]);
    else if (found !== null) return undefined;
  }
  return picked.length > 0 ? Object.fromEntries(picked) : undefined;
}

function fieldNamed(value: JsonObject, name: string): Json | undefined {
  if (Object.hasOwn(value, name)) return value[name];
  const own = Object.entries(value)
    .filter(([key]) => sameField(key, name))
    .map(([, field]) => field);
  const below = (): (Json | undefined)[] =>
    Object.values(value)
      .filter(isJsonObject)
      .map((part) => fieldNamed(part, name))
      .filter((field) => field !== undefined);
  const found = own.length > 0 ? own : below();
  return found.length === 1 ? found[0] : undefined;
}

/** The rows of `{ columns, rows }` as objects. */
function recordsOf(value: Json): JsonObject[] | undefined {
  if (!isJsonObject(value) || !Array.isArray(value.columns) || !Array.isArray(value.rows)) return undefined;
  const { columns, rows } = value;
  return rows.map((row) => Object.fromEntries(columns.map((heading, index) => [heading, row?.[index] ?? null])));
}

function innerList(value: Json, name: string | undefined): readonly Json[] | undefined {
  const inner = isJsonObject(value) ? innerValue(value, name) : undefined;
  return Array.isArray(inner) ? inner : undefined;
}

function parsedJson(value: Json): Json | undefined {
  if (typeof value !== "string" || !/^\s*[[{]/.test(value)) return undefined;
  try {
    return parseExactJson(value);
  } catch {
    return undefined;
  }
}

/** What a value wraps: the JSON in a text, a table's rows, a list's only item, or the named or only field. */
function innerValue(value: Json, name: string | undefined): Json | undefined {
  if (Array.isArray(value)) return value.length === 1 ? value[0] : undefined;
  if (!isJsonObject(value)) return parsedJson(value);
  const fields = Object.values(value);
  return (
    recordsOf(value) ??
    (name === undefined ? undefined : fieldNamed(value, name)) ??
    (fields.length === 1 ? fields[0] : undefined)
  );
}
