import { isJsonObject, type Json, type JsonObject, valueAt } from "@weir/core";
import { pointerPath } from "../chat/pointer-path.ts";

/** llama.cpp unrolls a bounded repetition, so larger bounds are left to validation. */
const MAX_REPETITION = 500;

const PRIMITIVES = String.raw`
sp ::= " "?
char ::= [^"\\\x00-\x1F] | "\\" (["\\/bfnrt] | "u" [0-9a-fA-F]{4})
string ::= "\"" char* "\""
integer ::= "-"? ("0" | [1-9] [0-9]{0,15})
number ::= integer ("." [0-9]{1,16})? ([eE] [-+]? [0-9]{1,3})?
boolean ::= "true" | "false"
null ::= "null"
value ::= string | number | boolean | null | "[" (value ("," sp value)*)? "]" | "{" (member ("," sp member)*)? "}"
member ::= string ":" sp value
`;

/**
 * A grammar in llama.cpp's GBNF for the JSON of a schema, on one line so that no token goes to indentation. It covers
 * shape; patterns and ranges are left to validation. The converter in node-llama-cpp knows neither `anyOf` nor optional
 * properties.
 *
 * @see https://github.com/ggml-org/llama.cpp/blob/master/grammars/README.md
 */
export function jsonGrammar(root: JsonObject): string {
  const rules: string[] = [];
  const names = new Map<Json, string>();

  function ruleFor(schema: Json | undefined): string {
    if (!isJsonObject(schema)) return "value";
    const known = names.get(schema);
    if (known) return known;
    const name = `r${names.size}`;
    names.set(schema, name);
    rules.push(`${name} ::= ${expand(schema)}`);
    return name;
  }

  function expand(schema: JsonObject): string {
    if (typeof schema.$ref === "string") return ruleFor(valueAt(root, pointerPath(schema.$ref)));
    if (schema.const !== undefined) return literal(schema.const);
    if (listOf(schema.enum).length > 0) return listOf(schema.enum).map(literal).join(" | ");
    const choices = listOf(schema.anyOf ?? schema.oneOf);
    if (choices.length > 0 && !schema.properties) return choices.map(ruleFor).join(" | ");
    if (listOf(schema.allOf).length === 1 && !schema.type) return ruleFor(listOf(schema.allOf)[0]);
    const types = [schema.type ?? (schema.properties ? "object" : "value")].flat();
    return types.map((type) => expandType(type, schema)).join(" | ");
  }

  function expandType(type: Json, schema: JsonObject): string {
    if (type === "object") return `"{" ${members(schema)} "}"`;
    if (type === "string") return String.raw`"\"" char${repetition(schema.minLength, schema.maxLength)} "\""`;
    if (type === "array") return `"[" ${items(schema)} "]"`;
    return ["integer", "number", "boolean", "null"].find((name) => name === type) ?? "value";
  }

  function items(schema: JsonObject): string {
    const tuple = listOf(schema.prefixItems);
    if (tuple.length > 0) return tuple.map(ruleFor).join(' "," sp ');
    if (schema.maxItems === 0) return "";
    const item = ruleFor(schema.items);
    const [min, max] = [Number(schema.minItems ?? 0), Number(schema.maxItems ?? Number.POSITIVE_INFINITY)];
    return `(${item} ("," sp ${item})${repetition(Math.max(0, min - 1), max - 1)})${min > 0 ? "" : "?"}`;
  }

  function members(schema: JsonObject): string {
    const properties = Object.entries(isJsonObject(schema.properties) ? schema.properties : {});
    if (properties.length === 0) {
      const member = `string ":" sp ${ruleFor(schema.additionalProperties)}`;
      return schema.additionalProperties === false ? "" : `(${member} ("," sp ${member})*)?`;
    }
    const fields = properties.map(([key, property]) => ({
      text: `${literal(key)} ":" sp ${ruleFor(property)}`,
      required: listOf(schema.required).includes(key),
    }));
    // Any field up to the first required one may open the object, and each later one follows a comma.
    const firstRequired = fields.findIndex(({ required }) => required);
    const openings = fields.slice(0, firstRequired < 0 ? undefined : firstRequired + 1).map(({ text }, at) => {
      const rest = fields.slice(at + 1).map((field) => `("," sp ${field.text})${field.required ? "" : "?"}`);
      return [text, ...rest].join(" ");
    });
    return `(${openings.join(" | ")})${firstRequired < 0 ? "?" : ""}`;
  }

  const start = ruleFor(root);
  return [`root ::= ${start}`, ...rules, PRIMITIVES].join("\n");
}

function listOf(value: Json | undefined): readonly Json[] {
  return Array.isArray(value) ? value : [];
}

function literal(value: Json): string {
  return JSON.stringify(JSON.stringify(value));
}

function repetition(min: Json | undefined, max: Json | undefined): string {
  const bound = (count: Json | undefined): Json | undefined =>
    typeof count === "number" && count <= MAX_REPETITION ? count : undefined;
  return `{${bound(min) ?? 0},${bound(max) ?? ""}}`;
}
