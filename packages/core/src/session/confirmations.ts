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
 * The mark of work that `sender` opens, or a client where there is none. A service may state any mark, unless an
 * agent called it, or it is the coordinator, which sends whatever a plan says. Anyone else passes on the mark that
 * they have, and can only add one that confirms nothing.
 */
export function markOf(sender: Firing | undefined, stated: Planned | undefined): Planned | undefined {
  if (stated && sender && !sender.parent && isServiceAddress(sender.agent) && !COORDINATOR.has(sender.agent))
    return stated;
  return sender?.planned ?? (stated && { unconfirmed: stated.unconfirmed }) ?? markOfAsk(sender);
}

/** Whatever answers an `ask` is a planner, whether or not it says so. */
function markOfAsk(sender: Firing | undefined): Planned | undefined {
  if (sender?.agent !== "ask") return undefined;
  return { unconfirmed: valueAt(sender.inputs, [SERVICE_INPUT, "onMissing"]) === "fail" ? "fail" : "ask" };
}

/** The mark that a message to the optimizer or the coordinator states. A malformed one fails that service. */
export function statedMark(address: string, request: Json | undefined): Planned | undefined {
  const stated = address === "plan.proposed" || address === "plan.ready" ? valueAt(request, ["planned"]) : undefined;
  return stated === undefined ? undefined : PlannedSchema.safeParse(stated).data;
}

/** The same for a caller's tries at one idempotent write, which one confirmation covers. */
const writeIdOf = ({ id, key, parent }: Firing): string => (key === undefined ? id : `${parent?.firing}/${key}`);

const confirmedIn = ({ runs }: SessionState, { run }: Firing): Record<string, string> | undefined =>
  run === undefined ? undefined : runs.get(run)?.confirmed;

/** Whether the person has confirmed this write already: in the mark, by an entry that is unused, or for an earlier try. */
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
