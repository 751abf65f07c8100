import type { Firing, Pausable, SessionState } from "./state.ts";
import type { Transition } from "./transition.ts";

/** Stops the clocks of a firing, its callers and its run while a person is asked. Gives those firings' ids. */
export function pauseClocks(t: Transition, firing: Firing): string[] {
  const ids: string[] = [];
  for (let next: Firing | undefined = firing; next; next = next.parent && t.state.firings.get(next.parent.firing))
    ids.push(next.id);
  for (const clock of clocksOf(t.state, ids, firing.run))
    clock.pause = { since: clock.pause?.since ?? t.at, questions: (clock.pause?.questions ?? 0) + 1 };
  return ids;
}

/** Restarts paused clocks once their last question has closed. Each deadline moves by the length of the pause. */
export function resumeClocks(t: Transition, ids: readonly string[], run: string | undefined): void {
  for (const clock of clocksOf(t.state, ids, run)) {
    if (!clock.pause || --clock.pause.questions > 0) continue;
    const pausedMs = Math.max(0, t.at - clock.pause.since);
    clock.pause = undefined;
    clock.pausedMs = (clock.pausedMs ?? 0) + pausedMs;
    if (clock.dueAt === undefined) continue;
    clock.dueAt += pausedMs;
    t.effects.push({ kind: "wake", at: clock.dueAt });
  }
}

/** The time from `startedAt` to `now`, less what was spent waiting for a person. */
export function activeMs({ pause, pausedMs = 0 }: Pausable, startedAt: number, now: number): number {
  return (pause?.since ?? now) - startedAt - pausedMs;
}

function clocksOf({ firings, runs }: SessionState, ids: readonly string[], run: string | undefined): Pausable[] {
  const clocks = [...ids.map((id) => firings.get(id)), run === undefined ? undefined : runs.get(run)];
  return clocks.filter((clock) => clock !== undefined);
}
