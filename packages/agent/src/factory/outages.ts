import { type Failure, isServiceAddress, toFailure } from "@weir/core";
import { isOutage } from "../runtime/environment.ts";
import type { Attempt } from "./attempt.ts";

export const OUTAGE_RETRY_MS = 1_000;

/** Whether a handler failed only because a back end is down, so that its firing should wait and run again. */
export function waitsOutOutage({ firing, hosted, session, factory }: Attempt, { code }: Failure): boolean {
  // Do not wait for a `once` action, or for a one-off request, whose client is better served by a quick error.
  if (hosted.agent.spec.effect === "once" || session.state.settings?.purpose !== undefined) return false;
  const isStalled =
    code === "timeout" && isServiceAddress(firing.agent) && factory.env.store.reachability?.().reachable === false;
  // If a callee's failure is already recorded, running this handler again would only replay that failure.
  const isRecorded = Object.values(firing.steps).some(
    (step) => step.kind === "done" && step.result.error?.code === code,
  );
  return (isOutage({ code }) || isStalled) && !isRecorded;
}

/**
 * Retries a call through an outage, until the back end recovers or the attempt ends. Use it for calls that cannot be
 * left to a later attempt.
 */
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
