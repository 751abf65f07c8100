import { type Budget, joinLabels, type Labels, ownValue, type Usage } from "@weir/core";
import type { PlanReady } from "@weir/messages";
import { attemptWork, judgeAttempt, recordEnd } from "./attempts.ts";
import { closeFrame, concludeRun, endHaltedFrames, haltFrame, openPlan, resumeRun, takeConsent } from "./ending.ts";
import { isHalted, locate } from "./graph.ts";
import { hasLimits, watchBudget } from "./projection.ts";
import type { Command, Frame, RunEvent, RunState, Task, Turn } from "./state.ts";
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
  const turn: Turn = { state, tasks: [], commands: [] };
  openPlan(turn);
  return { state, commands: settle(turn) };
}

/** The same events in the same order always give the same commands. */
export function advanceRun(state: RunState, event: RunEvent): Command[] {
  const turn: Turn = { state, tasks: [], commands: [] };
  if (event.kind === "revised") {
    state.labels = joinLabels(state.labels, event.labels);
    resumeRun(turn, event.ready);
  } else takeEnd(turn, event);
  return settle(turn);
}

function takeEnd(turn: Turn, { name, outcome, usage }: RunEvent & { kind: "ended" }): void {
  const { state, tasks } = turn;
  const open = ownValue(state.open, name);
  if (!open) return;
  delete state.open[name];
  if (open.kind === "consent") takeConsent(turn, outcome);
  else if (open.kind === "undo") {
    if (!outcome.ok) state.ending?.undoFailures.push(`Step "${open.step}" was not undone: ${outcome.error.message}`);
    concludeRun(turn);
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

/** Works through the tasks. Attempts come last, so that none starts in a turn that halts its frame. */
function settle(turn: Turn): Command[] {
  const { state, tasks } = turn;
  const attempts: Task[] = [];
  for (let next = 0; ; ) {
    for (; next < tasks.length; next++) {
      const task = tasks[next] as Task;
      if (task.kind === "attempt") attempts.push(task);
      else perform(turn, task);
    }
    if (!state.ending) watchBudget(turn);
    if (next < tasks.length) continue;
    for (const attempt of attempts.splice(0)) perform(turn, attempt);
    if (next === tasks.length) endHaltedFrames(turn);
    if (next === tasks.length) return turn.commands;
  }
}

function perform(turn: Turn, task: Task): void {
  const { state } = turn;
  // What was already under way in a halted frame still counts.
  if (task.kind === "judge") judgeAttempt(turn, task.work, task.outcome);
  else if (task.kind === "accept") acceptWork(turn, task.work, task.produced);
  else if (isHalted(state, task.kind === "attempt" ? task.work.frame : task.frame)) return;
  else if (task.kind === "consider") considerStep(turn, locate(state, task));
  else if (task.kind === "attempt") attemptWork(turn, task.work);
  else if (task.kind === "close") closeFrame(turn, state.frames[task.frame] as Frame);
  else haltFrame(turn, task.frame, task.halt);
}
