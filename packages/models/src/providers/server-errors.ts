import { isJsonObject, WeirError } from "@weir/core";
import { z } from "zod";
import { parseOrNothing } from "../chat/read-json-answer.ts";
import { retryAfterMs } from "../chat/retry-after.ts";
import type { Endpoint } from "./endpoint.ts";
import { PROVIDERS } from "./provider-table.ts";
import { rootMessage } from "./root-message.ts";

const MAX_QUOTED_LENGTH = 500;
/**
 * Matches errors about a prompt that exceeds the context. Most servers have no code for this, so the message is all
 * there is.
 */
const TOO_LONG =
  /context_length_exceeded|context (length|size|window|limit)|max_model_len|(prompt|input) is too long|exceeds the maximum number of tokens/i;

const text = z.string().optional().catch(undefined);
const ErrorBodySchema = z
  .object({
    message: text,
    code: text,
    type: text,
    param: text,
    details: z.array(z.object({ reason: text, retryDelay: text })).catch([]),
  })
  .catch({ details: [] });

/** A server's error response, with secrets redacted. It has no status if the server was not reached. */
export class ServerRefusal extends Error {
  status: number | undefined;
  /** The server's own codes for the fault. */
  codes: readonly string[] = [];
  /** The request parameter that the server blames. */
  param: string | undefined;
  retryAfterMs: number | undefined;

  get isAboutContext(): boolean {
    return this.isAboutRequest && TOO_LONG.test([...this.codes, this.message].join(" ").replaceAll("_size_", " size "));
  }

  /** Whether the request's content was at fault, so that a changed request could be accepted. */
  get isAboutRequest(): boolean {
    return this.status === 400 || this.status === 413 || this.status === 422;
  }
}

/** Reads `{ error }` as OpenAI, Anthropic and Gemini send it, Gemini's list of one, and vLLM's and Bedrock's bare fields. */
export async function readRefusal(response: Response, clean: (text: string) => string): Promise<ServerRefusal> {
  const body = await response.text();
  const [first] = [parseOrNothing(body)].flat();
  const error = (isJsonObject(first) && first.error) || first;
  const { message, code, type, param, details } = ErrorBodySchema.parse(error);
  const delayS = Number.parseFloat(details.find(({ retryDelay }) => retryDelay)?.retryDelay ?? "");
  const said = message ?? (typeof error === "string" ? error : body);
  return Object.assign(new ServerRefusal(clean(said).slice(0, MAX_QUOTED_LENGTH) || `status ${response.status}`), {
    status: response.status,
    codes: [code, type, ...details.map(({ reason }) => reason)].filter((one) => one !== undefined),
    param,
    retryAfterMs: retryAfterMs(response.headers, Date.now()) ?? (delayS >= 0 ? delayS * 1000 : undefined),
  });
}

/** An error's cause, fit to show. An error in a stream may be a plain object. */
export function quoteCause(error: unknown, clean: (text: string) => string): string {
  const said = error instanceof Error ? rootMessage(error) : ErrorBodySchema.parse(error).message;
  return clean(said ?? JSON.stringify(error)).slice(0, MAX_QUOTED_LENGTH);
}

/** An error that says what the server refused, and how to fix that. */
export function toModelError(refusal: ServerRefusal, { subject, provider }: Endpoint): WeirError {
  const { status, codes, retryAfterMs: waitMs } = refusal;
  const said = refusal.message.replace(/\.\s*$/, "");
  const error = (code: string, message: string, retryable = false): WeirError =>
    new WeirError(code, `${subject} ${message}`, {
      retryable,
      ...(retryable && waitMs !== undefined && { details: { retryAfterMs: waitMs } }),
    });
  if (status === 401 || status === 403 || codes.includes("API_KEY_INVALID")) {
    // Leave out a server message that mentions a key, since servers quote a part of the key that they reject.
    const why = status === 403 && !/key|token|signature|credential/i.test(said) ? `: ${said}` : "";
    const [variable] = provider === "bedrock" ? ["the AWS credentials"] : PROVIDERS[provider].keyVariables;
    const mend = `Check apiKey${variable ? `, or ${variable}` : ""}.`;
    return error("model_unauthorized", `refused the key (${status})${why}. ${mend}`);
  }
  if (refusal.isAboutContext)
    return error("context_exceeded", `cannot fit the prompt: ${said}. Send less, or use a larger model.`);
  if (status === 404) {
    const mend = "Check the model's name, and that the base URL ends as the server expects, usually in /v1.";
    return error("model_rejected", `was not found: ${said}. ${mend}`);
  }
  if (status === 429 && !codes.includes("insufficient_quota"))
    return error("rate_limited", `is over its rate limit: ${said}. Set rateLimit, or fallbacks.`, true);
  if (status === undefined || status === 408 || status >= 500)
    return error("model_unavailable", `did not answer: ${said}. Check that its server runs.`, true);
  return error("model_rejected", `rejected the request: ${said}.`);
}
