import {
  type ArgumentOrigins,
  bindingReferences,
  CONFIRMATION_REQUIRED,
  canonicalJson,
  type Failure,
  isServiceAddress,
  joinLabels,
  jsonLength,
  ownValue,
  retryAfterOf,
  type Step,
  type Usage,
  unpinStep,
} from "@weir/core";
import { dataTransform } from "@weir/messages";
import { isHalted, locate, pinOf, ROOT, type StepContext } from "./graph.ts";
import type { CallCommand, KeptResult, Outcome, Produced, RunState, Transition, Work } from "./state.ts";
import { openFrame, release, releaseHeld } from "./steps.ts";
import { joinAll, readBindings } from "./values.ts";

/** Of one run, counting every item, round and retry. */
const MAX_ATTEMPTS = 500_000;
const DEFAULT_BACKOFF_MS = 200;
const MAX_BACKOFF_MS = 60_000;
/** A sample of this size tells the optimizer all that a longer one would. */
const MAX_OBSERVATIONS = 1000;
/** Failures that are not the agent's fault, so that neither a retry nor a fallback would help. */
const FINAL_CODES: ReadonlySet<string> = new Set([
  "cancelled",
  "budget_exceeded",
  "denied",
  "stopped",
  CONFIRMATION_REQUIRED,
]);

export function agentOf(step: Step, work: Work): string | undefined {
  if (work.transforms !== undefined) return dataTransform.tag;
  return work.candidate === 0 ? step.agent : step.fallback?.[work.candidate - 1];
}

/** Names are the same on every attempt at the run, which is how a later one gets the results of an earlier one. */
function nameOf({ revision }: RunState, { id, attempts }: Work): string {
  return `${id}${attempts > 1 ? `~${attempts}` : ""}${revision > 0 ? `@${revision}` : ""}`;
}

export function attemptWork(t: Transition, work: Work): void {
  const { state, commands } = t;
  const place = locate(state, work);
  const { frame, step, run } = place;
  const kept = work.attempts === 0 && state.results?.kept[resultKey(state, work)]?.shift();
  if (kept) {
    keepResult(state, work, kept);
    if (kept.actor !== undefined) countUnclaimed(state, kept.actor, -1);
    t.tasks.push({ kind: "accept", work, produced: kept });
    return;
  }
  if (++state.attempts > MAX_ATTEMPTS) {
    const message = `The run passed ${MAX_ATTEMPTS} steps at "${work.id}". Split its lists among several runs.`;
    t.tasks.push({
      kind: "halt",
      frame: ROOT,
      halt: { kind: "failure", step: work.id, error: { code: "too_many_steps", message } },
    });
    return;
  }
  const agent = agentOf(step, work);
  if (agent !== undefined && (ownValue(state.unclaimedActions, agent) ?? 0) > 0) {
    const message = `"${agent}" has acted in this run, and the new plan would have it act again with other inputs.`;
    const error = { code: "not_repeated", message, details: { step: work.id, agent } };
    state.hasUnsureAction = true;
    t.tasks.push({ kind: "halt", frame: ROOT, halt: { kind: "failure", step: work.id, error } });
    return;
  }
  work.attempts++;
  const name = nameOf(state, work);
  const leftMs = frame.deadlineMs === undefined ? undefined : Math.max(1, Math.ceil(frame.deadlineMs - state.clockMs));
  const timeoutMs = leftMs === undefined ? step.timeoutMs : Math.min(leftMs, step.timeoutMs ?? leftMs);
  if (agent !== undefined) {
    state.open[name] = { kind: "call", work, sinceMs: state.clockMs };
    commands.push(describeCall(state, step, work, agent, timeoutMs));
    if (work.transforms !== undefined) return;
    if (pinOf(state.ready, step, agent).effect === "once") state.irreversible.push(name);
    if (run.call === undefined) release(t, frame, place.node.readers);
    run.call = name;
  } else if (step.ask) {
    state.open[name] = { kind: "ask", work, sinceMs: state.clockMs };
    const value = Object.keys(work.inputs).length > 0 ? work.inputs : undefined;
    commands.push({ kind: "ask", name, ...step.ask, value, timeoutMs: step.timeoutMs });
  } else {
    const deadlineMs = timeoutMs && state.clockMs + timeoutMs;
    const { inputs: input, inputLabels } = work;
    openFrame(t, { id: `${name}/`, owner: work, subPlan: step.plan, input, inputLabels, deadlineMs });
  }
}

