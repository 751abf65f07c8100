import { isLongNumeral } from "../exact-number.ts";
import { isJsonObject, type Json, type JsonObject, ownValue } from "../json.ts";

/** The JSON types that a schema allows, or undefined where it does not say. */
export function schemaTypes(schema: JsonObject): string[] | undefined {
  if (typeof schema.type === "string") return [schema.type];
  if (Array.isArray(schema.type)) return schema.type.map(String);
  if (Array.isArray(schema.enum)) return [...new Set(schema.enum.flatMap(jsonTypeOf))];
  const options = schema.anyOf ?? schema.oneOf;
  if (!Array.isArray(options)) return undefined;
  const types = options.map((option) => (isJsonObject(option) ? schemaTypes(option) : undefined));
  return types.includes(undefined) ? undefined : (types.flat() as string[]);
}

/** As a schema's `type`. The text of a number that a double cannot hold is both a text and a number. */
export function jsonTypeOf(value: Json): string | string[] {
  if (isLongNumeral(value)) return ["string", "number"];
  if (value === null) return "null";
  if (Array.isArray(value)) return "array";
  return Number.isInteger(value) ? "integer" : typeof value;
}

export function schemaProperties(schema: JsonObject): Readonly<Record<string, JsonObject>> {
  const entries = Object.entries(isJsonObject(schema.properties) ? schema.properties : {});
  return Object.fromEntries(entries.map(([name, property]) => [name, isJsonObject(property) ? property : {}]));
}

export function schemaItems(schema: JsonObject): JsonObject {
  return isJsonObject(schema.items) ? schema.items : {};
}

const widen = (type: string): string => (type === "integer" ? "number" : type);

/**
 * Whether a value of one schema may suit another. It is false only where none can, so that a loosely described port
 * refuses no plan. The value itself is checked when its step starts.
 */
export function schemaFits(given: JsonObject, wanted: JsonObject): boolean {
  const [givenTypes, wantedTypes] = [schemaTypes(given)?.map(widen), schemaTypes(wanted)?.map(widen)];
  if (!givenTypes || !wantedTypes) return true;
  return givenTypes.some((type) => {
    if (!wantedTypes.includes(type) || (type === "null" && givenTypes.length > 1)) return false;
    if (type === "array") return schemaFits(schemaItems(given), schemaItems(wanted));
    return type !== "object" || propertiesFit(given, wanted);
  });
}

function propertiesFit(given: JsonObject, wanted: JsonObject): boolean {
  const [has, wants] = [schemaProperties(given), schemaProperties(wanted)];
  return (Array.isArray(wanted.required) ? wanted.required.map(String) : []).every((name) => {
    const property = ownValue(has, name);
    return property ? schemaFits(property, ownValue(wants, name) ?? {}) : given.additionalProperties !== false;
  });
}

/** A short name for a type, such as `string[]` or `{ title, city }`. */
export function describeSchema(schema: JsonObject): string {
  if (Array.isArray(schema.enum)) return schema.enum.map((option) => JSON.stringify(option)).join(" | ");
  const names = schemaTypes(schema)?.map((type) => {
    if (type === "array") return `${describeSchema(schemaItems(schema))}[]`;
    const fields = type === "object" ? Object.keys(schemaProperties(schema)) : [];
    return fields.length > 0 ? `{ ${fields.join(", ")} }` : type;
  });
  return names?.join(" | ") ?? "any";
}
