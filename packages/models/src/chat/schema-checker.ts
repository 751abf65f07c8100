import {
  canonicalJson,
  isLongNumeral,
  type Json,
  type JsonObject,
  mapLongNumerals,
  messageOf,
  onFirstUse,
  WeirError,
} from "@weir/core";
import type { ErrorObject, Options, ValidateFunction } from "ajv";
import { LRUCache } from "lru-cache";
import { pointerPath } from "./pointer-path.ts";

const MAX_COMPILED_SCHEMAS = 2000;

export interface SchemaIssue {
  readonly path: readonly string[];
  readonly message: string;
}

/** What is wrong with a value. Empty where it fits. */
export type CheckValue = (value: unknown) => SchemaIssue[];

/** Throws `invalid_schema` for a schema that cannot be compiled. */
export type CompileSchema = (schema: JsonObject) => CheckValue;

/** Loads the JSON Schema validator on first use. It reads 2020-12, and draft 7 where `$schema` or a tuple says so. */
export const loadSchemaCompiler: () => Promise<CompileSchema> = onFirstUse(createCompiler).get;

async function createCompiler(): Promise<CompileSchema> {
  const [{ Ajv }, { Ajv2020 }, { fullFormats }] = await Promise.all([
    import("ajv"),
    import("ajv/dist/2020.js"),
    import("ajv-formats/dist/formats.js"),
  ]);
  const options: Options = {
    strict: false,
    logger: false,
    meta: false,
    validateSchema: false,
    ownProperties: true,
    inlineRefs: false,
    formats: fullFormats,
    code: { optimize: false, regExp: Object.assign(lenientRegExp, { code: "new RegExp" }) },
  };
  const compiled = new LRUCache<string, CheckValue>({ max: MAX_COMPILED_SCHEMAS });
  return ({ $schema: dialect, ...schema }) => {
    const key = canonicalJson(schema);
    const known = compiled.get(key);
    if (known) return known;
    const older = String(dialect).includes("draft-0") || key.includes('"items":[');
    let validate: ValidateFunction;
    try {
      validate = new (older ? Ajv : Ajv2020)(options).compile(/\d{16}/.test(key) ? withNumericBounds(schema) : schema);
    } catch (cause) {
      throw new WeirError("invalid_schema", `The JSON Schema is not valid: ${messageOf(cause)}`, { cause });
    }
    // A number that a double cannot hold travels as text, and is checked as the nearest double.
    const fits = (value: unknown): boolean =>
      validate(value) || validate(mapLongNumerals(value as Json, schema, Number));
    const check: CheckValue = (value) => (fits(value) ? [] : (validate.errors ?? []).map(toIssue));
    compiled.set(key, check);
    return check;
  };
}

/** A bound such as the largest 64-bit integer has become text, if the schema was read as exact JSON. */
function withNumericBounds(schema: JsonObject): JsonObject {
  return JSON.parse(JSON.stringify(schema), (key, part: unknown) =>
    /(?:imum|^multipleOf)$/.test(key) && isLongNumeral(part) ? Number(part) : part,
  );
}

/** Patterns from other languages use escapes, such as `\_`, that JavaScript's Unicode mode refuses. */
function lenientRegExp(pattern: string, flags: string): RegExp {
  try {
    return new RegExp(pattern, flags);
  } catch {
    return new RegExp(pattern);
  }
}

function toIssue({ instancePath, keyword, params, message = "is not valid" }: ErrorObject): SchemaIssue {
  const path = pointerPath(instancePath.replaceAll("%", "%25"));
  if (keyword === "required") return { path: [...path, params.missingProperty], message: "is required" };
  if (keyword === "additionalProperties")
    return { path: [...path, params.additionalProperty], message: "is not allowed" };
  if (keyword === "enum") return { path, message: `must be one of ${JSON.stringify(params.allowedValues)}` };
  return { path, message };
}
