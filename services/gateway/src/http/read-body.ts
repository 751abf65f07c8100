import { parseJson, WeirError } from "@weir/core";
import type { Context } from "hono";

const MAX_JSON_DEPTH = 200;

/** Whether JSON text nests deeper than the limit. It reads the text once, and builds nothing. */
function nestsTooDeep(text: string): boolean {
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

/** Parses JSON from a client. The type is not checked here, since the API validates whatever it is given. */
export function clientJson<T>(what: string, text: string): T {
  if (nestsTooDeep(text))
    throw new WeirError(
      "too_large",
      `${what} nests deeper than ${MAX_JSON_DEPTH} levels. Flatten it, or send it as text.`,
    );
  const value = parseJson(text);
  if (value === undefined) throw new WeirError("invalid_input", `${what} is not JSON. Put any text in double quotes.`);
  return value as T;
}

export async function bodyOf<T>(c: Context): Promise<T> {
  return clientJson<T | null>("The body", (await c.req.text()).trim() || "{}") ?? ({} as T);
}

/** The query string. The named parameters are text, and the others JSON. */
export function queryOf<T>(c: Context, textual: readonly string[]): T {
  const entries = Object.entries(c.req.query()).map(([name, text]) => [
    name,
    textual.includes(name) ? text : clientJson(`The parameter "${name}"`, text),
  ]);
  return Object.fromEntries(entries) as T;
}