function describeCall(state: RunState, step: Step, work: Work, agent: string, timeoutMs?: number): CallCommand {
  const name = nameOf(state, work);
  const { inputs, inputLabels, transforms: port, streams } = work;
  if (port !== undefined) {
    const item = ownValue(pinOf(state.ready, step, step.agent).schemas, port) ?? {};
    const schema = step.map?.over === port ? { type: "array", items: item } : item;
    const labels = joinLabels(state.labels, ownValue(inputLabels, port));
    return { kind: "call", name, agent, inputs: { request: { value: inputs[port], schema, port } }, labels, timeoutMs };
  }
  const pinned = pinOf(state.ready, step, agent);
  const version = (work.candidate === 0 ? step.version : undefined) ?? pinned.version;
  // The properties of a strategy that the optimizer put in place mean nothing to a fallback.
  const properties = work.candidate > 0 && isServiceAddress(step.agent ?? "") ? undefined : step.properties;
  const key = pinned.effect === "idempotent" ? work.id.replaceAll(/[~@]\d+/g, "") : undefined;
  const labels = joinAll(state.labels, inputLabels);
  const origins = pinned.effect && originsOf(state, step, work);
  return { kind: "call", name, agent, inputs, labels, version, properties, timeoutMs, streams, key, origins };
}

function originsOf({ labels }: RunState, step: Step, { inputLabels }: Work): ArgumentOrigins {
  const origins = Object.entries(step.inputs).map(([port, binding]) => {
    const from = bindingReferences(binding).join(" or ") || "the plan";
    return [port, { from, labels: joinLabels(labels, ownValue(inputLabels, port)) }];
  });
  return Object.fromEntries(origins);
}

/** Notes what a call or a question took, whatever then comes of it. */
export function recordEnd(state: RunState, name: string, work: Work, outcome: Outcome, usage: Usage | undefined): void {
  const { step } = locate(state, work);
  const agent = agentOf(step, work);
  if (outcome.acted && state.irreversible.at(-1) !== name) state.irreversible.push(name);
  if (!outcome.ok && state.irreversible.includes(name)) state.hasUnsureAction = true;
  const isTelling = outcome.ok || !FINAL_CODES.has(outcome.error.code);
  if (!usage || agent === undefined || isServiceAddress(agent) || !isTelling) return;
  if (state.observations.length === MAX_OBSERVATIONS) return;
  const variant = typeof step.properties?.model === "string" ? step.properties.model : undefined;
  const inputSize = jsonLength(work.inputs);
  const { costUsd, tokens, latencyMs } = usage;
  state.observations.push({ agent, variant, inputSize, costUsd, tokens, latencyMs, failed: !outcome.ok });
}

/** Decides what follows an attempt: the step goes on, tries again, falls back or fails. */
export function judgeAttempt(t: Transition, work: Work, outcome: Outcome): void {
  const { state, tasks } = t;
  const place = locate(state, work);
  if (work.streams) {
    place.run.held = { work, outcome };
    releaseHeld(t, place);
  } else if (outcome.ok) {
    // A call's result already carries the labels of its inputs, unless a validator or a person has lifted them.
    const isDerived = place.step.ask !== undefined && work.transforms === undefined;
    const labels = isDerived ? joinAll(outcome.labels, work.inputLabels) : outcome.labels;
    const produced = { outputs: outcome.outputs, labels };
    const actor = outcome.acted ? agentOf(place.step, work) : undefined;
    if (place.step.plan === undefined) keepResult(state, work, actor ? { ...produced, actor } : produced);
    if (work.transforms === undefined) planUndo(state, place, work, produced);
    tasks.push({ kind: "accept", work, produced });
  } else if (!isHalted(state, work.frame)) recover(t, place, work, outcome.error);
}

