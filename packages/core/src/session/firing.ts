import { NO_SPEND } from "../budget.ts";
import type { Failure } from "../errors.ts";
import { joinLabels, type Labels } from "../labels.ts";
import { DEFAULT_MAX_DEPTH, MAX_OPEN_FIRINGS, TRAIL_LENGTH } from "./limits.ts";
import type { Firing, Lineage, StepResult } from "./state.ts";
import type { Transition } from "./transition.ts";

export const NO_LINEAGE: Lineage = { depth: 0, trail: [] };

export const CANCELLED: Failure = { code: "cancelled", message: "The work was cancelled." };

/** What is known of a firing before it opens. */
export type Opening = Pick<
  Firing,
  | "id"
  | "agent"
  | "version"
  | "inputs"
  | "properties"
  | "feeds"
  | "labels"
  | "causes"
  | "scope"
  | "run"
  | "parent"
  | "key"
  | "grant"
  | "planned"
  | "origins"
  | "doubt"
  | "quiet"
  | "dueAt"
> & { readonly lineage: Lineage };

export function newFiring(opening: Opening, at: number): Firing {
  const { depth, trail } = opening.lineage;
  return {
    id: opening.id,
    agent: opening.agent,
    version: opening.version,
    inputs: opening.inputs,
    properties: opening.properties,
    feeds: opening.feeds,
    causes: opening.causes,
    scope: opening.scope,
    run: opening.run,
    parent: opening.parent,
    key: opening.key,
    grant: opening.grant,
    planned: opening.planned,
    origins: opening.origins,
    doubt: opening.doubt,
    quiet: opening.quiet,
    dueAt: opening.dueAt,
    labels: opening.labels,
    openedAt: at,
    depth: depth + 1,
    trail: [...(trail.length < TRAIL_LENGTH ? trail : trail.slice(1)), opening.agent],
    epoch: 0,
    holder: undefined,
    issued: false,
    heldBy: undefined,
    approved: undefined,
    parked: false,
    failures: 0,
    steps: {},
    stepCount: 0,
    openSteps: 0,
    batches: 0,
    streams: [],
    readers: [],
    holds: [],
    spend: NO_SPEND,
  };
}

export function pastLimit({ state }: Transition, { depth, trail, agent }: Firing): Failure | undefined {
  if (state.firings.size > MAX_OPEN_FIRINGS) {
    return {
      code: "overloaded",
      message: `The session has ${MAX_OPEN_FIRINGS} open firings. Spread the work over more sessions.`,
    };
  }
  const maxDepth = state.settings?.maxDepth ?? DEFAULT_MAX_DEPTH;
  if (depth <= maxDepth) return undefined;
  const cycle = trail.slice(Math.max(0, trail.lastIndexOf(agent, -2)));
  const mend = "Add an exclude rule or a stopping condition, or raise the session's maxDepth.";
  const message = `Agents triggered each other ${maxDepth} times in a row: ${cycle.join(" -> ")}. ${mend}`;
  return { code: "too_deep", message, details: { cycle } };
}

/** The planner's, the optimizer's or the coordinator's firing in a run. */
export const isLead = (firing: Firing): boolean => firing.run !== undefined && firing.parent === undefined;

type Chunks = Extract<Firing["steps"][string], { kind: "done" }>["chunks"];

export function endStep(t: Transition, firing: Firing, name: string, result: StepResult, chunks?: Chunks): void {
  firing.steps[name] = { kind: "done", result, chunks };
  firing.openSteps--;
  t.effects.push({ kind: "step", firing: firing.id, name });
  if (!firing.parked) return;
  firing.parked = false;
  t.effects.push({ kind: "firing", firing: firing.id });
}

export function tighten(firing: Firing, labels: Labels): void {
  firing.labels = joinLabels(firing.labels, labels);
}

/** The input under which a service tag's firing carries its message. The factory maps it to the listening port. */
export const SERVICE_INPUT = "request";

/** The id of the firing that an `execute` message opens. */
export const executionId = (agent: string, seq: number): string => `${agent}@${seq}`;
