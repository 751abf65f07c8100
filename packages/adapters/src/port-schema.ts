import { isJsonObject, type Json, type JsonObject, valueAt, WeirError } from "@weir/core";
import { pointerPath } from "@weir/models";

const MAX_REFERENCE_HOPS = 32;
const MAX_DEPTH = 64;
const BOUNDS = ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"];
const COUNTS = ["minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"];
const TYPES: ReadonlySet<unknown> = new Set(["string", "number", "integer", "boolean", "array", "object", "null"]);

/** A file is its text, or its bytes in base64 with an optional name and media type. */
export const FILE_SCHEMA: JsonObject = { type: ["string", "object"], format: "binary", required: ["base64"] };

/** What a `$ref` leads to, under the fields written beside it. Anything else is returned as it is. */
export function dereference(value: Json | undefined, root: JsonObject): JsonObject {
  let found = isJsonObject(value) ? value : {};
  for (let hop = 0; typeof found.$ref === "string"; hop++) {
    const { $ref: reference, ...beside } = found;
    if (hop === MAX_REFERENCE_HOPS)
      throw new WeirError("invalid_document", `the reference ${reference} only leads back to itself`);
    found = { ...targetOf(reference, root), ...beside };
  }
  return found;
}

function targetOf(reference: string, root: JsonObject): JsonObject {
  const target = reference.startsWith("#") ? valueAt(root, pointerPath(reference)) : undefined;
  if (target === undefined) throw new WeirError("invalid_document", `the reference ${reference} leads nowhere`);
  return isJsonObject(target) ? target : {};
}

/**
 * A schema of OpenAPI 2.0 or 3, or of any JSON Schema draft, as one of 2020-12 that stands alone. It takes along the
 * definitions that it needs, nearest first, until `budgetBytes` are used; those further off accept anything. So it may
 * accept more than the original, and never less.
 */
export function portSchema(schema: Json | undefined, root: JsonObject, budgetBytes: number): JsonObject {
  const names = new Map<string, string>();
  const refer = (reference: string): JsonObject => {
    const name =
      names.get(reference) ?? `${pointerPath(reference).at(-1)?.replace(/\W/g, "_") ?? "root"}_${names.size}`;
    names.set(reference, name);
    return { $ref: `#/$defs/${name}` };
  };
  const top = dereference(schema, root);
  const port = convert(top, { root, refer }, 0);
  const definitions: Record<string, Json> = {};
  let left = budgetBytes;
  // Converting a definition adds those that it refers to, and the loop goes on over them.
  for (const [reference, name] of names) {
    const definition = left > 0 ? convert(dereference({ $ref: reference }, root), { root, refer }, 0) : {};
    definitions[name] = definition;
    left -= JSON.stringify(definition).length;
  }
  return {
    ...port,
    ...(typeof top.description === "string" && { description: top.description }),
    ...(names.size > 0 && { $defs: definitions }),
  };
}

interface Conversion {
  readonly root: JsonObject;
  refer(reference: string): JsonObject;
}

function convert(schema: Json | undefined, conversion: Conversion, depth: number): JsonObject {
  if (!isJsonObject(schema) || depth > MAX_DEPTH) return {};
  const inner = (part: Json | undefined): JsonObject => convert(part, conversion, depth + 1);
  const result: Record<string, Json | undefined> =
    typeof schema.$ref === "string" ? { ...conversion.refer(schema.$ref) } : plainKeywords(schema);

  if (isJsonObject(schema.properties)) {
    result.properties = Object.fromEntries(
      Object.entries(schema.properties).map(([name, part]) => [name, inner(part)]),
    );
  }
  if (Array.isArray(schema.required)) {
    result.required = schema.required.filter(
      (name) => !isReadOnly(valueAt(schema.properties, [name]), conversion.root),
    );
  }
  if (schema.additionalProperties !== undefined && !schema.patternProperties) {
    result.additionalProperties = schema.additionalProperties === false ? false : inner(schema.additionalProperties);
  }
  const tuple = Array.isArray(schema.items) ? schema.items : schema.prefixItems;
  if (Array.isArray(tuple)) result.prefixItems = tuple.map(inner);
  if (isJsonObject(schema.items)) result.items = inner(schema.items);
  if (Array.isArray(schema.allOf)) result.allOf = schema.allOf.map(inner);
  // The choices of a real `oneOf` often overlap, and those cut off by the budget always do.
  const choices = schema.anyOf ?? schema.oneOf;
  if (Array.isArray(choices) && choices.length > 0) result.anyOf = choices.map(inner);

  if (schema.nullable !== true && schema["x-nullable"] !== true) return result;
  const typeSaysAll = result.type !== undefined && !result.enum && !result.anyOf && !result.allOf;
  if (typeSaysAll) return { ...result, type: [...new Set([result.type ?? [], "null"].flat())] };
  return Object.keys(result).length === 0 ? result : { anyOf: [result, { type: "null" }] };
}

export function isReadOnly(property: Json | undefined, root: JsonObject): boolean {
  return dereference(property, root).readOnly === true;
}

/** The keywords that hold no schema. A malformed one is left out, since it would fail every call. */
function plainKeywords(schema: JsonObject): Record<string, Json | undefined> {
  const { type, format, pattern, enum: choices } = schema;
  if (format === "binary" || type === "file" || schema.contentMediaType === "application/octet-stream")
    return { ...FILE_SCHEMA };
  const kept: Record<string, Json | undefined> = {
    type: [type].flat().every((name) => TYPES.has(name)) ? type : undefined,
    enum: Array.isArray(choices) && choices.length > 0 ? choices : undefined,
    const: schema.const,
    default: schema.default,
    format: typeof format === "string" ? format : undefined,
    pattern: typeof pattern === "string" && isPattern(pattern) ? pattern : undefined,
    uniqueItems: schema.uniqueItems === true ? true : undefined,
    ...Object.fromEntries([...BOUNDS, ...COUNTS].map((keyword) => [keyword, asNumber(schema[keyword])])),
  };
  // Draft 4 marks a bound as exclusive with a flag.
  if (schema.exclusiveMinimum === true) kept.exclusiveMinimum = kept.minimum;
  if (schema.exclusiveMaximum === true) kept.exclusiveMaximum = kept.maximum;
  return Object.fromEntries(Object.entries(kept).filter(([, value]) => value !== undefined));
}

function asNumber(value: Json | undefined): number | undefined {
  const number = typeof value === "string" && value.trim() !== "" ? Number(value) : value;
  return typeof number === "number" && Number.isFinite(number) ? number : undefined;
}

/** Other languages have syntax, such as `(?i)`, that JavaScript lacks. The server is left to check those patterns. */
function isPattern(pattern: string): boolean {
  try {
    new RegExp(pattern);
    return !/\\[AZzh]|\[:\w+:\]/.test(pattern);
  } catch {
    return false;
  }
}
