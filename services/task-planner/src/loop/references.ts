import { didYouMean, isJsonObject, type Json, type Ports, valueAt, WeirError } from "@weir/core";
import type { Results, StepOf, StepResult, TurnStep } from "./step.ts";

const MAX_CALLS_PER_STEP = 100;

const REFERENCE_KEY = "$from";

const unresolved = (message: string): WeirError => new WeirError("invalid_plan", message);
const idOf = (reference: string): string => reference.split(".")[0] as string;

function referenceIn(value: Json | undefined): string | undefined {
  const reference = isJsonObject(value) ? value[REFERENCE_KEY] : undefined;
  return typeof reference === "string" ? reference : undefined;
}

function referencesIn(value: Json | undefined): string[] {
  if (typeof value !== "object" || value === null) return [];
  const reference = referenceIn(value);
  return reference === undefined ? Object.values(value).flatMap(referencesIn) : [reference];
}

/** Those of the `known` ids that a step reads. SQL reads one by naming it as a table. */
export function idsReadBy(step: TurnStep, known: Iterable<string>): string[] {
  const references = [step.when, ...(step.kind === "call" ? [step.each, ...referencesIn(step.inputs)] : [])];
  const sql = step.kind === "query" ? (step.request.sql ?? "").replace(/'[^']*'/g, "") : "";
  const named = new Set([
    ...references.map((reference) => reference && idOf(reference)),
    ...(sql.match(/(?<![.\w])\w+/g) ?? []),
  ]);
  return [...known].filter((id) => named.has(id));
}

/** Returns a step's result, or throws unless it succeeded and has all its rows. */
export function wholeResult(id: string, results: Results): StepResult {
  const result = results.get(id);
  if (!result) throw unresolved(`There is no result "${id}".${didYouMean(id, [...results.keys()])}`);
  if (result.status !== "done") throw unresolved(`It needs "${id}", which is ${result.status}.`);
  if (result.truncated)
    throw unresolved(`Only the first rows of "${id}" were kept. Query its source again, more narrowly.`);
  return result;
}

/** What `ID.COLUMN`, with any further path, gives in each row. */
function valuesOf(reference: string, results: Results): Json[] {
  const id = idOf(reference);
  const { columns, rows } = wholeResult(id, results);
  const path = reference.slice(id.length + 1);
  // A column's own name may hold dots.
  const [column] = columns.filter((name) => `${path}.`.startsWith(`${name}.`)).sort((a, b) => b.length - a.length);
  if (column === undefined && rows.length > 0)
    throw unresolved(`"${reference}" names no column. Those of "${id}" are: ${columns.join(", ")}.`);
  return rows.map((row) => partOf(row[columns.indexOf(column as string)], path.slice(column?.length), reference));
}

/** The part of a value at `suffix`, which is empty or a path that starts with a dot. */
function partOf(value: Json | undefined, suffix: string, reference: string): Json {
  const part = valueAt(value, suffix.split(".").slice(1));
  if (part === undefined) throw unresolved(`"${reference}" has no value.`);
  return part;
}

function onlyValueOf(reference: string, results: Results): Json {
  const values = valuesOf(reference, results);
  if (values.length === 1) return values[0] as Json;
  throw unresolved(`"${reference}" must be one value, but "${idOf(reference)}" has ${values.length} rows.`);
}

/**
 * Evaluates a step's `when` reference. A result with no rows is false. A value that is not a boolean is an error, since
 * a write may depend on it.
 */
export function holds(reference: string, results: Results): boolean {
  if (wholeResult(idOf(reference), results).rows.length === 0) return false;
  const value = onlyValueOf(reference, results);
  if (value === null || typeof value === "boolean" || value === 0 || value === 1) return Boolean(value);
  throw unresolved(`"${reference}" must be true or false. Compute the condition in a query.`);
}

/** The inputs of each call that a step stands for. An input that takes a list gets a whole column. */
export function inputsOfCalls(
  { inputs, each }: StepOf<"call">,
  ports: Ports,
  results: Results,
): Record<string, Json>[] {
  const resolveAll = (item?: (reference: string) => Json | undefined): Record<string, Json> => {
    const resolve = (value: Json | undefined, takesList: boolean): Json | undefined => {
      if (typeof value !== "object" || value === null) return value;
      const reference = referenceIn(value);
      if (reference === undefined) {
        if (Array.isArray(value)) return value.map((part) => resolve(part, false) as Json);
        return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, resolve(part, false)]));
      }
      const own = item?.(reference);
      if (own !== undefined) return takesList ? [own].flat() : own;
      return takesList ? valuesOf(reference, results).flat() : onlyValueOf(reference, results);
    };
    const resolved = Object.entries(inputs).map(([port, value]) => [
      port,
      resolve(value, ports[port]?.type === "array"),
    ]);
    return Object.fromEntries(resolved);
  };
  if (each === undefined) return [resolveAll()];

  const items = each.includes(".") ? valuesOf(each, results).flat() : undefined;
  const count = (items ?? wholeResult(each, results).rows).length;
  if (count > MAX_CALLS_PER_STEP)
    throw unresolved(`"${each}" has ${count} items, and a step makes at most ${MAX_CALLS_PER_STEP} calls.`);
  return Array.from({ length: count }, (_, index) =>
    resolveAll((reference) => {
      if (!`${reference}.`.startsWith(`${each}.`)) return undefined;
      return items
        ? partOf(items[index], reference.slice(each.length), reference)
        : valuesOf(reference, results)[index];
    }),
  );
}
