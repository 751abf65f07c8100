import { messageOf, WeirError } from "@weir/core";
import { retryAfterMs } from "./retry-after.ts";

const MAX_QUOTED_LENGTH = 500;
const CONTEXT_CODES: ReadonlySet<unknown> = new Set(["context_length_exceeded", "exceed_context_size_error"]);

/** The fields of the `openai` package's `APIError`. A failure to connect has none of them. */
export interface ServerError {
  readonly status?: number;
  readonly code?: string | null;
  readonly type?: string;
  readonly param?: string | null;
  readonly headers?: Headers;
}

/** The message at the end of an error's chain of causes, where "fetch failed" says what failed. */
export function rootMessage(error: unknown): string {
  let root = error;
  for (let depth = 0; depth < 8 && root instanceof Error && root.cause instanceof Error; depth++) root = root.cause;
  return messageOf(root) || String((root as NodeJS.ErrnoException).code);
}

/** An error's cause, fit to show. `clean` takes secrets out of it. */
export function quoteCause(error: unknown, clean: (text: string) => string): string {
  return clean(rootMessage(error)).slice(0, MAX_QUOTED_LENGTH);
}

/** Names the cause and the mend. `clean` takes secrets out of what the server said. */
export function toModelError(error: unknown, subject: string, clean: (text: string) => string): WeirError {
  const { status, code, type, headers } = error as ServerError;
  const said = quoteCause(error, clean);
  if (status === 401 || status === 403) {
    // Servers quote a part of the key that they refuse, so their words stay out.
    return new WeirError(
      "model_unauthorized",
      `${subject} refused the key (${status}). Check apiKey, or OPENAI_API_KEY.`,
    );
  }
  if (CONTEXT_CODES.has(code) || CONTEXT_CODES.has(type)) {
    return new WeirError(
      "context_exceeded",
      `${subject} cannot fit the prompt: ${said}. Send less, or use a larger model.`,
    );
  }
  if (status === 404) {
    const mend = "Check the model's name, and that the base URL ends as the server expects, usually in /v1.";
    return new WeirError("model_rejected", `${subject} was not found: ${said}. ${mend}`);
  }
  const waitMs = headers && retryAfterMs(headers, Date.now());
  const passing = { retryable: true, ...(waitMs !== undefined && { details: { retryAfterMs: waitMs } }) };
  if (status === 429 && code !== "insufficient_quota") {
    return new WeirError(
      "rate_limited",
      `${subject} is over its rate limit: ${said}. Set rateLimit, or fallbacks.`,
      passing,
    );
  }
  if (status === undefined || status === 408 || status >= 500) {
    return new WeirError(
      "model_unavailable",
      `${subject} did not answer: ${said}. Check that its server runs.`,
      passing,
    );
  }
  return new WeirError("model_rejected", `${subject} rejected the request: ${said}`);
}
