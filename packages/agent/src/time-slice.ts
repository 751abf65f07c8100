import { subscribe } from "node:diagnostics_channel";

import { setImmediate } from "node:timers";

const SLICE_MS = 20;
const MAX_TASKS_PER_SLICE = 16;

/** A longer run of new connections is a flood, which must not stop all work. */
const MAX_ACCEPTS_IN_A_ROW = 1024;

const waiting: (() => void)[] = [];

/**
 * Node accepts one connection in each iteration of the event loop. If every iteration ran a slice, a health check would
 * wait a slice for each connection ahead of it. So no slice starts while connections are being accepted.
 */
let hasAccepted = false;
subscribe("net.server.socket", () => {
  hasAccepted = true;
});

/**
 * Await this before work that computes for milliseconds without I/O. However many firings are ready at once, they
 * then hold the event loop for about one slice at a time, and sockets and timers are served in between.
 */
export function timeSlice(): Promise<void> {
  return new Promise((resolve) => {
    if (waiting.push(resolve) === 1) scheduleSlice();
  });
}

/** Each task gets an immediate of its own, so its microtasks have run by the time that the next one reads the clock. */
function scheduleSlice(accepts = 0): void {
  if (hasAccepted && accepts < MAX_ACCEPTS_IN_A_ROW) {
    hasAccepted = false;
    setImmediate(scheduleSlice, accepts + 1);
    return;
  }
  let began: number | undefined;
  let released = 0;
  for (let slot = 0; slot < MAX_TASKS_PER_SLICE; slot++) {
    setImmediate(() => {
      began ??= performance.now();
      if (released < waiting.length && performance.now() - began < SLICE_MS) waiting[released++]?.();
    });
  }
  setImmediate(() => {
    waiting.splice(0, released);
    if (waiting.length > 0) scheduleSlice();
  });
}
