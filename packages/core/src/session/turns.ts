import { SERVICE_TAGS } from "../messages/service-tags.ts";
import { isLead, NO_LINEAGE } from "./firings.ts";
import type { Message } from "./message.ts";
import { deliver } from "./places.ts";
import { routeToService } from "./runs.ts";
import type { Firing, SessionState } from "./state.ts";
import type { Transition } from "./transition.ts";

/** Usage and feedback on their way to a service are no part of a user's turn. */
export const isUsersWork = (firing: Firing): boolean => !SERVICE_TAGS.has(firing.agent) || isLead(firing);

function isBusy({ firings }: SessionState): boolean {
  for (const firing of firings.values()) if (isUsersWork(firing)) return true;
  return false;
}

/** Acts on what the user said or asked for: now, or in a session that queues, once the work before it has ended. */
export function takeTurn(t: Transition, message: Message): void {
  if (t.state.settings?.midRun === "queue") t.state.queued.set(message.seq, message);
  else begin(t, message);
}

export function nextTurns(t: Transition): void {
  for (const [seq, message] of t.state.queued) {
    if (isBusy(t.state)) return;
    t.state.queued.delete(seq);
    begin(t, message);
  }
}

function begin(t: Transition, message: Message): void {
  if (message.run === undefined) deliver(t, message, NO_LINEAGE, { kind: "value" });
  else routeToService(t, message);
}
