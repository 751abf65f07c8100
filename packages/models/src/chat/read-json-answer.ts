import type { Json } from "@weir/core";
import type { CheckValue } from "./schema-checker.ts";

export const MAX_PROBLEM_LENGTH = 400;

export type JsonAnswer = { readonly value: Json } | { readonly problem: string };

/** The JSON in a model's answer, which may sit in a code fence or between sentences, or what is wrong with it. */
export function readJsonAnswer(text: string, check: CheckValue): JsonAnswer {
  const fenced = text.split("```")[1]?.replace(/^json/i, "");
  const bracketed = text.slice(
    Math.max(0, text.search(/[{[]/)),
    Math.max(text.lastIndexOf("}"), text.lastIndexOf("]")) + 1,
  );
  const value = [text, fenced ?? "", bracketed].map(parseOrNothing).find((parsed) => parsed !== undefined);
  if (value === undefined) return { problem: "it is not JSON" };
  const issues = check(value).map(({ path, message }) => `${path.join(".") || "it"} ${message}`);
  return issues.length === 0 ? { value } : { problem: issues.join("; ").slice(0, MAX_PROBLEM_LENGTH) };
}

/** The value of a JSON text. Undefined where it is not one. */
export function parseOrNothing(text: string): Json | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
