import { addSpend } from "../budget.ts";
import type { Failure } from "../errors.ts";
import type { Json, JsonObject } from "../json.ts";
import { safeParse } from "../parse.ts";
import { type RunEnd, RunEndSchema } from "../run.ts";
import { isServiceAddress, RUN_FINISHED } from "../service-tags.ts";
import { chargeStep, forfeit } from "./accounts.ts";
import { attachFeeds, dropFeeds, readersOf, upstreamFailed } from "./feeds.ts";
import { CANCELLED, endStep, isLead, NO_LINEAGE, newFiring, type Opening, pastLimit } from "./firing.ts";
import { noteAgent } from "./footprint.ts";
import type { Message } from "./message.ts";
import { activeMs } from "./pauses.ts";
import { type Delivery, enabledByClose, receive } from "./places.ts";
import { endWith, serviceOpening, usageOf } from "./runs.ts";
import type { Firing, Lineage, OpenRun } from "./state.ts";
import { control, type Origin, originOf, say, type Transition } from "./transition.ts";
import { closeWait } from "./waits.ts";

/*
 * How firings open and fail. These functions call each other, because a message opens firings and a firing's end is a
 * message, so they share one file. The order of their effects decides each `seq`, and is part of the fold's version.
 */

/** Opens a firing. One that a limit forbids ends at once, with the failure that is returned. */
export function openFiring(t: Transition, opening: Opening): Failure | undefined {
  const firing = newFiring(opening, t.at);
  t.state.firings.set(firing.id, firing);
  noteAgent(t.state.footprint, firing.agent);
  const refusal = pastLimit(t, firing) ?? (isServiceAddress(firing.agent) ? undefined : chargeStep(t, firing));
  if (refusal) {
    // The error is delivered to no agent, since one that listens for errors could keep the loop alive.
    failFiring(t, firing, refusal, "unheard");
    return refusal;
  }
  attachFeeds(t, firing);
  if (t.state.fork) t.opened.push(firing);
  t.effects.push({ kind: "firing", firing: firing.id });
  return undefined;
}

/** Puts a message in every place that listens for it, and opens the firings that this enables. */
export function deliver(t: Transition, message: Message, lineage: Lineage, delivery: Delivery): void {
  for (const member of t.state.members.values()) openEach(t, receive(t, member, message, lineage, delivery));
}

/** A stream has closed, which may complete a `collect` that has no count. */
export function collectClosed(t: Transition, seq: number): void {
  for (const member of t.state.members.values()) openEach(t, enabledByClose(t, member, seq));
}

function openEach(t: Transition, openings: Iterable<Opening>): void {
  for (const opening of openings) if (openFiring(t, opening)?.code === "overloaded") return;
}

/** Hands a message to the service that listens to its first tag. */
export function routeToService(t: Transition, message: Message, sender?: Firing): void {
  const opening = serviceOpening(t, message, sender);
  if (opening) openFiring(t, opening);
}

/** Ends a firing with an error, unless it has ended already. */
export function failFiring(
  t: Transition,
  firing: Firing,
  error: Failure,
  hearing: "heard" | "unheard" = "heard",
): void {
  if (!t.state.firings.has(firing.id)) return;
  removeFiring(t, firing, undefined, error);
  for (const reader of readersOf(t, firing)) failFiring(t, reader, upstreamFailed(firing.agent, error));
  dropFeeds(t, firing);
  const cancelled = error.code === CANCELLED.code;
  const message = control(t, originOf(firing), cancelled ? "cancel" : "error", error);
  if (!firing.quiet && !cancelled && hearing === "heard") deliver(t, message, firing, { kind: "value" });
  report(t, firing, undefined, error);
}

/** Takes an ended firing out of the state, with the calls, questions and reservations that it still had open. */
export function removeFiring(
  t: Transition,
  firing: Firing,
  outputs: JsonObject | undefined,
  error: Failure | undefined,
): void {
  t.state.firings.delete(firing.id);
  cancelSteps(t, firing);
  if (firing.heldBy !== undefined) closeWait(t, firing, firing.heldBy, { error: error ?? CANCELLED });
  forfeitHolds(t, firing);
  t.effects.push({ kind: "outcome", firing, outputs, error });
}

/** Tells an ended firing's run, and the firing that called it. */
export function report(
  t: Transition,
  firing: Firing,
  outputs: JsonObject | undefined,
  error: Failure | undefined,
): void {
  if (isLead(firing)) leadEnded(t, firing, outputs, error);
  const parent = firing.parent && t.state.firings.get(firing.parent.firing);
  if (!parent || !firing.parent) return;
  parent.spend = addSpend(parent.spend, firing.spend);
  const { labels, spend, issued, openedAt, calledWriter } = firing;
  const latencyMs = activeMs(firing, openedAt, t.at);
  const { seq } = t.state;
  const chunks =
    firing.streams.length > 0 ? Object.fromEntries(firing.streams.map((s) => [s.output, s.chunks])) : undefined;
  const edited = firing.approved?.edited.map((port) => [port, firing.inputs[port]]);
  const edits = edited?.length ? Object.fromEntries(edited) : undefined;
  const result = { seq, labels, value: outputs, error, spend, latencyMs, once: issued, calledWriter, edits };
  endStep(t, parent, firing.parent.step, result, chunks);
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

/** An attempt has ended without saying what it spent, so it is charged all that it reserved. */
export function forfeitHolds(t: Transition, firing: Firing): void {
  for (const id of firing.holds.splice(0)) {
    const usage = forfeit(t, firing, id);
    if (usage) routeToService(t, usage);
  }
}

/** Ends the run if this stage gave `run.finished`, failed, or was the last one open. So no run is left hanging. */
function leadEnded(t: Transition, lead: Firing, outputs: JsonObject | undefined, error: Failure | undefined): void {
  const run = t.state.runs.get(lead.run as string);
  if (!run || run.ending) return;
  run.leads--;
  const said = outputs?.[RUN_FINISHED];
  if (said === undefined && !error && run.leads > 0) return;
  const stuck = {
    code: "invalid_output",
    message: `"${lead.agent}" gave neither the next stage nor a valid ${RUN_FINISHED}.`,
  };
  finishRun(t, run, safeParse(RunEndSchema, said).data ?? endWith(error ?? stuck), originOf(lead), lead);
}

export function finishRun(
  t: Transition,
  run: OpenRun,
  end: RunEnd,
  origin: Origin,
  lineage: Lineage = NO_LINEAGE,
): void {
  run.ending = true;
  // Cancelling comes first, since it forfeits reservations, and those count in the run's usage.
  const open = run.leads > 0 ? [...t.state.firings.values()] : [];
  for (const firing of open) if (firing.run === run.id && isLead(firing)) failFiring(t, firing, CANCELLED);
  t.state.runs.delete(run.id);
  if (end.status === "failed" || end.status === "aborted") t.state.failedAt = t.at;
  const value = { id: run.id, ...end, usage: usageOf(run, t.at) };
  deliver(t, say(t, { ...origin, run: run.id }, "data", [RUN_FINISHED], value as Json), lineage, { kind: "value" });
}
