/*
 * A rejection that a handler never awaits, or an exception in one of its callbacks, would end the process. Weir fails
 * the handler's firing instead. Any other such error must behave as it would without Weir, so Weir never adds a listener
 * whose mere presence changes what Node does.
 */
import { AsyncLocalStorage, AsyncResource } from "node:async_hooks";
import { messageOf, WeirError } from "@weir/core";
import type { Attempt } from "./attempt.ts";

const attempts = new AsyncLocalStorage<Attempt | undefined>();
let isWatching = false;

/**
 * Before Node 24, an enabled `AsyncLocalStorage` slows every promise of the process. So it stays enabled only from the
 * first time that a handler starts asynchronous work, which is all that can fail after the handler has returned.
 */
let staysEnabled = false;
let isDisableDue = false;

/** Timers and I/O requests take their ids from this counter, and so do promises wherever the storage slows them. */
const nextAsyncId = (): number => new AsyncResource("weir").asyncId();

/** Calls a handler so that the errors it leaves unhandled are traced to `attempt`. With none, they are traced to nothing. */
export function traceTo<T>(attempt: Attempt | undefined, handler: () => T): T {
  if (!attempt || staysEnabled) return attempts.run(attempt, handler);
  if (!isWatching) watchProcess();
  const ownPromises = attempt.hosted.process.constructor.name === "AsyncFunction" ? 1 : 0;
  const before = nextAsyncId();
  try {
    return attempts.run(attempt, handler);
  } finally {
    staysEnabled = nextAsyncId() - before - 1 > ownPromises;
    // Enabling is slow too, so the handlers that start together share it.
    if (!isDisableDue) void Promise.resolve().then(disableIfUnneeded);
    isDisableDue = true;
  }
}

function disableIfUnneeded(): void {
  isDisableDue = false;
  if (!staysEnabled) attempts.disable();
}

function watchProcess(): void {
  isWatching = true;
  // Node raises an unhandled rejection as an uncaught exception, and ends unless that has a listener by then.
  process.on("uncaughtExceptionMonitor", (error) => {
    if (failTracedFiring(error)) process.once("uncaughtException", () => undefined);
  });
  // Node raises no such exception if the program listens for rejections itself, so Weir then listens for them too.
  const onListenersChanged = (event: string | symbol, listener: unknown): void => {
    if (event === "unhandledRejection" && listener !== failTracedFiring) queueMicrotask(listenBesideProgram);
  };
  process.on("newListener", onListenersChanged).on("removeListener", onListenersChanged);
  listenBesideProgram();
}

function listenBesideProgram(): void {
  process.off("unhandledRejection", failTracedFiring);
  if (process.listenerCount("unhandledRejection") > 0) process.on("unhandledRejection", failTracedFiring);
}

/** False where no handler caused the error. If the handler has already returned, the error is only logged. */
function failTracedFiring(error: unknown): boolean {
  const attempt = attempts.getStore();
  if (!attempt) return false;
  const { firing, session, factory } = attempt;
  const what = `"${firing.agent}" left an error unhandled`;
  const stack = error instanceof Error ? (error.stack ?? error.message) : messageOf(error);
  factory.env.logger.warn(`${what}: ${stack}`, { session: session.id, firing: firing.id });
  const message = `${what}: ${messageOf(error)}. Await each promise that its handler starts, or catch its errors.`;
  if (attempt.onInterrupt) attempt.interrupt(new WeirError("unhandled_error", message));
  return true;
}
