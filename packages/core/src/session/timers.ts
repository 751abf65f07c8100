import { TRUSTED } from "../labels.ts";
import { isServiceAddress } from "../messages/service-tags.ts";
import { expireApproval } from "./approvals.ts";
import { failFiring } from "./firings.ts";
import { endWith, finishRun, routeToService } from "./runs.ts";
import type { Firing, OpenRun, SessionState } from "./state.ts";
import { say, type Transition, userOrigin } from "./transition.ts";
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
    blameSlowSteps(t, run);
    finishRun(t, run, endWith({ code: "budget_exceeded", message }), userOrigin(TRUSTED));
  }
  for (const firing of [...firings.values()].filter(isDue)) {
    const message = `"${firing.agent}" did not answer within ${(firing.dueAt as number) - firing.openedAt} ms.`;
    failFiring(t, firing, { code: "timeout", message, retryable: true });
  }
  for (const wait of [...waits.values()].filter(isDue)) {
    if (wait.held) expireApproval(t, wait, wait.held);
    const error = wait.form && { code: "timeout", message: `No one answered in time: ${wait.form.prompt}` };
    closeWait(t, firings.get(wait.firing) as Firing, wait.id, { error });
  }
}

/** The coordinator is about to be cancelled, so the optimizer would never hear which agents used up the time. */
function blameSlowSteps(t: Transition, run: OpenRun): void {
  const halfway = (run.startedAt + t.at) / 2;
  const open = [...t.state.firings.values()].filter(
    (firing) => firing.run === run.id && !isServiceAddress(firing.agent),
  );
  const observations = open
    .filter(({ openedAt, openSteps }) => openedAt < halfway && openSteps === 0)
    .map(({ agent }) => ({ agent, failed: true }));
  if (observations.length > 0)
    routeToService(t, say(t, userOrigin(TRUSTED), "control", ["stats.observe"], { observations }));
}
