import type { Call, RunTrace, Tone } from "@weir/react";

export type StepState = "pending" | "running" | "waiting" | "done" | "failed" | "cancelled" | "skipped" | "unseen";
export type RunState = "planning" | "review" | "running" | "waiting" | "done" | "failed" | "aborted" | "cancelled";

export const LOOKS: Readonly<Record<StepState | RunState, { readonly label: string; readonly tone: Tone }>> = {
  pending: { label: "Not started", tone: "plain" },
  planning: { label: "Under way", tone: "accent" },
  review: { label: "To review", tone: "warn" },
  running: { label: "Running", tone: "accent" },
  waiting: { label: "Waits for a person", tone: "warn" },
  done: { label: "Done", tone: "good" },
  failed: { label: "Failed", tone: "bad" },
  aborted: { label: "Over budget", tone: "bad" },
  cancelled: { label: "Stopped", tone: "plain" },
  unseen: { label: "Hidden from your role", tone: "plain" },
  skipped: { label: "Skipped", tone: "plain" },
};

const isOpen = ({ endedAt }: Call): boolean => endedAt === undefined;

export function runState({ end, review, plan, calls }: RunTrace): RunState {
  if (end) return end.status;
  if (review) return "review";
  if (!plan) return "planning";
  return [...calls.values()].some((step) => step.some(({ question }) => question)) ? "waiting" : "running";
}

export function stepState(run: RunTrace, name: string): StepState {
  const calls = run.calls.get(name) ?? [];
  if (run.skipped.has(name) || run.end?.skipped?.includes(name)) return "skipped";
  if (run.end?.status === "done") return "done";
  // An end user is shown a run's result, and none of its calls.
  if (calls.length === 0) return run.end?.projection && !run.isReady ? "unseen" : "pending";
  if (calls.some(({ question }) => question)) return "waiting";
  // An agent with no outputs sends no message when it ends, so its end is inferred from later steps.
  if (!run.end && calls.some(isOpen) && !isSilentlyOver(run, name)) return "running";
  // A later try at the same item replaces an earlier one.
  const lastTries = new Map(calls.map((call) => [call.name.replace(/[~@]\d+/g, ""), call.error]));
  const errors = [...lastTries.values()].filter((error) => error !== undefined);
  if (errors.length === 0) return "done";
  return errors.every(({ code }) => code === "cancelled") ? "cancelled" : "failed";
}

function isSilentlyOver({ plan, calls }: RunTrace, name: string): boolean {
  return Object.entries(plan?.steps ?? {}).some(([other, step]) => calls.has(other) && step.after?.includes(name));
}

/** What a step has taken so far. Its time runs from its first call to the end of its last. */
export function stepUsage(calls: readonly Call[]): { readonly costUsd: number; readonly latencyMs?: number } {
  const costUsd = calls.reduce((sum, call) => sum + call.costUsd, 0);
  const [first] = calls;
  if (!first || calls.some(isOpen)) return { costUsd };
  return { costUsd, latencyMs: calls.reduce((last, { endedAt = 0 }) => Math.max(last, endedAt), 0) - first.startedAt };
}
