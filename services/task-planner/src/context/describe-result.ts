import { clip, type Json, printPlan } from "@weir/core";
import type { StepResult, TurnStep } from "../loop/step.ts";

const MAX_ROWS_SHOWN = 50;
const MAX_ROWS_CHARS = 16_000;
const MAX_NOTE_CHARS = 2_000;

const STATUS_TEXT: Readonly<Record<StepResult["status"], string | undefined>> = {
  done: undefined,
  failed: "FAILED.",
  skipped: "Skipped.",
  unconfirmed: "Not done: the user did not confirm it.",
};

export function describeStep(step: TurnStep): string {
  const condition = step.when === undefined ? "" : ` if ${step.when}`;
  switch (step.kind) {
    case "query":
      return (step.request.sql ?? step.request.question ?? JSON.stringify(step.request)) + condition;
    case "call":
      return `${step.agent} ${JSON.stringify(step.inputs)}${step.each ? ` for each of ${step.each}` : ""}${condition}`;
    case "plan":
      return printPlan(step.plan);
    case "search":
    case "find":
      return `${step.kind} ${JSON.stringify(step.text)}`;
  }
}

/** Describes a step's result for a model: its size, its columns and its first rows, or why there are none. */
export function describeOutcome(result: StepResult): string {
  const { status, error, writes = [], query, title, columns, rows, truncated } = result;
  const lines = [
    [STATUS_TEXT[status], error && clip(error.message, MAX_NOTE_CHARS)].filter(Boolean).join(" "),
    ...writes.map(({ agent, inputs }) => clip(`Done: ${agent} ${JSON.stringify(inputs)}`, MAX_NOTE_CHARS)),
    ...writes.map(({ edited }) => edited && `An approver changed ${edited.join(", ")} before it ran. Tell the user.`),
    title && clip(`Title: ${title}`, MAX_NOTE_CHARS),
    ...(query?.provenance.notes ?? []).map((note) => `Note: ${note}`),
    ...(status === "done" || rows.length > 0 ? describeRows(columns, rows, truncated) : []),
  ];
  return lines.filter(Boolean).join("\n");
}

function describeRows(columns: readonly string[], rows: readonly (readonly Json[])[], isCut = false): string[] {
  const lines: string[] = [];
  let room = MAX_ROWS_CHARS;
  for (const row of rows.slice(0, MAX_ROWS_SHOWN)) {
    const line = `[${row.map((cell) => JSON.stringify(cell)).join(", ")}]`;
    if (line.length > room && lines.length > 0) break;
    lines.push(clip(line, room));
    room -= line.length;
  }
  const size = `${isCut ? "More than " : ""}${rows.length} ${rows.length === 1 ? "row" : "rows"}`;
  return [
    `${size}${lines.length < rows.length ? `, the first ${lines.length} shown` : ""}: ${columns.join(", ")}`,
    ...lines,
  ];
}
