import { type Budget, joinLabels, type Labels, ownValue, type Usage } from "@weir/core";
import type { PlanReady } from "@weir/messages";
import { attemptWork, judgeAttempt, recordEnd } from "./attempts.ts";
import { closeFrame, concludeRun, endHaltedFrames, haltFrame, openPlan, resumeRun, takeConsent } from "./ending.ts";
import { isHalted, locate } from "./graph.ts";
import { hasLimits, watchBudget } from "./projection.ts";
import type { Command, Frame, RunEvent, RunState, Task, Transition } from "./state.ts";
import { acceptWork, considerStep } from "./steps.ts";

export interface RunStart {
  readonly ready: PlanReady;
  readonly budget: Budget;
  readonly labels: Labels;
  /** What planning has taken. */
  readonly spent?: Usage;
}

/** Begins a run. Perform the commands, and give what comes of them to `advanceRun` until it commands `finish`. */
export function startRun({ ready, budget, labels, spent }: RunStart): { state: RunState; commands: Command[] } {
  const mayResume = ready.plan.onFailure === "replan" || (budget.onExceed ?? "abort") !== "abort";
  const state: RunState = {
    ready,
    budget,
    labels,
    revision: 0,
    attempts: 0,
    frames: {},
    open: {},
    halts: {},
    clockMs: spent?.latencyMs ?? 0,
    costUsd: spent?.costUsd ?? 0,
    stepCostsUsd: {},
    unprojected: 0,
    isOverrunAccepted: false,
    results: mayResume ? { fresh: {}, kept: {} } : undefined,
    unclaimedActions: {},
    irreversible: [],
    hasUnsureAction: false,
    undo: [],
    skipped: [],
    failedAgents: [],
    observations: [],
  };
  const t: Transition = { state, tasks: [], commands: [] };
  openPlan(t);
  return { state, commands: settle(t) };
}

/** The same events in the same order always give the same commands. */
export function advanceRun(state: RunState, event: RunEvent): Command[] {
  const t: Transition = { state, tasks: [], commands: [] };
  if (event.kind === "revised") {
    state.labels = joinLabels(state.labels, event.labels);
    resumeRun(t, event.ready);
  } else takeEnd(t, event);
  return settle(t);
}

function takeEnd(t: Transition, { name, outcome, usage }: RunEvent & { kind: "ended" }): void {
  const { state, tasks } = t;
  const open = ownValue(state.open, name);
  if (!open) return;
  delete state.open[name];
  if (open.kind === "consent") takeConsent(t, outcome);
  else if (open.kind === "undo") {
    if (!outcome.ok) state.ending?.undoFailures.push(`Step "${open.step}" was not undone: ${outcome.error.message}`);
    concludeRun(t);
  } else {
    const { work } = open;
    state.clockMs = Math.max(state.clockMs, open.sinceMs + (usage?.latencyMs ?? 0));
    if (usage && hasLimits(state.budget)) {
      const [step = ""] = work.id.split(/[/#~@]/, 1);
      state.costUsd += usage.costUsd;
      state.stepCostsUsd[step] = (ownValue(state.stepCostsUsd, step) ?? 0) + usage.costUsd;
      state.unprojected++;
    }
    if (open.kind !== "sleep") recordEnd(state, name, work, outcome, usage);
    tasks.push(open.kind === "sleep" ? { kind: "attempt", work } : { kind: "judge", work, outcome });
  }
}

/** Runs the queued tasks. New attempts come last, so that none starts if an earlier task halts its frame. */
function settle(t: Transition): Command[] {
  const { state, tasks } = t;
  const attempts: Task[] = [];
  for (let next = 0; ; ) {
    for (; next < tasks.length; next++) {
      const task = tasks[next] as Task;
      if (task.kind === "attempt") attempts.push(task);
      else perform(t, task);
    }
    if (!state.ending) watchBudget(t);
    if (next < tasks.length) continue;
    for (const attempt of attempts.splice(0)) perform(t, attempt);
    if (next === tasks.length) endHaltedFrames(t);
    if (next === tasks.length) return t.commands;
  }
}

function perform(t: Transition, task: Task): void {
  const { state } = t;
  // What was already under way in a halted frame still counts.
  if (task.kind === "judge") judgeAttempt(t, task.work, task.outcome);
  else if (task.kind === "accept") acceptWork(t, task.work, task.produced);
  else if (isHalted(state, task.kind === "attempt" ? task.work.frame : task.frame)) return;
  else if (task.kind === "consider") considerStep(t, locate(state, task));
  else if (task.kind === "attempt") attemptWork(t, task.work);
  else if (task.kind === "close") closeFrame(t, state.frames[task.frame] as Frame);
  else haltFrame(t, task.frame, task.halt);
}
