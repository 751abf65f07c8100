import {
  canonicalJson,
  exactNumber,
  isJsonObject,
  type Json,
  type JsonObject,
  parseExactJson,
  valueAt,
  WeirError,
} from "@weir/core";
import { preview, titleOf } from "../ui/format.ts";

const MAX_NESTING = 3;
const YES_OR_NO: readonly Option[] = [
  { value: true, label: "Yes" },
  { value: false, label: "No" },
];

export interface Option {
  readonly value: Json;
  readonly label: string;
}

export interface Field {
  /** Empty where the whole answer is one value. */
  readonly path: readonly string[];
  readonly label: string;
  readonly kind: "text" | "number" | "boolean" | "choice" | "choices" | "list" | "json";
  /** Whether the schema demands it. */
  readonly required: boolean;
  readonly options: readonly Option[];
  readonly schema: JsonObject;
}

/**
 * The text in each field's control. A choice is stored as its option's index, and several choices as indexes separated
 * by spaces.
 */
export type Draft = readonly string[];

/** The controls for a JSON Schema. What has no control of its own is edited as JSON. */
export function fieldsOf(given: JsonObject, path: readonly string[] = [], required = true): Field[] {
  const schema = withoutNull(given);
  const { properties } = schema;
  const label = typeof schema.title === "string" ? schema.title : titleOf(path.join(" ") || "answer");
  if (!isJsonObject(properties) || path.length >= MAX_NESTING)
    return [{ path, label, required, schema, ...controlOf(schema, required) }];
  const demanded: readonly Json[] = Array.isArray(schema.required) ? schema.required : [];
  return Object.entries(properties).flatMap(([name, part]) =>
    fieldsOf(isJsonObject(part) ? part : {}, [...path, name], required && demanded.includes(name)),
  );
}

function withoutNull(schema: JsonObject): JsonObject {
  const { anyOf, type, ...rest } = schema;
  const kinds: readonly Json[] = Array.isArray(type) ? type.filter((name) => name !== "null") : [];
  if (kinds.length === 1) return { ...schema, type: kinds[0] };
  const others: readonly Json[] = Array.isArray(anyOf)
    ? anyOf.filter((part) => valueAt(part, ["type"]) !== "null")
    : [];
  return others.length === 1 && isJsonObject(others[0]) ? { ...others[0], ...rest } : schema;
}

function optionsOf(schema: Json | undefined): Option[] | undefined {
  if (!isJsonObject(schema)) return undefined;
  if (Array.isArray(schema.enum)) return schema.enum.map((value: Json) => ({ value, label: preview(value) }));
  const parts = schema.oneOf ?? schema.anyOf;
  if (!Array.isArray(parts) || !parts.every((part) => isJsonObject(part) && part.const !== undefined)) return undefined;
  return parts.map((part: JsonObject) => ({ value: part.const as Json, label: preview(part.title ?? part.const) }));
}

function controlOf(schema: JsonObject, required: boolean): Pick<Field, "kind" | "options"> {
  const [one, many] = [optionsOf(schema), optionsOf(schema.items)];
  if (one) return { kind: "choice", options: one };
  if (many) return { kind: "choices", options: many };
  const { type } = schema;
  // A checkbox cannot be left unset.
  if (type === "boolean" && !required && schema.default === undefined) return { kind: "choice", options: YES_OR_NO };
  if (type === "string" || type === "boolean") return { kind: type === "string" ? "text" : type, options: [] };
  if (type === "number" || type === "integer") return { kind: "number", options: [] };
  return { kind: valueAt(schema, ["items", "type"]) === "string" ? "list" : "json", options: [] };
}

export function draftOf(fields: readonly Field[], value: Json | undefined): Draft {
  return fields.map((field) => textOf(field, valueAt(value, field.path) ?? field.schema.default));
}

function textOf({ kind, options }: Field, value: Json | undefined): string {
  if (value === undefined || value === null) return "";
  const items: readonly Json[] = Array.isArray(value) && kind !== "choice" ? value : [value];
  if (kind === "choice" || kind === "choices") {
    const wanted = new Set(items.map(canonicalJson));
    return options.flatMap((option, at) => (wanted.has(canonicalJson(option.value)) ? [at] : [])).join(" ");
  }
  if (kind === "list")
    return items.map((item) => (/[,"\n]|^\s|\s$|^$/.test(String(item)) ? JSON.stringify(item) : item)).join(", ");
  if (kind === "boolean") return value === true ? "true" : "";
  if (kind === "json") return JSON.stringify(value, null, 2);
  return typeof value === "object" ? "" : String(value);
}

/** The value that a draft stands for. An optional field that is left empty is left out. */
export function answerOf(fields: readonly Field[], draft: Draft): Json {
  let answer: Json = {};
  for (const [at, field] of fields.entries()) {
    const value = read(field, draft[at] ?? "");
    if (value !== undefined) answer = withValue(answer, field.path, value);
  }
  return answer;
}

/** The fields that had a value and now have none. */
export function emptiedFields(fields: readonly Field[], before: Json, after: Json): Field[] {
  return fields.filter(({ path }) => (valueAt(before, path) ?? "") !== "" && (valueAt(after, path) ?? "") === "");
}

function withValue(whole: Json | undefined, [key, ...rest]: readonly string[], value: Json): Json {
  if (key === undefined) return value;
  return { ...(isJsonObject(whole) ? whole : {}), [key]: withValue(valueAt(whole, [key]), rest, value) };
}

function read({ kind, options, required, label, schema }: Field, text: string): Json | undefined {
  if (kind === "boolean") return text !== "";
  if ((kind === "text" ? text : text.trim()) === "") {
    // Leaving out a field that was emptied would bring its default back.
    if (!required && schema.default === undefined) return undefined;
    return kind === "text" ? "" : kind === "list" || kind === "choices" ? [] : undefined;
  }
  if (kind === "text") return text;
  if (kind === "number") return exactNumber(text.trim());
  if (kind === "choice") return options[Number(text)]?.value;
  if (kind === "choices")
    return options.filter((_, at) => text.split(" ").includes(String(at))).map(({ value }) => value);
  try {
    return kind === "list" ? itemsOf(text) : parseExactJson(text);
  } catch (cause) {
    // A port that takes any value is most often given plain text.
    if (schema.type === undefined && !/^\s*[[{"]/.test(text)) return text;
    throw new WeirError("invalid_input", `${label} is not valid JSON: ${(cause as Error).message}`, { cause });
  }
}

/** Splits comma-separated items. An item in JSON quotes may contain commas. */
function itemsOf(text: string): string[] {
  const items = text.matchAll(/\s*(?:("(?:[^"\\]|\\.)*")\s*(?=,|$)|([^,]+))/g);
  return [...items].flatMap(([, quoted, plain = ""]): string | string[] =>
    quoted ? JSON.parse(quoted) : plain.trim() || [],
  );
}
