import { AsyncLocalStorage } from "node:async_hooks";
import { messageOf, WeirError } from "@weir/core";
import type { Attempt } from "./attempt.ts";

/** Only where errors are contained, since following async calls slows every promise down on Node 20. */
let attempts: AsyncLocalStorage<Attempt | undefined> | undefined;

/** Calls a handler so that whatever it leaves behind can be traced to `attempt`. With none, it is traced to nothing. */
export const traceTo = <T>(attempt: Attempt | undefined, handler: () => T): T =>
  attempts ? attempts.run(attempt, handler) : handler();

/**
 * For a process that is Weir's own. A rejection that no one awaited, or an exception in a callback, then fails the
 * firing whose handler began it. One that no handler began still ends the process.
 */
export function containStrayErrors(): void {
  attempts = new AsyncLocalStorage();
  process.on("unhandledRejection", contain).on("uncaughtException", contain);
}

function contain(error: unknown): void {
  const attempt = attempts?.getStore();
  const stack = error instanceof Error ? (error.stack ?? error.message) : messageOf(error);
  if (!attempt) {
    process.stderr.write(`${stack}\n`);
    process.exit(1);
  }
  const { firing, session, factory } = attempt;
  const what = `"${firing.agent}" left an error unhandled`;
  factory.env.logger.warn(`${what}: ${stack}`, { session: session.id, firing: firing.id });
  const message = `${what}: ${messageOf(error)}. Await each promise that its handler starts, or catch its errors.`;
  if (attempt.onInterrupt) attempt.interrupt(new WeirError("unhandled_error", message));
}
