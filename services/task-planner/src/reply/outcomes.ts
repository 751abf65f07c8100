import { actionKey, describeAction, type Failure, failureInPlainWords, type Table, type TurnInput } from "@weir/core";
import type { HeldPlan } from "../loop/run-steps.ts";
import type { Action, StepResult } from "../loop/step.ts";

const NOT_SHOWN_TO_MODEL = "Here is what I found. It is restricted, so I cannot put it into words for you.";

const keyOf = ({ agent, inputs }: Action): string => actionKey({ agent, arguments: inputs });

/** The results that are meant for the person, as tables. */
export function mainTables(results: readonly StepResult[]): Table[] {
  return results
    .filter(
      ({ step, columns }) => !step.isHidden && step.kind !== "search" && step.kind !== "find" && columns.length > 0,
    )
    .map(({ columns, rows, truncated }) => ({ columns, rows, ...(truncated && { truncated }) }));
}

/** The writes among some results, for a reply that no decider has worded. */
export function describeWrites(results: readonly StepResult[]): string | undefined {
  const done = results.flatMap(({ writes = [] }) => writes);
  const lines = done.map(
    ({ agent, inputs }) => `Done: ${describeAction({ agent, description: "", arguments: inputs })}`,
  );
  return lines.length > 0 ? lines.join("\n\n") : undefined;
}

/** Why a turn ended early, after the writes that it had made. */
export function explainFailure(error: Failure, results: readonly StepResult[], hasTables: boolean): string {
  const why = error.code === "denied" && hasTables ? NOT_SHOWN_TO_MODEL : failureInPlainWords(error);
  return [describeWrites(results), why].filter(Boolean).join("\n\n");
}

/**
 * What a request for confirmation says by itself, whatever the decider adds: the writes that this turn has made, the
 * held ones with their exact arguments, and a warning where one of those would be a repeat.
 */
export function describeHeld(
  { writes }: HeldPlan,
  fresh: readonly StepResult[],
  kept: readonly StepResult[],
  awaiting: TurnInput["awaiting"],
): { before: string | undefined; shown: string; after: string | undefined } {
  const previews = writes.flatMap((write) => write.previews);
  const done = new Set(kept.flatMap((result) => result.writes ?? []).map(keyOf));
  const waiting = new Set(awaiting.map(actionKey));
  const subject = previews.length === 1 ? "This" : "Part of this";
  const warnings = [
    writes.some(({ actions }) => actions.some((action) => done.has(keyOf(action)))) &&
      `${subject} was already done in this conversation, so confirming would do it a second time.`,
    previews.some((action) => waiting.has(actionKey(action))) && `${subject} is already waiting for approval.`,
  ];
  return {
    before: describeWrites(fresh),
    shown: previews.map(describeAction).join("\n\n"),
    after: warnings.filter(Boolean).join(" ") || undefined,
  };
}
