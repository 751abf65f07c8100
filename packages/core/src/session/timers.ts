import { TRUSTED } from "../labels.ts";
import { isServiceAddress } from "../service-tags.ts";
import { expireApproval } from "./approvals.ts";
import { failFiring, finishRun, routeToService } from "./lifecycle.ts";
import { activeMs } from "./pauses.ts";
import { endWith } from "./runs.ts";
import type { Firing, OpenRun, Pausable, SessionState } from "./state.ts";
import { say, type Transition, userOrigin } from "./transition.ts";
import { closeWait } from "./waits.ts";

/** When the next `tick` is needed. */
export function nextDue({ runs, firings, waits }: SessionState): number | undefined {
  let next: number | undefined;
  for (const timed of [runs, firings, waits]) {
    for (const { dueAt, pause } of timed.values() as Iterable<Pausable>)
      if (dueAt !== undefined && !pause && (next === undefined || dueAt < next)) next = dueAt;
  }
  return next;
}

export function expire(t: Transition): void {
  const { runs, firings, waits } = t.state;
  const isDue = ({ dueAt, pause }: Pausable): boolean => dueAt !== undefined && !pause && dueAt <= t.at;
  for (const run of [...runs.values()].filter(isDue)) {
    const message = `The run passed its limit of ${run.budget.latencyMs} ms. Raise latencyMs to let it finish.`;
    blameSlowSteps(t, run);
    finishRun(t, run, endWith({ code: "budget_exceeded", message }), userOrigin(TRUSTED));
  }
  for (const firing of [...firings.values()].filter(isDue)) {
    const message = `"${firing.agent}" did not answer within ${activeMs(firing, firing.openedAt, firing.dueAt as number)} ms.`;
    failFiring(t, firing, { code: "timeout", message, retryable: true });
  }
  for (const wait of [...waits.values()].filter(isDue)) {
    if (wait.held) expireApproval(t, wait, wait.held);
    const error = wait.form && { code: "timeout", message: `No one answered in time: ${wait.form.prompt}` };
    closeWait(t, firings.get(wait.firing) as Firing, wait.id, { error });
  }
}

/**
 * Reports the open steps of a run that timed out to the optimizer. The coordinator cannot, since it is about to be
 * cancelled.
 */
function blameSlowSteps(t: Transition, run: OpenRun): void {
  const halfMs = activeMs(run, run.startedAt, t.at) / 2;
  const open = [...t.state.firings.values()].filter(
    (firing) => firing.run === run.id && !isServiceAddress(firing.agent),
  );
  const observations = open
    .filter((firing) => activeMs(firing, firing.openedAt, t.at) > halfMs && firing.openSteps === 0)
    .map(({ agent }) => ({ agent, failed: true }));
  if (observations.length > 0)
    routeToService(t, say(t, userOrigin(TRUSTED), "control", ["stats.observe"], { observations }));
}
