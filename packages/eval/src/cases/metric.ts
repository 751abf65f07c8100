import { isJsonObject, type Json, type JsonObject, WeirError } from "@weir/core";
import type { Case } from "./case-file.ts";
import type { Subject } from "./subject.ts";

const SHOWN_CHARS = 200;

export interface Grade {
  /** From 0 to 1. */
  readonly score: number;
  /** Why it is under 1. */
  readonly reason?: string;
}

/** Full marks where every expected output is matched, and otherwise none. */
export function gradeByExpected(expected: JsonObject, outputs: JsonObject): Grade {
  const wrong = Object.keys(expected).find((port) => !matches(expected[port], outputs[port]));
  if (wrong === undefined) return { score: 1 };
  const shown = (value: Json = null): string => JSON.stringify(value).slice(0, SHOWN_CHARS);
  return { score: 0, reason: `${wrong} is ${shown(outputs[wrong])}, not ${shown(expected[wrong])}` };
}

/**
 * Compares loosely: case, spacing and a final full stop are ignored, and a number equals its digits. An object may have
 * more fields than expected.
 */
export function matches(expected: Json = null, actual: Json = null): boolean {
  if (Array.isArray(expected))
    return (
      Array.isArray(actual) &&
      actual.length === expected.length &&
      expected.every((one, at) => matches(one, actual[at]))
    );
  if (isJsonObject(expected))
    return isJsonObject(actual) && Object.keys(expected).every((key) => matches(expected[key], actual[key]));
  if (typeof actual === "object" || expected === null) return actual === expected;
  return plain(expected) === plain(actual);
}

const plain = (value: Json): string =>
  String(value)
    .normalize("NFC")
    .trim()
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(/(?<=.)\.$/, "");

/** A metric gives `score` or `ok`, and each input that it needs must be one that a case can feed. */
export function checkMetric(metric: Subject, subject: Subject): void {
  const refuse = (why: string): WeirError => new WeirError("invalid_input", `The metric ${metric.name} ${why}`);
  if (!metric.ports.outputs?.some((port) => port === "score" || port === "ok"))
    throw refuse('must have an output "score", from 0 to 1, or "ok".');
  const { inputs, outputs = [] } = subject.ports;
  const offered = [...(inputs ?? []), ...outputs, "expected"];
  const unfed = inputs && metric.ports.required.find((port) => !offered.includes(port));
  if (unfed !== undefined) throw refuse(`needs "${unfed}", and can be shown only: ${offered.join(", ")}.`);
}

/** The metric is shown those of the case's inputs, the outputs and `expected` that it has inputs for. */
export function metricInput({ ports }: Subject, { input, expected }: Case, outputs: JsonObject): JsonObject {
  const given = Object.entries(outputs).filter(([, value]) => value !== null);
  const all = Object.entries({ ...input, ...Object.fromEntries(given), expected });
  return Object.fromEntries(
    all.filter(([port, value]) => value !== undefined && (ports.inputs?.includes(port) ?? true)),
  );
}

export function gradeOf(metric: Subject, { score, ok, reason }: JsonObject): Grade {
  const value = score ?? (typeof ok === "boolean" ? Number(ok) : undefined);
  if (typeof value !== "number" || value < 0 || value > 1)
    throw new WeirError(
      "invalid_output",
      `The metric ${metric.name} gave ${JSON.stringify(value)}, not a score from 0 to 1.`,
    );
  if (value === 1) return { score: 1 };
  return { score: value, reason: typeof reason === "string" && reason !== "" ? reason : `it scored ${value}` };
}
