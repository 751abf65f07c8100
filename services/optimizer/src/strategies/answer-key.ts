import { createHash } from "node:crypto";
import { isJsonObject, type Json } from "@weir/core";

const MAX_PLAIN_KEY_LENGTH = 64;
/** One number, perhaps with a currency before it and a unit of a few words after it. */
const QUANTITY = /^(\p{Sc}?)\s?(-?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?)(\s?[%\p{Sc}]?(?: \p{L}+){0,3})$/u;
const MAX_QUANTITY_LENGTH = 60;
const SCALE_WORD = /\b(?:hundred|thousand|[mb]illion|trillion|dozen)/;

/** The texts and numbers in a value, in the order of their keys, so that `"a"` and `{ question: "a" }` are alike. */
export function leavesOf(value: Json | undefined): string[] {
  if (value === undefined || value === null) return [];
  if (Array.isArray(value)) return value.flatMap(leavesOf);
  if (!isJsonObject(value)) return [String(value)];
  return Object.keys(value)
    .sort()
    .flatMap((key) => leavesOf(value[key]));
}

export function digest(text: string): string {
  return createHash("sha256").update(text).digest("base64url").slice(0, 22);
}

/**
 * Equal for answers that are the same but for case, spacing and a number's separators. A currency or unit follows its
 * number after a tab. Null where there is no answer, which agrees with nothing.
 */
export function answerKey(outputs: Json | undefined): string | null {
  const answer = isJsonObject(outputs) ? { ...outputs, confidence: undefined } : outputs;
  const key = leavesOf(answer).map(normalize).filter(Boolean).join("\n");
  if (key === "") return null;
  return key.length > MAX_PLAIN_KEY_LENGTH ? digest(key) : key;
}

const withoutUnits = (key: string): string => key.replace(/\t.*/g, "");

/** Whether two keys say the same. "20" agrees with "20 kg" and with "20 lb", which do not agree with each other. */
export function agree(a: string | null, b: string | null): boolean {
  return a !== null && b !== null && (a === b || a === withoutUnits(b) || b === withoutUnits(a));
}

/** Gives each bare number the unit that the other answers name for it, where they name just one. */
export function withSharedUnits(keys: readonly (string | null)[]): (string | null)[] {
  return keys.map((key) => {
    const [only, ...rivals] = new Set(keys.filter((other) => other && other !== key && withoutUnits(other) === key));
    return only && rivals.length === 0 ? only : key;
  });
}

/** An agent says how sure it is in an output named `confidence`. */
export function confidenceOf(outputs: Json | undefined): number | undefined {
  return isJsonObject(outputs) && typeof outputs.confidence === "number" ? outputs.confidence : undefined;
}

function normalize(leaf: string): string {
  const text = leaf.normalize("NFC").toLowerCase().trim().replace(/\.$/, "");
  const [, currency = "", number, unit = ""] = (text.length <= MAX_QUANTITY_LENGTH && QUANTITY.exec(text)) || [];
  if (number === undefined || SCALE_WORD.test(unit)) return text.replace(/\s+/g, "");
  const amount = number.replaceAll(",", "").replace(/\.0+$|(\.\d*[1-9])0+$/, "$1");
  return `${amount}\t${(currency + unit).replace(/\s/g, "")}`.trimEnd();
}
