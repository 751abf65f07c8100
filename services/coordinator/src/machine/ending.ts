import {
  type Binding,
  CONFIRMATION_REQUIRED,
  endWith,
  type Failure,
  joinLabels,
  type RunEnd,
  valueAt,
} from "@weir/core";
import type { PlanReady } from "@weir/messages";
import { agentOf, countUnclaimed } from "./attempts.ts";
import { bodyOf, isHalted, locate, pinOf, ROOT } from "./graph.ts";
import type { Frame, Halt, Open, Outcome, RunState, Turn } from "./state.ts";
import { explainMissing, openFrame } from "./steps.ts";
import { CONDITION, joinAll, readBindings } from "./values.ts";

const MAX_REPLANS = 3;
/** Another plan would only be a way around the budget, or around a person's word. */
const NOT_REPLANNED: ReadonlySet<string> = new Set(["budget_exceeded", "cancelled", "denied", CONFIRMATION_REQUIRED]);

export function openPlan(turn: Turn): void {
  openFrame(turn, { id: ROOT, input: turn.state.ready.input, inputLabels: {} });
}

/** Every step of the frame has ended. */
export function closeFrame(turn: Turn, frame: Frame): void {
  const { state, tasks } = turn;
  const bindings = bodyOf(state, frame).outputs;
  const { values, labels, missing } = readBindings(frame, bindings);
  if (missing[0] !== undefined) {
    const why = explainMissing(frame, bindings[missing[0]] as Binding);
    const error = { code: "missing_output", message: `The output "${frame.id}${missing[0]}" has no value: ${why}` };
    tasks.push({ kind: "halt", frame: frame.id, halt: { kind: "failure", step: frame.id, error } });
  } else if (frame.owner) {
    delete state.frames[frame.id];
    const steered = joinLabels(state.labels, frame.inputLabels[CONDITION]);
    const outcome = { ok: true as const, outputs: values, labels: joinAll(steered, labels) };
    tasks.push({ kind: "judge", work: frame.owner, outcome });
  } else endPlan(turn, values, undefined);
}

/** Starts nothing more in a frame, and cancels what may be dropped. Writes run on, so that they can be undone. */
export function haltFrame({ state, commands }: Turn, id: string, halt: Halt): void {
  state.halts[id] = halt;
  const mayGoOn = id === ROOT && wayOn(state, halt) !== undefined;
  for (const [name, open] of openWithin(state, id)) {
    if (open.kind === "sleep") delete state.open[name];
    else if (open.kind === "ask" || (!mayGoOn && !isWrite(state, open))) commands.push({ kind: "cancel", name });
  }
}

function openWithin(state: RunState, frame: string): [string, Open][] {
  return Object.entries(state.open).filter(([name]) => name.startsWith(frame));
}

function isWrite(state: RunState, open: Open): boolean {
  if (!("work" in open)) return false;
  const { step } = locate(state, open.work);
  const { effect = "read" } = pinOf(state.ready, step, agentOf(step, open.work));
  return effect !== "read" || step.compensate !== undefined;
}

/** Ends the halted frames in which nothing is open any more. */
export function endHaltedFrames(turn: Turn): void {
  const { state, tasks } = turn;
  for (const [id, halt] of Object.entries(state.halts)) {
    const frame = state.frames[id];
    if (!frame || openWithin(state, id).length > 0) continue;
    delete state.halts[id];
    if (!frame.owner) {
      state.halts = {};
      endPlan(turn, readBindings(frame, state.ready.plan.outputs).values, halt);
      return;
    }
    for (const inner of Object.keys(state.frames)) if (inner.startsWith(id)) delete state.frames[inner];
    if (isHalted(state, id)) continue;
    tasks.push({ kind: "judge", work: frame.owner, outcome: { ok: false, error: halt.error } });
  }
}

