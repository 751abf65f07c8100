import { type Failure, isProvisional, type JsonObject, restsOnProvisional, retryAfterOf, toFailure } from "@weir/core";
import { liftOf, needsGate, passGate } from "../gate/pass-gate.ts";
import type { Attempt } from "./attempt.ts";
import { AttemptContext } from "./attempt-context.ts";
import type { CrashGuard } from "./crash-guard.ts";
import { waitsOutOutage } from "./outages.ts";
import { inputsOf, outputsOf } from "./port-values.ts";
import { traceTo } from "./stray-errors.ts";

const MAX_ERROR_LENGTH = 10_000;

/** Takes an attempt from its claim to its commit. It never throws: whatever goes wrong becomes a record. */
export async function runAttempt(attempt: Attempt, crashGuard: CrashGuard | undefined): Promise<void> {
  const ctx = new AttemptContext(attempt);
  const { agent } = attempt.hosted;
  try {
    const inputs = inputsOf(attempt);
    if (needsGate(attempt) && !(await passGate(attempt, inputs))) return;
    if (crashGuard?.watches(attempt) && !(await crashGuard.admit(attempt))) return;
    if (agent.spec.effect !== "read" || agent.spec.maxCostUsd || attempt.epoch > 0) await prepare(ctx);
    const returned = await runHandler(ctx, inputs);
    attempt.throwIfOverdue();
    const streamed = ctx.usedEmitter?.values((output) => agent.spec.outputs[output]?.type === "array");
    const outputs = outputsOf(agent, returned, streamed);
    if (ctx.usedEmitter || ctx.usedMeter || attempt.firing.feeds || attempt.isClaiming) await finishWork(ctx);
    attempt.handlerEnded();
    commit(ctx, outputs);
  } catch (error) {
    await fail(ctx, error).catch(() => attempt.end("failed"));
  }
}

/** Claims the firing. For paid work or a write, it also waits until the claim is durable. */
async function prepare({ attempt, meter }: AttemptContext): Promise<void> {
  const { effect, maxCostUsd } = attempt.hosted.agent.spec;
  while (effect !== "read" && restsOnProvisional(attempt.session.state, attempt.firing)) await attempt.changed();
  await attempt.claim();
  if (maxCostUsd) await meter.reserveDeclared(maxCostUsd);
  else if (effect !== "read") await attempt.factory.env.log.flushed();
  attempt.throwIfInterrupted();
}

function runHandler(ctx: AttemptContext, inputs: Record<string, unknown>): Promise<unknown> {
  const { attempt } = ctx;
  return new Promise((resolve, reject) => {
    attempt.onInterrupt = reject;
    const traced = attempt.factory.builtIn?.has(attempt.hosted.agent) ? undefined : attempt;
    const running = Promise.resolve(traceTo(traced, () => attempt.hosted.process(inputs, ctx)));
    const afterwards = (): void => {
      // A handler that went on after it was interrupted may have spent more.
      if (attempt.interruption && ctx.usedMeter) void ctx.usedMeter.closeLate().catch(() => undefined);
    };
    running.then(
      (value) => (attempt.interruption ? afterwards() : resolve(value)),
      (error: unknown) => (attempt.interruption ? afterwards() : reject(error)),
    );
  });
}

async function finishWork(ctx: AttemptContext): Promise<void> {
  await ctx.usedEmitter?.drained();
  await settle(ctx);
  await ctx.attempt.claimed();
  while (isProvisional(ctx.attempt.firing)) await ctx.attempt.changed();
  ctx.attempt.throwIfInterrupted();
}

async function settle({ attempt, usedMeter, usedSteps }: AttemptContext): Promise<void> {
  if (!usedMeter?.isOpen) return;
  // A replayed step does not repeat its `ctx.charge`, so count the spend as already reported.
  if (usedSteps?.replayed) usedMeter.accounted = true;
  await usedMeter.close(attempt.interruption !== undefined);
}

function commit({ attempt, writes, letters, stateful }: AttemptContext, outputs: JsonObject): void {
  if (attempt.ending !== undefined) return;
  attempt.write({
    kind: "commit",
    at: attempt.factory.env.clock.now(),
    firing: attempt.firing.id,
    epoch: attempt.epoch,
    labels: attempt.labels,
    outputs: outputs as Record<string, never>,
    tags: attempt.hosted.agent.spec.tags,
    writes: writes && [...writes].map(([key, value]) => ({ key, value })),
    letters,
    stateful,
    lift: liftOf(attempt),
  });
}

async function fail(ctx: AttemptContext, thrown: unknown): Promise<void> {
  const { attempt } = ctx;
  const { firing, hosted, factory } = attempt;
  attempt.handlerEnded();
  await ctx.usedEmitter?.drained();
  await settle(ctx);
  await attempt.claimed();
  if (attempt.ending !== undefined) return;
  const failure = toFailure(thrown);
  if (waitsOutOutage(attempt, failure)) return attempt.end("postponed");
  const error: Failure = { ...failure, message: factory.redact(failure.message).slice(0, MAX_ERROR_LENGTH) };
  const { effect, retries = 0 } = hosted.agent.spec;
  if (effect === "once" || !error.retryable || firing.failures >= retries) {
    attempt.write({ kind: "commit", ...attempt.stamp(), labels: attempt.labels, error });
    return;
  }
  // The retry keeps failed calls that reached a writing agent, and open calls too, which may still write and fail
  // before this record is applied.
  const kept = Object.entries(firing.steps).flatMap(([name, step]) =>
    step.kind === "call" || (step.kind === "done" && step.result.error && step.result.calledWriter) ? name : [],
  );
  await attempt.submit({ kind: "retry", ...attempt.stamp(), failures: firing.failures + 1, error, kept });
  attempt.retryAfterMs = retryAfterOf(error);
  attempt.end("failed");
}
