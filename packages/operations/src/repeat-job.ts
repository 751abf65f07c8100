import type { Environment } from "@weir/agent";
import { messageOf } from "@weir/core";

export interface Job {
  /** Begins the warning that is logged when a round fails. */
  readonly name: string;
  /** The pause between the end of one round and the start of the next. */
  readonly everyMs: number;
  readonly firstAfterMs?: number;
  /** The signal aborts when the job is closed. */
  run(signal: AbortSignal): Promise<void>;
}

export interface RunningJob {
  /** Resolves once the round in progress, if any, has ended. */
  close(): Promise<void>;
}

/** Runs a background job again and again, also after a failure, until it is closed. */
export function repeatJob({ clock, logger }: Environment, job: Job): RunningJob {
  const closing = new AbortController();
  let round = Promise.resolve();
  let cancel = clock.after(job.firstAfterMs ?? job.everyMs, start);

  function start(): void {
    round = job
      .run(closing.signal)
      .catch((error: unknown) => logger.warn(`${job.name} failed, and will be tried again: ${messageOf(error)}`))
      .then(() => {
        if (!closing.signal.aborted) cancel = clock.after(job.everyMs, start);
      });
  }

  return {
    close() {
      closing.abort();
      cancel();
      return round;
    },
  };
}
