import { type Failure, isServiceAddress, toFailure } from "@weir/core";
import { isOutage } from "../runtime/environment.ts";
import type { Attempt } from "./attempt.ts";

export const OUTAGE_RETRY_MS = 1_000;

/** Whether a handler failed only because a back end is down, so that its firing should wait and run again. */
export function waitsOutOutage({ firing, hosted, session, factory }: Attempt, { code }: Failure): boolean {
  // A request has a client waiting for it, who is better served by a quick answer.
  if (hosted.agent.spec.effect === "once" || session.state.settings?.purpose !== undefined) return false;
  const isStalled =
    code === "timeout" && isServiceAddress(firing.agent) && factory.env.store.reachability?.().reachable === false;
  // A call's failure is on the log, and running the caller again would only give it back.
  const isRecorded = Object.values(firing.steps).some(
    (step) => step.kind === "done" && step.result.error?.code === code,
  );
  return (isOutage({ code }) || isStalled) && !isRecorded;
}

/** For a call that cannot be left to another attempt: it is made again until the back end is back, or the attempt ends. */
export async function throughOutage<T>(attempt: Attempt, call: () => Promise<T>): Promise<T> {
  for (;;) {
    try {
      return await call();
    } catch (error) {
      if (!isOutage(toFailure(error))) throw error;
    }
    await new Promise<void>((resolve) => attempt.factory.env.clock.after(OUTAGE_RETRY_MS, resolve));
    attempt.throwIfInterrupted();
  }
}
