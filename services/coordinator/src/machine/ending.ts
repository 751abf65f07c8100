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
import type { Frame, Halt, Open, Outcome, RunState, Transition } from "./state.ts";
import { explainMissing, openFrame } from "./steps.ts";
import { CONDITION, joinAll, readBindings } from "./values.ts";

const MAX_REPLANS = 3;
/** Failures that are not replanned, since a new plan would only evade the budget or a person's decision. */
const NOT_REPLANNED: ReadonlySet<string> = new Set(["budget_exceeded", "cancelled", "denied", CONFIRMATION_REQUIRED]);

export function openPlan(t: Transition): void {
  openFrame(t, { id: ROOT, input: t.state.ready.input, inputLabels: {} });
}

/** Every step of the frame has ended. */
export function closeFrame(t: Transition, frame: Frame): void {
  const { state, tasks } = t;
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
  } else endPlan(t, values, undefined);
}

/** Starts nothing more in a frame, and cancels what may be dropped. Writes run on, so that they can be undone. */
export function haltFrame({ state, commands }: Transition, id: string, halt: Halt): void {
  state.halts[id] = halt;
  const mayGoOn = id === ROOT && recoveryFor(state, halt) !== undefined;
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
export function endHaltedFrames(t: Transition): void {
  const { state, tasks } = t;
  for (const [id, halt] of Object.entries(state.halts)) {
    const frame = state.frames[id];
    if (!frame || openWithin(state, id).length > 0) continue;
    delete state.halts[id];
    if (!frame.owner) {
      state.halts = {};
      endPlan(t, readBindings(frame, state.ready.plan.outputs).values, halt);
      return;
    }
    for (const inner of Object.keys(state.frames)) if (inner.startsWith(id)) delete state.frames[inner];
    if (isHalted(state, id)) continue;
    tasks.push({ kind: "judge", work: frame.owner, outcome: { ok: false, error: halt.error } });
  }
}

/** What to do after a plan has ended early: ask a person, replan, or nothing. */
function recoveryFor(state: RunState, halt: Halt | undefined): "revise" | "ask" | undefined {
  const { ready, revision, budget } = state;
  if (!halt || state.hasUnsureAction || revision >= MAX_REPLANS) return undefined;
  if (halt.kind === "overrun")
    return ({ abort: undefined, replan: "revise", ask: "ask" } as const)[budget.onExceed ?? "abort"];
  return ready.plan.onFailure === "replan" && !NOT_REPLANNED.has(halt.error.code) ? "revise" : undefined;
}

function endPlan(t: Transition, outputs: RunEnd["outputs"], halt: Halt | undefined): void {
  const { state, commands } = t;
  const { ready, revision, failedAgents } = state;
  const way = recoveryFor(state, halt);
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
  } else concludeRun(t);
}

/** Starts over with a plan. Work that it shares with the ones before is not done again. */
export function resumeRun(t: Transition, ready: PlanReady | undefined): void {
  const { state } = t;
  if (!ready || !state.results) {
    concludeRun(t);
    return;
  }
  const { fresh, kept } = state.results;
  for (const [key, results] of Object.entries(fresh)) kept[key] = [...results, ...(kept[key] ?? [])];
  state.unclaimedActions = {};
  if (state.ending?.halt?.kind === "failure")
    for (const { actor } of Object.values(kept).flat()) if (actor !== undefined) countUnclaimed(state, actor, 1);
  if (ready !== state.ready) t.commands.push({ kind: "progress", tag: "plan.revised", value: { plan: ready.plan } });
  Object.assign(state, { ready, revision: state.revision + 1, frames: {}, skipped: [], ending: undefined });
  state.results = { fresh: {}, kept };
  openPlan(t);
}

export function takeConsent(t: Transition, outcome: Outcome): void {
  t.state.isOverrunAccepted = outcome.ok && valueAt(outcome.outputs, ["answer"]) === true;
  resumeRun(t, t.state.isOverrunAccepted ? t.state.ready : undefined);
}

/** Undoes a failed run's steps one at a time, the last first, and then finishes it. */
export function concludeRun({ state, commands }: Transition): void {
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
