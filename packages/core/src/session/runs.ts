import { type Budget, toUsd, type Usage } from "../budget.ts";
import type { Failure } from "../errors.ts";
import type { Json, JsonObject } from "../json.ts";
import { safeParse } from "../parse.ts";
import { type RunEnd, RunEndSchema } from "../run.ts";
import { RUN_FINISHED } from "../service-tags.ts";
import { TURN } from "../turn.ts";
import { markOf, statedMark } from "./confirmations.ts";
import { CANCELLED, failFiring, isLead, NO_LINEAGE, openFiring } from "./firings.ts";
import type { Message } from "./message.ts";
import { activeMs } from "./pauses.ts";
import { deliver } from "./places.ts";
import { type Firing, type Lineage, newAccount, type OpenRun } from "./state.ts";
import { type Origin, originOf, say, type Transition, wakeAt } from "./transition.ts";

/** The stages of a run. Each is a firing that outputs the next. */
const STAGES: ReadonlySet<string> = new Set([TURN, "ask", "plan.proposed", "plan.ready"]);

/** The input under which a service tag's firing carries its message. The factory maps it to the listening port. */
export const SERVICE_INPUT = "request";

export function openRun(t: Transition, id: string, asked: Budget, traceparent?: string): OpenRun {
  const { costUsd: _cost, tokens: _tokens, steps: _steps, ...defaults } = t.state.settings?.budget ?? {};
  const budget = { ...defaults, ...asked };
  const dueAt = wakeAt(t, budget.latencyMs);
  const run = { id, budget, account: newAccount(), startedAt: t.at, dueAt, leads: 0, traceparent };
  t.state.runs.set(id, run);
  return run;
}

/** Hands a message to the service that listens to its first tag. A stage outside any run starts one. */
export function routeToService(t: Transition, message: Message, sender?: Firing): void {
  const tag = message.tags[0] as string;
  let run: OpenRun | undefined;
  if (STAGES.has(tag)) {
    // A step cannot start a stage: that work would escape the run's budget, or end the run in its place.
    if (sender?.run !== undefined && !isLead(sender)) return;
    run = message.run === undefined ? openRun(t, `run@${message.seq}`, {}) : t.state.runs.get(message.run);
    if (!run) return;
    run.leads++;
  }
  openFiring(t, {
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
  });
}

/** A run ends when a stage says so, when one fails, or when none is left. It never hangs in silence. */
export function leadEnded(
  t: Transition,
  lead: Firing,
  outputs: JsonObject | undefined,
  error: Failure | undefined,
): void {
  const run = t.state.runs.get(lead.run as string);
  if (!run || run.ending) return;
  run.leads--;
  const said = outputs?.[RUN_FINISHED];
  if (said === undefined && !error && run.leads > 0) return;
  const stuck = {
    code: "invalid_output",
    message: `"${lead.agent}" gave neither the next stage nor a valid ${RUN_FINISHED}.`,
  };
  finishRun(t, run, safeParse(RunEndSchema, said).data ?? endWith(error ?? stuck), originOf(lead), lead);
}

export function endWith(error: Failure): RunEnd {
  const status = error.code === "budget_exceeded" ? "aborted" : error.code === CANCELLED.code ? "cancelled" : "failed";
  return { status, outputs: {}, error };
}

export function finishRun(
  t: Transition,
  run: OpenRun,
  end: RunEnd,
  origin: Origin,
  lineage: Lineage = NO_LINEAGE,
): void {
  run.ending = true;
  // Cancelling comes first, since it forfeits reservations, and those count in the run's usage.
  const open = run.leads > 0 ? [...t.state.firings.values()] : [];
  for (const firing of open) if (firing.run === run.id && isLead(firing)) failFiring(t, firing, CANCELLED);
  t.state.runs.delete(run.id);
  if (end.status === "failed" || end.status === "aborted") t.state.failedAt = t.at;
  const value = { id: run.id, ...end, usage: usageOf(run, t.at) };
  deliver(t, say(t, { ...origin, run: run.id }, "data", [RUN_FINISHED], value as Json), lineage, { kind: "value" });
}

export function usageOf(run: OpenRun, now: number): Usage {
  const { account, startedAt } = run;
  return {
    costUsd: toUsd(account.spent.costNanos),
    tokens: account.spent.tokens,
    latencyMs: Math.max(0, activeMs(run, startedAt, now)),
  };
}
