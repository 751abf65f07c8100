import { addSpend, NO_SPEND } from "../budget.ts";
import type { Failure } from "../errors.ts";
import { FORM_VIEW } from "../form-view.ts";
import type { JsonObject } from "../json.ts";
import { joinLabels, type Labels } from "../labels.ts";
import { isServiceAddress, RUN_FINISHED, SERVICE_TAGS } from "../service-tags.ts";
import { chargeStep, forfeitHolds } from "./accounts.ts";
import { attachFeeds, completeFeeds, failFeeds, streamName } from "./feeds.ts";
import { noteAgent } from "./footprint.ts";
import { viewForm } from "./forms.ts";
import { DEFAULT_MAX_DEPTH, MAX_OPEN_FIRINGS, TRAIL_LENGTH } from "./limits.ts";
import { activeMs } from "./pauses.ts";
import { deliver } from "./places.ts";
import { leadEnded, routeToService } from "./runs.ts";
import type { Firing, Lineage, StepResult } from "./state.ts";
import { control, originOf, say, type Transition } from "./transition.ts";
import { closeWait } from "./waits.ts";

export const NO_LINEAGE: Lineage = { depth: 0, trail: [] };
export const CANCELLED: Failure = { code: "cancelled", message: "The work was cancelled." };

type Opening = Pick<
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

/** Opens a firing. One that a limit forbids ends at once, with the failure that is returned. */
export function openFiring(t: Transition, opening: Opening): Failure | undefined {
  const { depth, trail } = opening.lineage;
  const firing: Firing = {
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
    openedAt: t.at,
    depth: depth + 1,
    trail: (trail.length < TRAIL_LENGTH ? trail : trail.slice(1)).concat(opening.agent),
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
  t.state.firings.set(firing.id, firing);
  noteAgent(t.state.footprint, firing.agent);
  const refusal = pastLimit(t, firing) ?? (isServiceAddress(firing.agent) ? undefined : chargeStep(t, firing));
  if (refusal) {
    // No one hears it: an agent that listens for errors could otherwise keep the loop alive.
    failFiring(t, firing, refusal, "unheard");
    return refusal;
  }
  attachFeeds(t, firing);
  if (t.state.fork) t.opened.push(firing);
  t.effects.push({ kind: "firing", firing: firing.id });
  return undefined;
}

function pastLimit({ state }: Transition, { depth, trail, agent }: Firing): Failure | undefined {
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

export function commitFiring(
  t: Transition,
  firing: Firing,
  outputs: JsonObject,
  extraTags: readonly string[] = [],
): void {
  release(t, firing, outputs, undefined);
  completeFeeds(t, firing, outputs);
  for (const [output, value] of Object.entries(outputs)) {
    if (value === undefined || (output === RUN_FINISHED && isLead(firing))) continue;
    const streamed = firing.streams.some((stream) => stream.output === output);
    const origin = originOf(firing, firing.labels, streamed ? streamName(firing, output) : undefined);
    const tag = output === "reply" && isServiceAddress(firing.agent) ? `${firing.agent}.reply` : output;
    const message = say(t, origin, "data", [tag, ...extraTags], value);
    if (output === FORM_VIEW) viewForm(t, firing, value);
    if (SERVICE_TAGS.has(output)) routeToService(t, message, firing);
    else if (!firing.quiet) deliver(t, message, firing, { kind: streamed ? "streamed-value" : "value" });
  }
  for (const { output } of firing.streams) {
    control(t, originOf(firing, firing.labels, streamName(firing, output)), "stream.close", null);
  }
  report(t, firing, outputs, undefined);
}

/** Ends a firing with an error, unless it has ended already. */
export function failFiring(
  t: Transition,
  firing: Firing,
  error: Failure,
  hearing: "heard" | "unheard" = "heard",
): void {
  if (!t.state.firings.has(firing.id)) return;
  release(t, firing, undefined, error);
  failFeeds(t, firing, error);
  const cancelled = error.code === CANCELLED.code;
  const message = control(t, originOf(firing), cancelled ? "cancel" : "error", error);
  if (!firing.quiet && !cancelled && hearing === "heard") deliver(t, message, firing, { kind: "value" });
  report(t, firing, undefined, error);
}

/** The planner's, the optimizer's or the coordinator's firing in a run. */
export const isLead = (firing: Firing): boolean => firing.run !== undefined && firing.parent === undefined;

function release(t: Transition, firing: Firing, outputs: JsonObject | undefined, error: Failure | undefined): void {
  t.state.firings.delete(firing.id);
  cancelSteps(t, firing);
  if (firing.heldBy !== undefined) closeWait(t, firing, firing.heldBy, { error: error ?? CANCELLED });
  forfeitHolds(t, firing);
  t.effects.push({ kind: "outcome", firing, outputs, error });
}

function report(t: Transition, firing: Firing, outputs: JsonObject | undefined, error: Failure | undefined): void {
  if (isLead(firing)) leadEnded(t, firing, outputs, error);
  const parent = firing.parent && t.state.firings.get(firing.parent.firing);
  if (!parent || !firing.parent) return;
  parent.spend = addSpend(parent.spend, firing.spend);
  const { labels, spend, issued, openedAt, calledWriter } = firing;
  const latencyMs = activeMs(firing, openedAt, t.at);
  const result = { seq: t.state.seq, labels, value: outputs, error, spend, latencyMs, once: issued, calledWriter };
  const chunks =
    firing.streams.length > 0 ? Object.fromEntries(firing.streams.map((s) => [s.output, s.chunks])) : undefined;
  endStep(t, parent, firing.parent.step, result, chunks);
}

type Chunks = Extract<Firing["steps"][string], { kind: "done" }>["chunks"];

export function endStep(t: Transition, firing: Firing, name: string, result: StepResult, chunks?: Chunks): void {
  firing.steps[name] = { kind: "done", result, chunks };
  firing.openSteps--;
  t.effects.push({ kind: "step", firing: firing.id, name });
  if (!firing.parked) return;
  firing.parked = false;
  t.effects.push({ kind: "firing", firing: firing.id });
}

export function cancelStep(t: Transition, firing: Firing, name: string): void {
  const step = firing.steps[name];
  if (step?.kind === "wait") closeWait(t, firing, step.wait, { error: CANCELLED });
  const child = step?.kind === "call" ? t.state.firings.get(step.child) : undefined;
  if (child) failFiring(t, child, CANCELLED);
}

export function cancelSteps(t: Transition, firing: Firing): void {
  if (firing.openSteps > 0) for (const name of Object.keys(firing.steps)) cancelStep(t, firing, name);
}

export function tighten(firing: Firing, labels: Labels): void {
  firing.labels = joinLabels(firing.labels, labels);
}
