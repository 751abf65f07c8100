import { ActionToConfirmSchema, CONFIRM_WRITE } from "../confirmation.ts";
import { isJsonObject, type Json, valueAt } from "../json.ts";
import { commitFiring } from "./commit.ts";
import { noteConfirmed } from "./confirmations.ts";
import { CANCELLED } from "./firing.ts";
import { failFiring } from "./lifecycle.ts";
import type { Firing, Wait } from "./state.ts";
import type { Transition } from "./transition.ts";
import { closeWait } from "./waits.ts";

/** Applies an answer to a handler's question, or a person's decision about a `once` action with an unknown outcome. */
export function answerWait(t: Transition, wait: Wait, value: Json, by: string | undefined): void {
  const firing = t.state.firings.get(wait.firing) as Firing;
  closeWait(t, firing, wait.id, { value, by });
  if (wait.step !== undefined) return;
  const action = valueAt(value, ["action"]);
  const outputs = valueAt(value, ["outputs"]);
  if (action === "done") commitFiring(t, firing, isJsonObject(outputs) ? outputs : {});
  else if (action === "retry") {
    firing.issued = false;
    firing.mayRepeat = true;
    firing.holder = undefined;
    firing.epoch++;
    t.effects.push({ kind: "firing", firing: firing.id });
  } else if (firing.suspended)
    failFiring(t, firing, { code: "crashed", message: `"${firing.agent}" was set aside, and a person gave it up.` });
  else
    failFiring(t, firing, {
      code: "outcome_unknown",
      message: `"${firing.agent}" must never repeat, and a person gave it up.`,
    });
}

/** A yes sends the firing through the gate again. A no cancels it, with the other writes of its run that still wait. */
export function answerConfirmation(t: Transition, wait: Wait, value: Json, by: string | undefined): undefined {
  const { state } = t;
  const firing = state.firings.get(wait.firing) as Firing;
  closeWait(t, firing, wait.id, { value, by });
  if (value === true) {
    noteConfirmed(state, firing, ActionToConfirmSchema.parse(wait.form?.value).arguments);
    t.effects.push({ kind: "firing", firing: firing.id });
    return undefined;
  }
  const others = [...state.waits.values()]
    .filter(({ form }) => form?.kind === "confirm")
    .map((other) => state.firings.get(other.firing) as Firing)
    .filter(({ run }) => run !== undefined && run === firing.run);
  for (const declined of [firing, ...others]) {
    const message = `"${declined.agent}" was not confirmed, so it did not run.`;
    failFiring(t, declined, { code: CANCELLED.code, message, details: { rules: [CONFIRM_WRITE] } });
  }
  return undefined;
}
