import {
  type AgentSpec,
  actionKey,
  describeAction,
  type Failure,
  failureInPlainWords,
  type Table,
  type TurnInput,
} from "@weir/core";
import type { HeldPlan } from "../loop/run-steps.ts";
import type { Action, StepResult } from "../loop/step.ts";

const NOT_SHOWN_TO_MODEL = "Here is what I found. It is restricted, so I cannot put it into words for you.";
const STOPPED_AFTER_WRITES = "I could not go on after that, so anything else that you asked for is still open.";

const keyOf = ({ agent, inputs }: Action): string => actionKey({ agent, arguments: inputs });

/** The results that are meant for the person, as tables. */
export function mainTables(results: readonly StepResult[]): Table[] {
  return results
    .filter(
      ({ step, columns }) => !step.isHidden && step.kind !== "search" && step.kind !== "find" && columns.length > 0,
    )
    .map(({ columns, rows, truncated }) => ({ columns, rows, ...(truncated && { truncated }) }));
}

const describeWrite = ({ agent, inputs }: Action): string =>
  describeAction({ agent, description: "", arguments: inputs });

/** The writes among some results that failed. The person is told of these whatever a model goes on to say. */
export function describeFailedWrites(results: readonly StepResult[]): string[] {
  return results.flatMap(({ failedWrite }) =>
    failedWrite ? `This did not go through: ${describeWrite(failedWrite)}` : [],
  );
}

function describeMadeWrites(results: readonly StepResult[]): string[] {
  return results.flatMap(({ writes = [] }) => writes).map((action) => `Done: ${describeWrite(action)}`);
}

/** Describes the writes among some results, for a reply that the decider did not write. */
function describeWrites(results: readonly StepResult[]): string[] {
  return [...describeMadeWrites(results), ...describeFailedWrites(results)];
}

/**
 * States which of a turn's planned writes were refused, skipped or not confirmed, and which were made. It follows a
 * model's reply, so that the user learns the truth whatever that reply says, and in whatever language. It is empty if
 * all went exactly as the user has just `confirmed`.
 */
export function describePlannedWrites(
  results: readonly StepResult[],
  confirmed: readonly StepResult[],
  agents: ReadonlyMap<string, AgentSpec>,
): string[] {
  const notMade = results.flatMap(({ step, writes = [], failedWrite }, at) => {
    if (step.kind !== "call" || writes.length > 0 || failedWrite) return [];
    const isWriter = (agents.get(step.agent)?.effect ?? "read") !== "read";
    const wasMadeLater = results.slice(at).some((later) => later.writes?.some(({ agent }) => agent === step.agent));
    return isWriter && !wasMadeLater ? `Not done: ${describeWrite({ agent: step.agent, inputs: {} })}` : [];
  });
  const isAsConfirmed = results.every(
    (result) => !result.failedWrite && (!result.writes?.length || confirmed.includes(result)),
  );
  return isAsConfirmed && notMade.length === 0 ? [] : [...describeMadeWrites(results), ...new Set(notMade)];
}

/** Why a turn ended early, after the writes that it had made or tried. It is a list of paragraphs. */
export function explainFailure(error: Failure, results: readonly StepResult[], hasTables: boolean): string[] {
  const writes = describeWrites(results);
  if (error.code === "denied" && hasTables) return [...writes, NOT_SHOWN_TO_MODEL];
  return [...writes, writes.length > 0 ? STOPPED_AFTER_WRITES : failureInPlainWords(error)];
}

/**
 * The fixed part of a request for confirmation: the writes that this turn has made, the pending ones with their exact
 * arguments, and a warning if one would be a repeat.
 */
export function describeHeld(
  { writes }: HeldPlan,
  fresh: readonly StepResult[],
  kept: readonly StepResult[],
  awaiting: TurnInput["awaiting"],
): { before: string[]; shown: string; after: string | undefined } {
  const previews = writes.flatMap((write) => write.previews);
  const done = new Set(kept.flatMap((result) => result.writes ?? []).map(keyOf));
  const tried = new Set(kept.flatMap(({ failedWrite }) => failedWrite ?? []).map(keyOf));
  const waiting = new Set(awaiting.map(actionKey));
  const subject = previews.length === 1 ? "This" : "Part of this";
  const warnings = [
    writes.some(({ actions }) => actions.some((action) => done.has(keyOf(action)))) &&
      `${subject} was already done in this conversation, so confirming would do it a second time.`,
    writes.some(({ actions }) => actions.some((action) => tried.has(keyOf(action)))) &&
      `${subject} was tried before and reported a failure. Check that it had no effect before you confirm.`,
    previews.some((action) => waiting.has(actionKey(action))) && `${subject} is already waiting for approval.`,
  ];
  return {
    before: describeWrites(fresh),
    shown: previews.map(describeAction).join("\n\n"),
    after: warnings.filter(Boolean).join(" ") || undefined,
  };
}
