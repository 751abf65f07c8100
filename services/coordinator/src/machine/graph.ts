import {
  invariant,
  ownValue,
  type PinnedAgent,
  PLAN_INPUT,
  type PlanBody,
  parseReference,
  type Step,
  stepDependencies,
} from "@weir/core";
import type { PlanReady } from "@weir/messages";
import type { Frame, RunState, StepRun, Work } from "./state.ts";

export const ROOT = "";

export interface StepNode {
  readonly dependencies: readonly string[];
  /** The steps that wait for this one to end. */
  readonly dependents: string[];
  /** The steps that take only its chunks, and so start when it does. */
  readonly readers: string[];
  /** Its streaming inputs that can be read early: input -> step and output. */
  readonly streams: readonly { readonly port: string; readonly source: string; readonly output: string }[];
}

type Graph = ReadonlyMap<string, StepNode>;

/** Where no agent takes a stream, a graph depends on the plan alone, and all runs of that plan share it. */
const sharedGraphs = new WeakMap<PlanBody, Graph>();
const graphsByRun = new WeakMap<PlanReady, WeakMap<PlanBody, Graph>>();

export function bodyOf({ ready }: RunState, { subPlan }: Pick<Frame, "subPlan">): PlanBody {
  const body = subPlan === undefined ? ready.plan : ownValue(ready.plan.plans, subPlan);
  invariant(body, "a ready plan holds the sub-plans that it names");
  return body;
}

export function graphOf(ready: PlanReady, body: PlanBody): Graph {
  let graphs = graphsByRun.get(ready);
  if (!graphs) {
    graphs = Object.values(ready.agents).some(({ streaming }) => streaming) ? new WeakMap() : sharedGraphs;
    graphsByRun.set(ready, graphs);
  }
  let graph = graphs.get(body);
  if (!graph) {
    graph = buildGraph(ready, body);
    graphs.set(body, graph);
  }
  return graph;
}

function buildGraph(ready: PlanReady, body: PlanBody): Graph {
  const graph = new Map<string, StepNode>();
  for (const [name, step] of Object.entries(body.steps)) {
    const streams = earlyStreams(ready, body, name, step);
    graph.set(name, { dependencies: stepDependencies(name, step), dependents: [], readers: [], streams });
  }
  for (const [name, { dependencies, streams }] of graph) {
    for (const dependency of dependencies) {
      const upstream = graph.get(dependency);
      invariant(upstream, "a ready plan holds the steps that it reads");
      (streams.some(({ source }) => source === dependency) ? upstream.readers : upstream.dependents).push(name);
    }
  }
  return graph;
}

/** Chunks are provisional, so only a single call that writes nothing starts on them. */
function earlyStreams(ready: PlanReady, body: PlanBody, name: string, step: Step): StepNode["streams"] {
  const { streaming, effect = "read" } = pinOf(ready, step, step.agent);
  if (!streaming || effect !== "read" || !isSingleCall(step) || step.compensate) return [];
  const streams = streaming.flatMap((port) => {
    const binding = ownValue(step.inputs, port);
    if (!binding || !("from" in binding) || binding.transform || binding.or || "default" in binding) return [];
    const { source, path } = parseReference(binding.from);
    const isDirect = source !== PLAN_INPUT && path.length === 1 && isSingleCall(body.steps[source] as Step);
    return isDirect ? [{ port, source, output: path[0] as string }] : [];
  });
  const otherInputs = Object.entries(step.inputs).filter(([port]) => !streams.some((stream) => stream.port === port));
  const awaited = stepDependencies(name, { ...step, inputs: Object.fromEntries(otherInputs) });
  return streams.filter(({ source }) => !awaited.includes(source));
}

const isSingleCall = (step: Step): boolean => step.agent !== undefined && !step.map && !step.loop;

export function pinOf({ agents }: PlanReady, step: Step, agent: string | undefined): PinnedAgent {
  const pinned = agent === undefined ? undefined : ownValue(agents, agent);
  return pinned ?? (step.capability === undefined ? undefined : ownValue(agents, step.capability)) ?? {};
}

/** A step with its frame, its graph node and its state. */
export interface StepContext {
  readonly frame: Frame;
  readonly name: string;
  readonly step: Step;
  readonly run: StepRun;
  readonly node: StepNode;
}

export function locate(state: RunState, { frame: id, step: name }: Pick<Work, "frame" | "step">): StepContext {
  const frame = state.frames[id];
  invariant(frame, "a frame outlives its work");
  const body = bodyOf(state, frame);
  const node = graphOf(state.ready, body).get(name) as StepNode;
  return { frame, name, step: body.steps[name] as Step, run: frame.steps[name] as StepRun, node };
}

/** Whether this frame, or one around it, starts nothing more. */
export function isHalted({ halts }: RunState, frame: string): boolean {
  for (const id in halts) if (frame.startsWith(id)) return true;
  return false;
}
