import type { Doubt } from "./record.ts";
import type { Firing, SessionState } from "./state.ts";

/** Why a `once` action under each doubt needs a person's word. */
export const DOUBTS: Readonly<Record<Doubt, string>> = {
  restored: "belongs to work that was open at a backup or a loss of records, so it may have acted since",
  retried: "belongs to the retry of a run that had started to write, so it may have acted there",
  diverged:
    "was called by a handler that ran again and did not repeat an earlier call, which may have acted in its place",
};

/** Puts all of a session's open work in doubt, with whatever follows from it, until the session is next idle. */
export function doubtOpenWork(state: SessionState, cause: Doubt): void {
  state.doubt = { cause, newRuns: [] };
  for (const firing of state.firings.values()) firing.mayRepeat = undefined;
  for (const [id, { session, record }] of state.outbox)
    if (record.kind === "post") state.outbox.set(id, { session, record: { ...record, doubt: cause } });
}

/** Why this firing may be doing again what was done where its log cannot see, if it may. */
export function doubtAbout({ runs, doubt }: SessionState, { run, doubt: own }: Firing): Doubt | undefined {
  if (own) return own;
  if (run === undefined) return doubt?.cause;
  return runs.get(run)?.doubt ?? (doubt?.newRuns.includes(run) ? undefined : doubt?.cause);
}

/** Notes on a firing's callers that it may have written, since a fresh call to any of them would write again. */
export function markCallers({ firings }: SessionState, { parent }: Firing): void {
  for (let caller = parent && firings.get(parent.firing); caller && !caller.calledWriter; ) {
    caller.calledWriter = true;
    caller = caller.parent && firings.get(caller.parent.firing);
  }
}
