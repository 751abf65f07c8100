import {
  type Binding,
  bindingReferences,
  canonicalJson,
  conditionTests,
  type Json,
  type JsonObject,
  joinLabels,
  type Labels,
  ownValue,
  PLAN_INPUT,
  type PlanCondition,
  type PlanTest,
  parseReference,
  resolvePortPath,
  valueAt,
} from "@weir/core";
import type { Frame, StepRun } from "./state.ts";

/** What references can name. */
export type Sources = Pick<Frame, "input" | "inputLabels"> & {
  readonly steps: Readonly<Record<string, Pick<StepRun, "outputs" | "labels" | "items">>>;
};

export interface Read {
  readonly values: Record<string, Json>;
  readonly labels: Record<string, Labels>;
  /** The bindings that gave no value. */
  readonly missing: string[];
}

export function readBindings(sources: Sources, bindings: Readonly<Record<string, Binding>>): Read {
  const read: Read = { values: {}, labels: {}, missing: [] };
  for (const name of Object.keys(bindings)) {
    const found = readBinding(sources, bindings[name] as Binding);
    if (found.value === undefined) read.missing.push(name);
    else read.values[name] = found.value;
    if (found.labels) read.labels[name] = found.labels;
  }
  return read;
}

interface Found {
  readonly value: Json | undefined;
  readonly labels?: Labels;
}

/**
 * Reads a binding's value. The labels of sources that gave nothing are joined in too, since their absence decided the
 * value.
 */
function readBinding(sources: Sources, binding: Binding): Found {
  if ("value" in binding) return binding;
  let labels: Labels | undefined;
  for (const reference of bindingReferences(binding)) {
    const found = readReference(sources, reference);
    labels = labels ? joinLabels(labels, found.labels) : found.labels;
    if (found.value !== undefined) return { value: found.value, labels };
  }
  return { value: binding.default, labels };
}

function readReference({ input, inputLabels, steps }: Sources, reference: string): Found {
  const { source, path } = parseReference(reference);
  if (source === PLAN_INPUT) {
    const full = resolvePortPath(input, path);
    const labels = full[0] === undefined ? joinAll({ trusted: true }, inputLabels) : ownValue(inputLabels, full[0]);
    return { value: valueAt(input, full), labels };
  }
  const { outputs, labels, items } = ownValue(steps, source) ?? {};
  // A map over no items has made no output, yet each of its outputs is a list.
  if (outputs && items?.results.length === 0 && path.length > 0) return { value: valueAt([], path.slice(1)), labels };
  return { value: outputs && valueAt(outputs, resolvePortPath(outputs, path)), labels };
}

export function joinAll(base: Labels, labels: Readonly<Record<string, Labels>>): Labels {
  return Object.values(labels).reduce(joinLabels, base);
}

/** The key, among a step's input labels, for the labels of the conditions that it ran on. */
export const CONDITION = "~when";

export function conditionLabels(sources: Sources, condition: PlanCondition | undefined): Labels | undefined {
  const around = sources.inputLabels[CONDITION];
  return condition ? joinLabels(testedLabels(sources, condition), around) : around;
}

/** The labels of all that a condition reads. */
export function testedLabels(sources: Sources, condition: PlanCondition): Labels {
  const tested = conditionTests(condition).map(({ from }) => readReference(sources, from).labels);
  return tested.reduce<Labels>(joinLabels, { trusted: true });
}

export function holds(sources: Sources, condition: PlanCondition): boolean {
  return conditionTests(condition).every((test) => passes(readReference(sources, test.from).value, test));
}

function passes(value: Json | undefined, { is, isNot, oneOf, above, below, exists }: PlanTest): boolean {
  if (value === undefined) return exists === false;
  const equals = (other: Json): boolean => canonicalJson(other) === canonicalJson(value);
  const verdicts = [
    exists,
    is === undefined ? undefined : equals(is),
    isNot === undefined ? undefined : !equals(isNot),
    oneOf?.some(equals),
    above === undefined ? undefined : typeof value === "number" && value > above,
    below === undefined ? undefined : typeof value === "number" && value < below,
  ].filter((verdict) => verdict !== undefined);
  return verdicts.length > 0 ? verdicts.every(Boolean) : isSomething(value);
}

function isSomething(value: Json): boolean {
  return typeof value === "object" && value !== null ? Object.keys(value).length > 0 : Boolean(value);
}

/** A map's outputs: for each output a list, with null where an item left it out. */
export function transpose(results: readonly (JsonObject | null)[]): JsonObject {
  const ports = new Set(results.flatMap((result) => Object.keys(result ?? {})));
  return Object.fromEntries([...ports].map((port) => [port, results.map((result) => result?.[port] ?? null)]));
}
