import {
  type Binding,
  bindingReferences,
  inputsOfPlan,
  isOptionalPort,
  type Json,
  type JsonObject,
  joinLabels,
  ownValue,
  parseReference,
  resolvePortPath,
  TRUSTED,
  valueAt,
} from "@weir/core";
import { bodyOf, graphOf, locate, pinOf, type StepContext } from "./graph.ts";
import type { Frame, Produced, RunState, StepRun, Streams, Transition, Work } from "./state.ts";
import { CONDITION, conditionLabels, holds, joinAll, readBindings, testedLabels, transpose } from "./values.ts";

const DEFAULT_MAP_CONCURRENCY = 16;

export function openFrame({ state, tasks }: Transition, start: Omit<Frame, "steps" | "open">): void {
  const graph = graphOf(state.ready, bodyOf(state, start));
  const steps: Record<string, StepRun> = {};
  for (const [step, { dependencies }] of graph) {
    steps[step] = { status: "waiting", pending: dependencies.length, inputs: {}, inputLabels: {} };
    if (dependencies.length === 0) tasks.push({ kind: "consider", frame: start.id, step });
  }
  const { id, owner, subPlan, input, inputLabels, deadlineMs } = start;
  state.frames[id] = { id, owner, subPlan, input, inputLabels, deadlineMs, steps, open: graph.size };
}

/** Starts, skips or fails a step that waits for no other. */
export function considerStep(t: Transition, place: StepContext): void {
  const { frame, name, step, run } = place;
  const streams = liveStreams(place);
  const { values, labels, missing } = readBindings(frame, step.inputs);
  const lacking = missing.filter((port) => !(streams && port in streams) && !isOptional(t.state, place, port));
  const steering = conditionLabels(frame, step.when);
  const isRuledOut = step.when !== undefined && !holds(frame, step.when);
  if (isRuledOut || (lacking.length > 0 && isOnSkippedBranch(place))) {
    // A skipped step carries the labels of its condition, since later steps depend on the fact that it was skipped.
    run.labels = isRuledOut ? steering : joinAll(steering ?? TRUSTED, labels);
    t.state.skipped.push(frame.id + name);
    t.commands.push({ kind: "progress", tag: "step.skipped", value: { step: frame.id + name } });
    endStep(t, place, "skipped");
    return;
  }
  if (lacking[0] !== undefined) {
    const why = explainMissing(frame, step.inputs[lacking[0]] as Binding);
    failStep(t, place, "missing_input", `has no value for its input "${lacking[0]}": ${why}`);
    return;
  }
  if (steering) labels[CONDITION] = steering;
  run.status = "running";
  run.startMs = t.state.clockMs;
  run.inputs = values;
  run.inputLabels = labels;
  const transformed = Object.keys(values).filter((port) => step.inputs[port]?.transform);
  run.pending = transformed.length;
  for (const port of transformed) startWork(t, place, `~transform:${port}`, { transforms: port });
  if (run.pending === 0) beginStep(t, place);
}

/** The streaming inputs whose steps are still running. */
function liveStreams({ frame, node }: StepContext): Streams | undefined {
  if (node.streams.length === 0) return undefined;
  const live = node.streams.flatMap(({ port, source, output }) => {
    const { status, call } = frame.steps[source] as StepRun;
    return status === "running" && call !== undefined ? [[port, { call, output }]] : [];
  });
  return live.length > 0 ? Object.fromEntries(live) : undefined;
}

function isOptional(state: RunState, { step }: StepContext, port: string): boolean {
  if (step.plan === undefined) return pinOf(state.ready, step, step.agent).optional?.includes(port) ?? false;
  return isOptionalPort(ownValue(inputsOfPlan(bodyOf(state, { subPlan: step.plan })), port) ?? {});
}

/** Whether every step that feeds this one was skipped. If only some were, it is a join, and must not vanish. */
function isOnSkippedBranch({ frame, step }: StepContext): boolean {
  const references = Object.values(step.inputs).flatMap(bindingReferences);
  const feeders = references.flatMap((reference) => ownValue(frame.steps, parseReference(reference).source) ?? []);
  return feeders.length > 0 && feeders.every(({ status }) => status === "skipped");
}

export function explainMissing(frame: Frame, binding: Binding): string {
  const causes = bindingReferences(binding).map((reference) => {
    const { source } = parseReference(reference);
    const wasSkipped = ownValue(frame.steps, source)?.status === "skipped";
    return wasSkipped ? `step "${source}" was skipped` : `"${reference}" is absent`;
  });
  return `${causes.join(" and ")}. Give it a default, or name another source under or.`;
}

function beginStep(t: Transition, place: StepContext): void {
  const { step, run } = place;
  if (!step.map) {
    // A stream may have ended while other inputs were transformed.
    if (place.node.streams.length > 0) readEndedStreams(place);
    startWork(t, place, step.loop ? "#0" : "", { streams: liveStreams(place) });
    return;
  }
  const list = run.inputs[step.map.over] ?? [];
  if (!Array.isArray(list)) {
    failStep(t, place, "invalid_input", `maps over "${step.map.over}", which is not a list.`);
    return;
  }
  run.items = { results: list.map(() => null), next: 0 };
  run.pending = list.length;
  run.labels = joinAll(t.state.labels, run.inputLabels);
  const width = Math.min(list.length, step.map.concurrency ?? DEFAULT_MAP_CONCURRENCY);
  for (let started = 0; started < width; started++) startNextItem(t, place);
  if (list.length === 0) finishStep(t, place, { outputs: {}, labels: run.labels });
}

