import { NO_SPEND } from "../budget.ts";
import { canonicalJson } from "../json.ts";
import { SERVICE_TAGS } from "../service-tags.ts";
import { forgetApproval } from "./approvals.ts";
import { commitFiring } from "./commit.ts";
import { isLead, tighten } from "./firing.ts";
import type { RecordOf } from "./record.ts";
import { writeValue } from "./scopes.ts";
import type { Firing, SessionState } from "./state.ts";
import type { Transition } from "./transition.ts";
import { askAboutOutcome } from "./waits.ts";

/**
 * Equal for two firings with the same agent, inputs and properties, so a fork can reuse one's outcome for the other.
 */
export const recallKey = ({ agent, inputs, properties }: Firing): string => canonicalJson([agent, inputs, properties]);

/**
 * The key for a writing agent in a live replay. It ignores the inputs, since the agent must not run whatever they are.
 */
export const writerKey = (agent: string): string => canonicalJson([agent]);

/**
 * Detaches a fork from the history that it copied: the original's claims, reservations and reports do not carry over.
 */
export function detachFork(t: Transition, { recalled, guarded, dry, pauses }: RecordOf<"fork">): void {
  const { state } = t;
  state.fork = { guarded, dry, pauses };
  state.recalled.clear();
  for (const { key, ...outcome } of recalled) state.recalled.set(key, [...(state.recalled.get(key) ?? []), outcome]);
  state.outbox.clear();
  state.holds.clear();
  for (const { account } of [state, ...state.runs.values()]) account.reserved = NO_SPEND;
  for (const firing of [...state.firings.values()]) {
    // The original has reported its usage and its feedback.
    if (SERVICE_TAGS.has(firing.agent) && !isLead(firing)) state.firings.delete(firing.id);
    forgetApproval(t, firing);
    Object.assign(firing, {
      epoch: firing.epoch + 1,
      holder: undefined,
      issued: false,
      mayRepeat: undefined,
      parked: false,
      holds: [],
    });
    t.effects.push({ kind: "firing", firing: firing.id });
    t.opened.push(firing);
  }
}

/**
 * Completes each new firing of a fork from the original's outcome where there is one, and holds any `once` action that
 * would repeat.
 */
export function recallOpened(t: Transition): void {
  const { state } = t;
  // The list grows while it is read.
  for (const firing of t.opened) {
    if (!state.firings.has(firing.id) || firing.heldBy !== undefined) continue;
    // A preview runs nothing, and leaves the recorded outcome to the call that follows it.
    if (firing.planned?.unconfirmed === "preview") continue;
    const outcome = take(state, writerKey(firing.agent)) ?? (firing.feeds ? undefined : take(state, recallKey(firing)));
    if (outcome) {
      tighten(firing, outcome.labels);
      for (const { key, value } of outcome.writes ?? []) writeValue(state, key, value, firing.labels);
      commitFiring(t, firing, outcome.outputs, outcome.tags);
    } else if (state.fork?.guarded.includes(firing.agent)) {
      askAboutOutcome(t, firing, "has already acted in the session that this one was forked from", state.fork.pauses);
    }
  }
  t.opened.length = 0;
}

function take({ recalled }: SessionState, key: string) {
  const outcomes = recalled.get(key);
  if (outcomes?.length === 1) recalled.delete(key);
  return outcomes?.shift();
}
