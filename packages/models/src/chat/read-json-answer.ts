import { isJsonObject, type Json, parseExactJson } from "@weir/core";
import type { CheckValue } from "./schema-checker.ts";

export const MAX_PROBLEM_LENGTH = 400;

export const repairPrompt = (problem: string): string =>
  `That answer is not valid: ${problem}. Reply with the corrected JSON alone.`;

export type JsonAnswer = { readonly value: Json } | { readonly problem: string };

/** The JSON in a model's answer, which may sit in a code fence or between sentences, or what is wrong with it. */
export function readJsonAnswer(text: string, check: CheckValue): JsonAnswer {
  const fenced = text.split("```")[1]?.replace(/^json/i, "");
  const bracketed = text.slice(
    Math.max(0, text.search(/[{[]/)),
    Math.max(text.lastIndexOf("}"), text.lastIndexOf("]")) + 1,
  );
  const json = [text, fenced ?? "", bracketed].find((candidate) => parseOrNothing(candidate) !== undefined);
  if (json === undefined) return { problem: "it is not JSON" };
  const value = JSON.parse(json) as Json;
  const issues = check(value).map(({ path, message }) => `${path.join(".") || "it"} ${message}`);
  if (issues.length > 0) return { problem: issues.join("; ").slice(0, MAX_PROBLEM_LENGTH) };
  return { value: withExactIntegers(value, parseExactJson(json)) };
}

/** A whole number too long for a double, such as an id, stays as its digits. A fraction may be rounded. */
function withExactIntegers(rounded: Json, exact: Json | undefined): Json {
  if (Array.isArray(rounded)) return rounded.map((item, at) => withExactIntegers(item, (exact as Json[])[at]));
  if (!isJsonObject(rounded) || !isJsonObject(exact))
    return typeof exact === "string" && /^-?\d+$/.test(exact) ? exact : rounded;
  return Object.fromEntries(
    Object.entries(rounded).map(([key, item]) => [key, withExactIntegers(item as Json, exact[key])]),
  );
}

/** The value of a JSON text. Undefined where it is not one. */
export function parseOrNothing(text: string): Json | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
