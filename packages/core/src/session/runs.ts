import { type Budget, toUsd, type Usage } from "../budget.ts";
import type { Failure } from "../errors.ts";
import type { RunEnd } from "../run.ts";
import { TURN } from "../turn.ts";
import { markOf, statedMark } from "./confirmations.ts";
import { CANCELLED, isLead, NO_LINEAGE, type Opening, SERVICE_INPUT } from "./firing.ts";
import type { Message } from "./message.ts";
import { activeMs } from "./pauses.ts";
import { type Firing, newAccount, type OpenRun } from "./state.ts";
import { type Transition, wakeAt } from "./transition.ts";

/** The stages of a run. Each is a firing that outputs the next. */
const STAGES: ReadonlySet<string> = new Set([TURN, "ask", "plan.proposed", "plan.ready"]);

export function openRun(t: Transition, id: string, asked: Budget, traceparent?: string): OpenRun {
  const { costUsd: _cost, tokens: _tokens, steps: _steps, ...defaults } = t.state.settings?.budget ?? {};
  const budget = { ...defaults, ...asked };
  const dueAt = wakeAt(t, budget.latencyMs);
  const run = { id, budget, account: newAccount(), startedAt: t.at, dueAt, leads: 0, traceparent };
  t.state.runs.set(id, run);
  return run;
}

/** The firing of the service that listens to a message's first tag, if it may have one. A stage outside any run starts one. */
export function serviceOpening(t: Transition, message: Message, sender: Firing | undefined): Opening | undefined {
  const tag = message.tags[0] as string;
  let run: OpenRun | undefined;
  if (STAGES.has(tag)) {
    // A step cannot start a stage: that work would escape the run's budget, or end the run in its place.
    if (sender?.run !== undefined && !isLead(sender)) return undefined;
    run = message.run === undefined ? openRun(t, `run@${message.seq}`, {}) : t.state.runs.get(message.run);
    if (!run) return undefined;
    run.leads++;
  }
  return {
    id: `${tag}@${message.seq}`,
    agent: tag,
    inputs: { [SERVICE_INPUT]: message.value },
    labels: message.labels,
    causes: [message.seq],
    scope: message.scope,
    run: run?.id,
    planned: run && markOf(sender, statedMark(tag, message.value)),
    lineage: sender ?? NO_LINEAGE,
    quiet: true,
  };
}

export function endWith(error: Failure): RunEnd {
  const status = error.code === "budget_exceeded" ? "aborted" : error.code === CANCELLED.code ? "cancelled" : "failed";
  return { status, outputs: {}, error };
}

export function usageOf(run: OpenRun, now: number): Usage {
  const { account, startedAt } = run;
  return {
    costUsd: toUsd(account.spent.costNanos),
    tokens: account.spent.tokens,
    latencyMs: Math.max(0, activeMs(run, startedAt, now)),
  };
}