/** Whom to turn to once the plan has ended, if anyone. */
function wayOn(state: RunState, halt: Halt | undefined): "revise" | "ask" | undefined {
  const { ready, revision, budget } = state;
  if (!halt || state.hasUnsureAction || revision >= MAX_REPLANS) return undefined;
  if (halt.kind === "overrun")
    return ({ abort: undefined, replan: "revise", ask: "ask" } as const)[budget.onExceed ?? "abort"];
  return ready.plan.onFailure === "replan" && !NOT_REPLANNED.has(halt.error.code) ? "revise" : undefined;
}

function endPlan(turn: Turn, outputs: RunEnd["outputs"], halt: Halt | undefined): void {
  const { state, commands } = turn;
  const { ready, revision, failedAgents } = state;
  const way = wayOn(state, halt);
  state.ending = { halt, outputs, undoFailures: [] };
  if (halt && way === "revise") {
    const finished = Object.entries(state.frames[ROOT]?.steps ?? {}).flatMap(([name, { status, outputs, labels }]) =>
      status === "done" ? [[name, { outputs, labels }]] : [],
    );
    const spent = { costUsd: state.costUsd, latencyMs: state.clockMs, tokens: 0 };
    const name = `~revise@${revision}`;
    commands.push({ kind: "revise", name, halt, ready, finished: Object.fromEntries(finished), failedAgents, spent });
  } else if (way === "ask") {
    const name = `~consent@${revision}`;
    state.open[name] = { kind: "consent" };
    const prompt = `${halt?.error.message.split(". ")[0]}. Go on until the limit itself is reached?`;
    commands.push({ kind: "ask", name, prompt, schema: { type: "boolean" }, value: true });
  } else concludeRun(turn);
}

/** Starts over with a plan. Work that it shares with the ones before is not done again. */
export function resumeRun(turn: Turn, ready: PlanReady | undefined): void {
  const { state } = turn;
  if (!ready || !state.results) {
    concludeRun(turn);
    return;
  }
  const { fresh, kept } = state.results;
  for (const [key, results] of Object.entries(fresh)) kept[key] = [...results, ...(kept[key] ?? [])];
  state.unclaimedActions = {};
  if (state.ending?.halt?.kind === "failure")
    for (const { actor } of Object.values(kept).flat()) if (actor !== undefined) countUnclaimed(state, actor, 1);
  if (ready !== state.ready) turn.commands.push({ kind: "progress", tag: "plan.revised", value: { plan: ready.plan } });
  Object.assign(state, { ready, revision: state.revision + 1, frames: {}, skipped: [], ending: undefined });
  state.results = { fresh: {}, kept };
  openPlan(turn);
}

export function takeConsent(turn: Turn, outcome: Outcome): void {
  turn.state.isOverrunAccepted = outcome.ok && valueAt(outcome.outputs, ["answer"]) === true;
  resumeRun(turn, turn.state.isOverrunAccepted ? turn.state.ready : undefined);
}

/** Undoes a failed run's steps one at a time, the last first, and then finishes it. */
export function concludeRun({ state, commands }: Turn): void {
  const { halt, outputs = {}, undoFailures = [] } = state.ending ?? {};
  const undo = halt && state.undo.pop();
  if (undo) {
    state.open[undo.name] = { kind: "undo", step: undo.name.replace(/~undo$/, "") };
    commands.push(undo);
    return;
  }
  const { plan, projection, request } = state.ready;
  const end: RunEnd = {
    status: halt ? endWith(halt.error).status : "done",
    outputs,
    ...(halt && { error: withUndoFailures(halt.error, undoFailures) }),
    ...(state.skipped.length > 0 && { skipped: state.skipped }),
    ...((request !== undefined || state.revision > 0) && { plan }),
    ...(projection && { projection: request === undefined ? { ...projection, steps: undefined } : projection }),
  };
  commands.push({ kind: "finish", end });
}

function withUndoFailures(error: Failure, failures: readonly string[]): Failure {
  if (failures.length === 0) return error;
  return {
    ...error,
    message: [error.message, ...failures].join("\n"),
    details: { ...error.details, notUndone: failures },
  };
}
