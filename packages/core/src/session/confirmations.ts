import {
  type ActionToConfirm,
  actionKey,
  CONFIRM_WRITE,
  type ConfirmedAction,
  describeAction,
  type Planned,
  PlannedSchema,
} from "../confirmation.ts";
import { canonicalJson, type Json, ownValue, valueAt } from "../json.ts";
import { isServiceAddress } from "../service-tags.ts";
import { SERVICE_INPUT } from "./firing.ts";
import type { Firing, SessionState } from "./state.ts";
import type { Transition } from "./transition.ts";
import { holdFiring } from "./waits.ts";

const COORDINATOR: ReadonlySet<string> = new Set(["plan.ready", "plan.run"]);

/**
 * The `planned` flag for a firing that `sender` opens. Only a top-level service other than the coordinator may state
 * which writes were confirmed. Anyone else passes on the flag that they have, or adds one that confirms nothing. With
 * no `sender`, a client opened the firing.
 */
export function markOf(sender: Firing | undefined, stated: Planned | undefined): Planned | undefined {
  if (stated && sender && !sender.parent && isServiceAddress(sender.agent) && !COORDINATOR.has(sender.agent))
    return stated;
  return sender?.planned ?? (stated && { unconfirmed: stated.unconfirmed }) ?? markOfAsk(sender);
}

/** Work that answers an `ask` always counts as planned, even if a replacement planner does not flag it. */
function markOfAsk(sender: Firing | undefined): Planned | undefined {
  if (sender?.agent !== "ask") return undefined;
  return { unconfirmed: valueAt(sender.inputs, [SERVICE_INPUT, "onMissing"]) === "fail" ? "fail" : "ask" };
}

/** The `planned` flag in a message to the optimizer or the coordinator. That service itself rejects a malformed one. */
export function statedMark(address: string, request: Json | undefined): Planned | undefined {
  const stated = address === "plan.proposed" || address === "plan.ready" ? valueAt(request, ["planned"]) : undefined;
  return stated === undefined ? undefined : PlannedSchema.safeParse(stated).data;
}

/** Identifies a write across its caller's retries, so that one confirmation covers them all. */
const writeIdOf = ({ id, key, parent }: Firing): string => (key === undefined ? id : `${parent?.firing}/${key}`);

const confirmedIn = ({ runs }: SessionState, { run }: Firing): Record<string, string> | undefined =>
  run === undefined ? undefined : runs.get(run)?.confirmed;

/**
 * Whether the person has confirmed this write: for an earlier try of it, or by an unused entry of `planned.confirmed`.
 */
export function hasConfirmation(state: SessionState, firing: Firing, args: ConfirmedAction["arguments"]): boolean {
  const key = actionKey({ agent: firing.agent, arguments: args });
  const used = confirmedIn(state, firing) ?? {};
  if (ownValue(used, writeIdOf(firing)) === key) return true;
  const listed = firing.planned?.confirmed?.filter((action) => actionKey(action) === key).length ?? 0;
  return listed > 0 && listed > Object.values(used).filter((other) => other === key).length;
}

/** Of two firings that want one confirmation, the first on the log gets it. */
export function useConfirmation(t: Transition, firing: Firing, args: ConfirmedAction["arguments"]): undefined {
  if (hasConfirmation(t.state, firing, args)) noteConfirmed(t.state, firing, args);
}

export function noteConfirmed(state: SessionState, firing: Firing, args: ConfirmedAction["arguments"]): void {
  const text = canonicalJson(args);
  const earlier = firing.approved?.arguments === text ? firing.approved.rules : [];
  firing.approved = { rules: [...earlier, CONFIRM_WRITE], arguments: text, edited: firing.approved?.edited ?? [] };
  const run = firing.run === undefined ? undefined : state.runs.get(firing.run);
  if (!run) return;
  run.confirmed ??= {};
  run.confirmed[writeIdOf(firing)] = actionKey({ agent: firing.agent, arguments: args });
}

export function forgetConfirmation(state: SessionState, firing: Firing): void {
  delete confirmedIn(state, firing)?.[writeIdOf(firing)];
}

export function askToConfirm(t: Transition, firing: Firing, action: ActionToConfirm): void {
  const prompt = `${describeAction(action)}\n\nShall I go ahead?`;
  const form = { kind: "confirm", prompt, schema: { type: "boolean" }, value: action as Json } as const;
  holdFiring(t, firing, { form, pauses: true });
}
