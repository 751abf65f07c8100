import type { Doubt } from "./record.ts";
import type { Firing, SessionState } from "./state.ts";

/** For each kind of doubt, the reason shown to the person who must decide about a `once` action. */
export const DOUBTS: Readonly<Record<Doubt, string>> = {
  restored: "belongs to work that was open at a backup or a loss of records, so it may have acted since",
  retried: "belongs to the retry of a run that had started to write, so it may have acted there",
  diverged:
    "was called by a handler that ran again and did not repeat an earlier call, which may have acted in its place",
};

/**
 * Marks all open work, and whatever it starts, as possibly done already. The mark lasts until the session is next idle.
 */
export function doubtOpenWork(state: SessionState, cause: Doubt): void {
  state.doubt = { cause, newRuns: [] };
  for (const firing of state.firings.values()) firing.mayRepeat = undefined;
  for (const [id, { session, record }] of state.outbox)
    if (record.kind === "post") state.outbox.set(id, { session, record: { ...record, doubt: cause } });
}

/** Why this firing may be repeating work that the log does not show, or undefined where it cannot be. */
export function doubtAbout({ runs, doubt }: SessionState, { run, doubt: own }: Firing): Doubt | undefined {
  if (own) return own;
  if (run === undefined) return doubt?.cause;
  return runs.get(run)?.doubt ?? (doubt?.newRuns.includes(run) ? undefined : doubt?.cause);
}

/** Flags a firing's callers as having written, so that they are not called afresh, which would write again. */
export function markCallers({ firings }: SessionState, { parent }: Firing): void {
  for (let caller = parent && firings.get(parent.firing); caller && !caller.calledWriter; ) {
    caller.calledWriter = true;
    caller = caller.parent && firings.get(caller.parent.firing);
  }
}
