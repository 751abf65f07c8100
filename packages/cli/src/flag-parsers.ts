import { isJsonObject, type Json, type JsonObject, parseExactJson } from "@weir/core";
import { InvalidArgumentError } from "commander";

export function numberFlag(text: string): number {
  const value = text.trim() === "" ? Number.NaN : Number(text);
  if (!(value >= 0)) throw new InvalidArgumentError("Give a number of 0 or more.");
  return value;
}

export const wholeFlag =
  (least = 0, most = 2 ** 31 - 1) =>
  (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };

export function shareFlag(text: string): number {
  const value = numberFlag(text);
  if (value > 1) throw new InvalidArgumentError("Give a share from 0 to 1.");
  return value;
}

export const repeated = (text: string, earlier: string[] = []): string[] => [...earlier, text];

/** JSON where the text is JSON, and otherwise the text. A number that would not print the same, such as 007, stays text. */
export function jsonOrText(text: string): Json {
  try {
    const value = parseExactJson(text);
    return typeof value === "number" && String(value) !== text ? text : value;
  } catch {
    return text;
  }
}

export const addNames = (text: string, names: string[] = []): string[] => [
  ...names,
  ...text.split(",").flatMap((name) => name.trim() || []),
];

export function addValues(text: string, inputs: JsonObject = {}): JsonObject {
  const whole = jsonOrText(text);
  if (isJsonObject(whole)) return { ...inputs, ...whole };
  const equals = text.indexOf("=");
  if (equals < 1) throw new InvalidArgumentError("Give NAME=VALUE, or a JSON object.");
  return { ...inputs, [text.slice(0, equals)]: jsonOrText(text.slice(equals + 1)) };
}
