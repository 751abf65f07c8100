/**
 * Numbers that a double cannot hold, such as 64-bit ids and long decimals, travel through Weir as their decimal text.
 * The type of their port or column stays `integer` or `number`. Every other number is a JavaScript number.
 */
import { isJsonObject, type Json, type JsonObject, ownValue, valueAt } from "./json.ts";

const NUMERAL = /^[+-]?(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i;
const JSON_NUMERAL = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:e[+-]?\d+)?$/i;
/** A double holds any numeral of up to 15 digits. */
const SIXTEEN_DIGITS = /\d(?:\.?\d){15}/;
const MAX_SCHEMA_DEPTH = 16;

/** A normal form of a numeral: its significant digits and exponent. Two spellings of one number give the same text. */
function magnitudeOf(numeral: string): string {
  const [, whole = "", fraction = "", exponent = "0"] = NUMERAL.exec(numeral) ?? [];
  const digits = whole + fraction;
  const first = digits.search(/[1-9]/);
  if (first === -1) return "0";
  let end = digits.length;
  while (digits[end - 1] === "0") end--;
  return `${digits.slice(first, end)}e${whole.length - first + Number(exponent)}`;
}

/**
 * A numeral as a number where that loses nothing, and otherwise as text. Text that is no numeral is returned as it is.
 *
 * @example exactNumber("9.50"); // 9.5
 * @example exactNumber("9007199254740993"); // "9007199254740993"
 */
export function exactNumber(numeral: string | bigint): number | string {
  const text = String(numeral);
  if (!NUMERAL.test(text)) return text;
  const number = Number(text);
  const isHeld = /^[+-]?\d+(?:\.0*)?$/.test(text)
    ? Number.isSafeInteger(number)
    : Number.isFinite(number) && magnitudeOf(String(number)) === magnitudeOf(text);
  return isHeld
    ? number
    : text
        .replace(/^\+?(-?)0*(?=\d)/, "$1")
        .replace(/^(-?)\./, "$10.")
        .replace(/\.$/, "");
}

/** Whether a value is the text of a number that a double cannot hold. */
export function isLongNumeral(value: unknown): value is string {
  return typeof value === "string" && JSON_NUMERAL.test(value) && typeof exactNumber(value) === "string";
}

/** C and PHP print doubles with 17 digits, so that 0.1 is written 0.10000000000000001. Such a numeral is a double. */
function isPrintedDouble(numeral: string): boolean {
  return /\.\d{8}/.test(numeral) && magnitudeOf(Number(numeral).toPrecision(17)) === magnitudeOf(numeral);
}

/** JSON text in which each number that a double cannot hold has been put in quotes. */
export function quoteLongNumerals(json: string): string {
  if (!SIXTEEN_DIGITS.test(json)) return json;
  let inString = false;
  return json.replace(/\\.|"|-?\d[\d.eE+-]*/g, (token) => {
    if (token === '"') inString = !inString;
    return !inString && isLongNumeral(token) && !isPrintedDouble(token) ? `"${token}"` : token;
  });
}

/** As `JSON.parse`, but a number that a double cannot hold comes back as text with all its digits. */
export function parseExactJson(json: string): Json {
  const parsed = JSON.parse(json) as Json;
  const quoted = quoteLongNumerals(json);
  return quoted === json ? parsed : (JSON.parse(quoted) as Json);
}

/** The schema, and those that it refers to or combines. */
function branchesOf(schema: Json | undefined, root: Json | undefined, depth = 0): JsonObject[] {
  if (!isJsonObject(schema) || depth > MAX_SCHEMA_DEPTH) return [];
  const referred = typeof schema.$ref === "string" ? valueAt(root, schema.$ref.split("/").slice(1)) : undefined;
  const parts = [referred, schema.allOf, schema.anyOf, schema.oneOf].flat() as (Json | undefined)[];
  return [schema, ...parts.flatMap((part) => branchesOf(part, root, depth + 1))];
}

/** The value with `replace` applied to each long numeral at a place where its JSON Schema takes a number and no text. */
export function mapLongNumerals(value: Json, schema: Json | undefined, replace: (numeral: string) => Json): Json {
  const visit = (part: Json, schemas: readonly (Json | undefined)[]): Json => {
    if (typeof part === "object" ? part === null : !isLongNumeral(part)) return part;
    const branches = schemas.flatMap((one) => branchesOf(one, schema));
    if (branches.length === 0) return part;
    if (Array.isArray(part)) {
      const itemAt = (branch: JsonObject, at: number): Json | undefined =>
        valueAt(branch.prefixItems ?? branch.items, [`${at}`]) ?? branch.items;
      return part.map((item, at) =>
        visit(
          item,
          branches.map((branch) => itemAt(branch, at)),
        ),
      );
    }
    if (isJsonObject(part)) {
      const field = (key: string): (Json | undefined)[] =>
        branches.map((branch) => ownValue(branch.properties as JsonObject, key) ?? branch.additionalProperties);
      return Object.fromEntries(Object.entries(part).map(([key, item]) => [key, item && visit(item, field(key))]));
    }
    const types = branches.flatMap(({ type }) => type);
    const isWhole = /^-?\d+$/.test(part as string);
    const takesNumber = types.includes("number") || (isWhole && types.includes("integer"));
    return takesNumber && !types.includes("string") ? replace(part as string) : part;
  };
  return visit(value, [schema]);
}

/** U+FDD0 is a noncharacter, which Unicode keeps for a program's internal use. */
const MARKED_NUMERAL = /"\uFDD0(-?\d[\d.eE+-]*)"/g;

/** For a value that another library will turn into JSON text: `unquoteMarkedNumerals` then finishes that text. */
export function markLongNumerals(value: Json, schema: Json | undefined): Json {
  return mapLongNumerals(value, schema, (numeral) => `\uFDD0${numeral}`);
}

export function unquoteMarkedNumerals(json: string): string {
  return json.replace(MARKED_NUMERAL, (marked, numeral: string, at: number) =>
    json[at - 1] !== "\\" && isLongNumeral(numeral) ? numeral : marked,
  );
}

/** As `JSON.stringify`, but a long numeral is written as a number wherever its port's JSON Schema asks for one. */
export function stringifyInputs(inputs: JsonObject, ports: Readonly<Record<string, JsonObject>>): string {
  return unquoteMarkedNumerals(JSON.stringify(markInputs(inputs, ports)));
}

/** As `markLongNumerals`, for an agent's inputs, each by the schema of its port. */
export function markInputs(inputs: JsonObject, ports: Readonly<Record<string, JsonObject>>): JsonObject {
  const marked = Object.entries(inputs).map(([name, value]) => [
    name,
    value && markLongNumerals(value, ownValue(ports, name)),
  ]);
  return Object.fromEntries(marked);
}
