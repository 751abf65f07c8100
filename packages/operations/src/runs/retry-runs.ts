import type { Runtime } from "@weir/agent";
import { sessionNotFound, WeirError } from "@weir/core";
import type { ReplyOf, runRetry } from "@weir/messages";
import type { z } from "zod";
import { type OperationCaller, submit, withSession } from "../operation-context.ts";
import { MINUTE_MS } from "./list-runs.ts";
import { RunLedger, retryIdOf } from "./run-ledger.ts";

type Request = z.output<typeof runRetry.request>;
type Results = ReplyOf<typeof runRetry>;

const STUCK = { code: "stuck", message: "The run made no progress, so an operator stopped it to start it again." };

/** Retries runs. One that cannot be retried is reported, and does not block the others. */
export async function retryRuns(runtime: Runtime, request: Request, { tenant }: OperationCaller): Promise<Results> {
  const results: Results = [];
  for (const { session, run } of request.runs) {
    try {
      results.push({ session, run, retry: await retry(runtime, tenant, session, run, request) });
    } catch (error) {
      if (!(error instanceof WeirError) || error.retryable) throw error;
      results.push({ session, run, skipped: error.message });
    }
  }
  return results;
}

async function retry(runtime: Runtime, tenant: string, id: string, run: string, request: Request): Promise<string> {
  const { clock, unique } = runtime.env;
  const skip = (why: string): WeirError => new WeirError("conflict", why);
  const ledger = await RunLedger.of(runtime.env, id);
  const { settings, runs: open } = ledger.state;
  if (settings?.tenant !== tenant) throw sessionNotFound(id);
  const again = retryIdOf(run);
  if (ledger.runs.has(again)) return again;
  const troubled = ledger.troubled(clock.now() - request.idleMinutes * MINUTE_MS).find((found) => found.run === run);
  const start = ledger.runs.get(run)?.start;
  if (!troubled) throw skip("The session has no such run that has failed or is stuck.");
  if (!start) throw skip("An agent started it, so post that agent's input again.");
  if (settings.midRun === "interrupt" && [...open.keys()].some((other) => other !== run))
    throw skip("A new run would interrupt the one that its session is busy with.");
  const refuseWrites = (writers: readonly string[]): void => {
    if (writers.length === 0 || request.repeatWrites) return;
    const mend = "Go on from where it failed with weir sessions fork, or pass --repeat-writes.";
    throw skip(`${writers.join(", ")} may have written already. ${mend}`);
  };
  refuseWrites(troubled.writers);
  let history = ledger.runs.get(run);
  await withSession(runtime, id, async (session) => {
    if (troubled.status === "stuck") {
      await submit(runtime, session, { kind: "cancel", at: clock.now(), id: unique(), run, error: STUCK });
      // Read the run again, since it may have progressed just before the cancel.
      const stopped = (await RunLedger.of(runtime.env, id)).runs.get(run);
      if (stopped?.end?.error?.code !== STUCK.code) throw skip("It has ended by itself.");
      refuseWrites([...stopped.writers]);
      history = stopped;
    }
    const doubt = history?.writers.size ? "retried" : history?.doubt;
    await submit(runtime, session, { kind: "start", at: clock.now(), id: again, ...start, doubt });
  });
  return again;
}
