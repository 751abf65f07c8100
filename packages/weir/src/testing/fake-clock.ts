import type { Clock } from "@weir/agent";
import { WeirError } from "@weir/core";

export interface FakeClock extends Clock {
  /** Jumps ahead, and then calls back all that has come due, the earliest first. */
  advance(ms: number): void;
}

interface Timer {
  readonly dueAt: number;
  readonly callback: () => void;
}

/** A clock that stands still until it is advanced. It starts at the present by default. */
export function fakeClock(start: number | Date = Date.now()): FakeClock {
  const timers = new Set<Timer>();
  let now = Number(start);
  const fire = (timer: Timer): void => {
    if (timers.delete(timer)) timer.callback();
  };
  return {
    now: () => now,
    after(ms, callback) {
      const timer = { dueAt: now + ms, callback };
      timers.add(timer);
      if (ms <= 0) setImmediate(fire, timer);
      return () => void timers.delete(timer);
    },
    advance(ms) {
      if (!(Number.isFinite(ms) && ms >= 0))
        throw new WeirError("invalid_input", `A clock is advanced by 0 or more milliseconds, not by ${ms}.`);
      now += ms;
      const due = [...timers].filter(({ dueAt }) => dueAt <= now).sort((a, b) => a.dueAt - b.dueAt);
      for (const timer of due) fire(timer);
    },
  };
}
