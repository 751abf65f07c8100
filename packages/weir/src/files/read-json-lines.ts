import { parseJson, parseJsonLines } from "@weir/connectors";
import { readText } from "./read-text.ts";

/** Reads a JSON Lines file, or one that holds the same values as a JSON array. A malformed line is named. */
export async function readJsonLines(path: string): Promise<unknown[]> {
  const text = await readText(path);
  if (/^\s*\[\s*(?:\{|\])/.test(text)) {
    const whole = await parseJson(text, { file: path }).catch(() => undefined);
    if (Array.isArray(whole)) return whole;
  }
  const values: unknown[] = [];
  for await (const value of parseJsonLines([text], path)) values.push(value);
  return values;
}
