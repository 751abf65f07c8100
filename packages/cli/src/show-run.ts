import {
  type Failure,
  isJsonObject,
  isServiceAddress,
  type Json,
  type Message,
  printPlan,
  type Run,
  valueAt,
} from "@weir/core";
import type { PlanReady } from "@weir/messages";
import { showMs, showProjected, showUsd } from "./figures.ts";
import { oneLine, table } from "./terminal.ts";

const indent = (text: string): string => text.replace(/^/gm, "  ");

/** Turns a run's messages into the lines that a person watches: the plan, then each step as it starts and ends. */
export class RunNarrator {
  readonly #steps = new Map<number, { readonly name: string; readonly at: number }>();
  /** Before the plan is shown, queries are only the planner's probes, and are not printed. */
  #hasPlan = false;

  linesFor({ seq, at, kind, tags, value, causes }: Message): string[] {
    const [tag] = tags;
    if (kind === "data" && tag === "plan.ready") {
      this.#hasPlan = true;
      return ["Plan", indent(printPlan((value as unknown as PlanReady).plan)), "", "Progress"];
    }
    if (tags[1] === "plan.flagged") return [`Flagged: ${valueAt(value, ["message"])}`];
    if (kind === "control" && tag === "execute") {
      const { agent, step } = value as { agent: string; step?: string };
      const isDataStep = this.#hasPlan && (agent === "data.transform" || agent === "data.query");
      if (isServiceAddress(agent) && !isDataStep) return [];
      this.#steps.set(seq, { name: agent, at });
      return [`  > ${agent}${isServiceAddress(agent) || step === agent ? "" : ` (${step})`}`];
    }
    const started = this.#steps.get(causes[0] ?? 0);
    if (!started) return [];
    if (kind === "control" && tag === "verdict")
      return [`  ? ${started.name}: ${valueAt(value, ["decision"])}, by the rule ${valueAt(value, ["rule"])}`];
    if (kind === "control" && tag === "retry")
      return [`  ~ ${started.name} will be retried: ${(value as Failure).message}`];
    if (kind !== "data" && tag !== "error") return [];
    this.#steps.delete(causes[0] as number);
    return [
      kind === "data"
        ? `  + ${started.name}, ${showMs(at - started.at)}`
        : `  ! ${started.name}: ${(value as Failure).message}`,
    ];
  }
}

/** A value as a person would want it: text as it is, rows as a table, and the rest as JSON. */
export function showValue(value: Json | undefined): string {
  if (typeof value === "string") return value;
  const [columns, rows] = [valueAt(value, ["columns"]), valueAt(value, ["rows"])];
  if (Array.isArray(columns) && Array.isArray(rows) && rows.every(Array.isArray))
    return [valueAt(value, ["title"]), table(columns.map(String), rows)].filter(Boolean).join("\n");
  if (Array.isArray(value) && value.length > 0 && value.every(isJsonObject)) {
    const names = [...new Set(value.flatMap((row) => Object.keys(row)))];
    return table(
      names,
      value.map((row) => names.map((name) => row[name])),
    );
  }
  return JSON.stringify(value, null, 2);
}

export function showRun({ status, outputs, usage, projection, error, skipped = [] }: Run): string {
  const entries = Object.entries(outputs);
  const results = entries.map(([name, value]) =>
    entries.length > 1 ? `${name}\n${indent(showValue(value))}` : showValue(value),
  );
  const figures = table(
    ["", "projected", "actual"],
    [
      ["cost", projection && showProjected(projection.costUsd, showUsd), showUsd(usage.costUsd)],
      ["time", projection && showProjected(projection.latencyMs, showMs), showMs(usage.latencyMs)],
    ],
  );
  const notes = [
    ...(skipped.length > 0 ? [`Skipped: ${skipped.join(", ")}`] : []),
    ...(status === "done"
      ? []
      : [`The run ${status === "failed" ? "failed" : `was ${status}`}. ${error?.message ?? ""}`]),
  ];
  return ["", ...results, figures, ...notes].join("\n\n").slice(1);
}

export function showMessage({ seq, kind, from, tags, value, labels }: Message): string {
  const marks = [kind === "data" ? "" : kind, labels.trusted ? "" : "untrusted"].filter(Boolean);
  return `${String(seq).padStart(5)}  ${from}  [${tags.join(", ")}]${marks.length > 0 ? ` (${marks.join(", ")})` : ""}  ${oneLine(value, 160)}`;
}
