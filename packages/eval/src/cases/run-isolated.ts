import { type Failure, type JsonObject, valueAt } from "@weir/core";
import type { Weir } from "@weir/weir/create-weir.ts";
import type { Subject } from "./subject.ts";

export interface Trial {
  readonly session: string;
  readonly outputs: JsonObject;
  readonly error: Failure | undefined;
  readonly costUsd: number;
  readonly latencyMs: number;
  /** The actions and model calls that the policy denied, also those that an agent then worked around. */
  readonly denials: number;
}

export interface TrialLimits {
  readonly allowanceUsd: number | undefined;
  readonly timeoutMs: number;
  readonly readOnly: boolean;
}

/** One run in a session of its own, so that no case sees another's state. A question to a person cancels it. */
export async function runIsolated(
  weir: Weir,
  subject: Subject,
  input: JsonObject,
  limits: TrialLimits,
): Promise<Trial> {
  const { allowanceUsd, timeoutMs, readOnly } = limits;
  const session = await weir.sessions.create({
    readOnly,
    budget: allowanceUsd === undefined ? undefined : { costUsd: allowanceUsd },
  });
  const [stop, ended] = [new AbortController(), new AbortController()];
  const timeout: Failure = { code: "timeout", message: `It did not end within ${timeoutMs} ms.` };
  const timer = setTimeout(() => stop.abort(timeout), timeoutMs);
  const watching = (async (): Promise<void> => {
    for await (const { kind } of session.read({ include: ["form"], signal: ended.signal })) {
      if (kind === "control")
        stop.abort({ code: "needs_person", message: "It stopped to ask a person." } satisfies Failure);
    }
  })().catch(() => undefined);
  const { plan, budget } = subject;
  const run = await session
    .run({ plan, input: { ...subject.input, ...input }, budget, signal: stop.signal })
    .finally(() => {
      clearTimeout(timer);
      ended.abort();
    });
  await watching;
  let denials = 0;
  for await (const { kind, value } of session.read({ include: ["verdict"], follow: false })) {
    if (kind === "control" && valueAt(value, ["decision"]) === "deny") denials++;
  }
  const error = run.status === "cancelled" && stop.signal.aborted ? (stop.signal.reason as Failure) : run.error;
  const { costUsd, latencyMs } = run.usage;
  return { session: session.id, outputs: run.outputs, error, costUsd, latencyMs, denials };
}
