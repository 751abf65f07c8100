import { TRUSTED } from "../labels.ts";
import { failFiring } from "./firings.ts";
import { endWith, finishRun } from "./runs.ts";
import type { Firing, SessionState } from "./state.ts";
import { type Transition, userOrigin } from "./transition.ts";
import { closeWait } from "./waits.ts";

/** When the next `tick` is needed. */
export function nextDue({ runs, firings, waits }: SessionState): number | undefined {
  let next: number | undefined;
  for (const timed of [runs, firings, waits]) {
    for (const { dueAt } of timed.values())
      if (dueAt !== undefined && (next === undefined || dueAt < next)) next = dueAt;
  }
  return next;
}

export function expire(t: Transition): void {
  const { runs, firings, waits } = t.state;
  const isDue = ({ dueAt }: { readonly dueAt?: number }): boolean => dueAt !== undefined && dueAt <= t.at;
  for (const run of [...runs.values()].filter(isDue)) {
    const message = `The run passed its limit of ${run.budget.latencyMs} ms. Raise latencyMs to let it finish.`;
    finishRun(t, run, endWith({ code: "budget_exceeded", message }), userOrigin(TRUSTED));
  }
  for (const firing of [...firings.values()].filter(isDue)) {
    const message = `"${firing.agent}" did not answer within ${(firing.dueAt as number) - firing.openedAt} ms.`;
    failFiring(t, firing, { code: "timeout", message, retryable: true });
  }
  for (const wait of [...waits.values()].filter(isDue)) {
    const error = wait.form && { code: "timeout", message: `No one answered in time: ${wait.form.prompt}` };
    closeWait(t, firings.get(wait.firing) as Firing, wait.id, { error });
  }
}
