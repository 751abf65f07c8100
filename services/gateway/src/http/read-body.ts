import { parseExactJson, WeirError } from "@weir/core";
import type { Context } from "hono";

export const MAX_JSON_DEPTH = 200;

/** Whether JSON text nests deeper than the limit. It reads the text once, and builds nothing. */
export function nestsTooDeep(text: string): boolean {
  let depth = 0;
  let inString = false;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (inString) {
      if (character === "\\") at++;
      else inString = character !== '"';
    } else if (character === '"') inString = true;
    else if (character === "]" || character === "}") depth--;
    else if ((character === "[" || character === "{") && ++depth > MAX_JSON_DEPTH) return true;
  }
  return false;
}

/** The body as JSON. Its shape is for whoever takes it to check. */
export async function bodyOf<T>(c: Context): Promise<T> {
  const text = await c.req.text();
  if (nestsTooDeep(text))
    throw new WeirError(
      "too_large",
      `The body nests deeper than ${MAX_JSON_DEPTH} levels. Flatten it, or send it as text.`,
    );
  try {
    return (parseExactJson(text.trim() === "" ? "{}" : text) ?? {}) as T;
  } catch {
    throw new WeirError("invalid_input", "The body is not JSON.");
  }
}

/** The query string. The named parameters are text, and the others JSON. */
export function queryOf<T>(c: Context, textual: readonly string[]): T {
  const entries = Object.entries(c.req.query()).map(([name, text]) => {
    try {
      return [name, textual.includes(name) ? text : parseExactJson(text)];
    } catch {
      throw new WeirError("invalid_input", `The parameter "${name}" must be JSON, such as 10, true or ["a"].`);
    }
  });
  return Object.fromEntries(entries) as T;
}
