import { z } from "zod";
import { type Json, JsonSchema } from "./json.ts";

/** An error as data: what goes on a stream, over HTTP, and into a run's result. */
export const FailureSchema = z.object({
  code: z.string(),
  message: z.string(),
  retryable: z.boolean().optional(),
  details: z.record(z.string(), JsonSchema).optional(),
});
export type Failure = z.infer<typeof FailureSchema>;

export interface WeirErrorOptions {
  /** Whether the same call may succeed later. The default is false. */
  readonly retryable?: boolean;
  readonly details?: Record<string, Json>;
  readonly cause?: unknown;
}

/**
 * A failure that a caller can handle. Branch on `code`, which is stable; `message` names the cause and the mend.
 *
 * @example throw new WeirError("not_found", `No source is named "${name}". Add it with weir sources add.`);
 */
export class WeirError extends Error {
  override readonly name = "WeirError";
  readonly code: string;
  readonly retryable: boolean;
  readonly details: Record<string, Json> | undefined;

  constructor(code: string, message: string, options: WeirErrorOptions = {}) {
    super(message, "cause" in options ? { cause: options.cause } : undefined);
    this.code = code;
    this.retryable = options.retryable ?? false;
    this.details = options.details;
  }

  static from({ code, message, retryable, details }: Failure): WeirError {
    return new WeirError(code, message, { retryable, details });
  }
}

/** The message of whatever was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Turns anything that was thrown into data. An error that is not Weir's may be transient, so it counts as retryable.
 */
export function toFailure(error: unknown): Failure {
  if (!(error instanceof WeirError)) return { code: "agent_error", message: messageOf(error), retryable: true };
  const failure: Failure = { code: error.code, message: error.message };
  if (error.retryable) failure.retryable = true;
  if (error.details) failure.details = error.details;
  return failure;
}

/** Catches our own bugs, in production too. Bad input gets a `WeirError` of its own code. */
export function invariant(condition: unknown, what: string): asserts condition {
  if (!condition) throw new WeirError("internal", `Invariant broken: ${what}`);
}

/** The longest that a timer can wait. */
const MAX_RETRY_AFTER_MS = 2 ** 31 - 1;

/** The delay before a retry that a failure asks for, as with HTTP's `Retry-After`, or 0. */
export function retryAfterOf({ details }: Failure): number {
  const askedMs = details?.retryAfterMs;
  return typeof askedMs === "number" && askedMs > 0 ? Math.min(Math.ceil(askedMs), MAX_RETRY_AFTER_MS) : 0;
}