function readEndedStreams({ frame, step, run, node }: StepContext): void {
  const bindings = Object.fromEntries(node.streams.map(({ port }) => [port, step.inputs[port] as Binding]));
  const { values, labels } = readBindings(frame, bindings);
  Object.assign(run.inputs, values);
  Object.assign(run.inputLabels, labels);
}

function startNextItem(t: Transition, place: StepContext): void {
  const { items, inputs } = place.run;
  const over = place.step.map?.over;
  if (!items || over === undefined || items.next === items.results.length) return;
  const index = items.next++;
  startWork(t, place, `#${index}`, { index, inputs: { ...inputs, [over]: (inputs[over] as Json[])[index] } });
}

function startWork(
  { tasks }: Transition,
  { frame, name, run }: StepContext,
  suffix: string,
  rest: Partial<Work>,
): void {
  const { index = 0, transforms, inputs = run.inputs, inputLabels = run.inputLabels, streams } = rest;
  const id = frame.id + name + suffix;
  const work = {
    id,
    frame: frame.id,
    step: name,
    index,
    transforms,
    inputs,
    inputLabels,
    streams,
    attempts: 0,
    retries: 0,
    candidate: 0,
  };
  tasks.push({ kind: "attempt", work });
}

/** Takes the result of one piece of work into its step. */
export function acceptWork(t: Transition, work: Work, produced: Produced): void {
  const place = locate(t.state, work);
  const { step, run } = place;
  if (work.transforms !== undefined) {
    run.inputs[work.transforms] = valueAt(produced.outputs, ["reply", "value"]);
    run.inputLabels[work.transforms] = produced.labels;
    if (--run.pending === 0) beginStep(t, place);
  } else if (run.items) {
    run.items.results[work.index] = produced.outputs;
    run.labels = joinLabels(produced.labels, run.labels);
    if (--run.pending > 0) startNextItem(t, place);
    else finishStep(t, place, { outputs: transpose(run.items.results), labels: run.labels });
  } else if (step.loop) acceptRound(t, place, work, produced);
  else finishStep(t, place, produced);
}

function acceptRound(t: Transition, place: StepContext, work: Work, produced: Produced): void {
  const { frame, name, step, run } = place;
  const { max = 1, until, feed = {}, onMax } = step.loop ?? {};
  const sources = { ...frame, steps: { ...frame.steps, [name]: produced } };
  const isMet = until !== undefined && holds(sources, until);
  // The values that `until` tests decide which round's outputs count, so their labels are joined in.
  if (until) run.labels = joinLabels(testedLabels(sources, until), run.labels);
  const index = work.index + 1;
  if (isMet || (index === max && (until === undefined || onMax === "continue")))
    finishStep(t, place, { outputs: produced.outputs, labels: joinLabels(produced.labels, run.labels) });
  else if (index === max) {
    const mend = 'Raise loop.max, or set loop.onMax to "continue".';
    failStep(t, place, "loop_exhausted", `ran ${max} rounds, and its condition never held. ${mend}`);
  } else {
    const inputs: Record<string, Json | undefined> = { ...work.inputs };
    const inputLabels = { ...work.inputLabels };
    if (run.labels) inputLabels[CONDITION] = joinLabels(run.labels, inputLabels[CONDITION]);
    for (const [input, output] of Object.entries(feed)) {
      const value = valueAt(produced.outputs, resolvePortPath(produced.outputs, output.split(".")));
      if (value !== undefined) [inputs[input], inputLabels[input]] = [value, produced.labels];
    }
    startWork(t, place, `#${index}`, { index, inputs: inputs as JsonObject, inputLabels });
  }
}

function finishStep(t: Transition, place: StepContext, { outputs, labels }: Produced): void {
  place.run.outputs = outputs;
  place.run.labels = labels;
  endStep(t, place, "done");
}

function endStep(t: Transition, place: StepContext, status: "done" | "skipped"): void {
  const { frame, run, node } = place;
  run.status = status;
  release(t, frame, node.dependents);
  if (run.call === undefined) release(t, frame, node.readers);
  else for (const step of node.readers) releaseHeld(t, locate(t.state, { frame: frame.id, step }));
  if (--frame.open === 0) t.tasks.push({ kind: "close", frame: frame.id });
}

export function release({ tasks }: Transition, frame: Frame, steps: readonly string[]): void {
  for (const step of steps) {
    if (--(frame.steps[step] as StepRun).pending === 0) tasks.push({ kind: "consider", frame: frame.id, step });
  }
}

/**
 * Accepts a held outcome once the steps that its call streamed from have ended. If one of those was retried, the chunks
 * were withdrawn, so the call runs again on the final values.
 */
export function releaseHeld({ tasks }: Transition, place: StepContext): void {
  const { frame, run, node } = place;
  const sourceOf = ({ source }: { source: string }): StepRun => frame.steps[source] as StepRun;
  if (!run.held || node.streams.some((stream) => sourceOf(stream).status === "running")) return;
  const { work, outcome } = run.held;
  run.held = undefined;
  readEndedStreams(place);
  const settled = { ...work, inputs: run.inputs, inputLabels: run.inputLabels, streams: undefined };
  const isStale = node.streams.some((stream) => {
    const read = ownValue(work.streams, stream.port);
    return read !== undefined && read.call !== sourceOf(stream).call;
  });
  tasks.push(isStale ? { kind: "attempt", work: settled } : { kind: "judge", work: settled, outcome });
}

function failStep({ tasks }: Transition, { frame, name }: StepContext, code: string, what: string): void {
  const step = frame.id + name;
  const error = { code, message: `Step "${step}" ${what}`, details: { step } };
  tasks.push({ kind: "halt", frame: frame.id, halt: { kind: "failure", step, error } });
}