function recover(
  { state, tasks, commands }: Transition,
  { frame, step }: StepContext,
  work: Work,
  error: Failure,
): void {
  const name = nameOf(state, work);
  const agent = agentOf(step, work);
  const hasActed = state.irreversible.some((call) => call === name || call.startsWith(`${name}/`));
  const isLate = frame.deadlineMs !== undefined && state.clockMs >= frame.deadlineMs;
  const isFinal = hasActed || isLate || FINAL_CODES.has(error.code);
  if (!isFinal && (error.retryable || error.code === "timeout") && work.retries < (step.retries ?? 0)) {
    const firstMs = step.backoffMs ?? DEFAULT_BACKOFF_MS;
    const backoffMs = Math.min(firstMs * 2 ** work.retries++, Math.max(firstMs, MAX_BACKOFF_MS));
    const ms = Math.max(backoffMs, retryAfterOf(error));
    if (ms === 0) tasks.push({ kind: "attempt", work });
    else {
      state.open[`${name}~wait`] = { kind: "sleep", work, sinceMs: state.clockMs + ms };
      commands.push({ kind: "sleep", name: `${name}~wait`, ms });
    }
    return;
  }
  const blamed = agent === undefined || isServiceAddress(agent) || FINAL_CODES.has(error.code) ? [] : [agent];
  state.failedAgents.push(...blamed.filter((failed) => !state.failedAgents.includes(failed)));
  if (!isFinal && work.transforms === undefined && work.candidate < (step.fallback?.length ?? 0)) {
    tasks.push({ kind: "attempt", work: { ...work, candidate: work.candidate + 1, retries: 0 } });
    return;
  }
  // A failure from within a sub-plan already names its step.
  const named = step.plan === undefined ? blame(work, agent, error) : error;
  tasks.push({ kind: "halt", frame: frame.id, halt: { kind: "failure", step: work.id, error: named } });
}

function blame(work: Work, agent: string | undefined, error: Failure): Failure {
  const step = work.transforms === undefined ? work.id : work.frame + work.step;
  // These details name the write to confirm, which may be one that the step's agent called.
  if (error.code === CONFIRMATION_REQUIRED) return error;
  const what =
    work.transforms === undefined
      ? `${agent === undefined ? "" : `(${agent}) `}failed`
      : `got no value for its input "${work.transforms}"`;
  const details = { ...error.details, step, ...(agent !== undefined && work.transforms === undefined && { agent }) };
  return { ...error, message: `Step "${step}" ${what}: ${error.message}`, details };
}

function planUndo(state: RunState, { frame, name, step }: StepContext, work: Work, produced: Produced): void {
  if (!step.compensate) return;
  const { agent, inputs } = step.compensate;
  const { values, labels } = readBindings({ ...frame, steps: { ...frame.steps, [name]: produced } }, inputs);
  state.undo.push({
    kind: "call",
    name: `${nameOf(state, work)}~undo`,
    agent,
    inputs: values,
    labels: joinAll(state.labels, labels),
    version: ownValue(state.ready.agents, agent)?.version,
  });
}

/** Identifies a call by its agent and inputs, so that a revised plan can reuse its result under any step name. */
function resultKey(state: RunState, work: Work): string {
  const { step } = locate(state, work);
  if (work.transforms !== undefined) return canonicalJson(describeCall(state, step, work, dataTransform.tag).inputs);
  const { agent, capability, ask, properties } = unpinStep(step);
  return canonicalJson([agent, capability, ask, properties, work.inputs]);
}

export function countUnclaimed({ unclaimedActions }: RunState, agent: string, change: number): void {
  unclaimedActions[agent] = (ownValue(unclaimedActions, agent) ?? 0) + change;
}

function keepResult(state: RunState, work: Work, produced: KeptResult): void {
  if (!state.results) return;
  const key = resultKey(state, work);
  state.results.fresh[key] ??= [];
  state.results.fresh[key].push(produced);
}
