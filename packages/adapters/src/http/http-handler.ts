import type { Secrets } from "@weir/agent";
import { type AgentSpec, asText, WeirError } from "@weir/core";
import type { HttpAdapter } from "@weir/messages";
import { retryAfterMs } from "@weir/models";
import type { Handler } from "../adapter.ts";
import { CallSecrets } from "../call-secrets.ts";
import { toOutputs } from "../object-ports.ts";
import { buildRequest } from "./build-request.ts";
import type { HttpClients } from "./http-clients.ts";
import { readBody } from "./read-body.ts";

const MAX_QUOTED_LENGTH = 500;

export function httpHandler(spec: AgentSpec, adapter: HttpAdapter, http: HttpClients, store: Secrets): Handler {
  const subject = `${adapter.method} ${adapter.url}`;
  return async (inputs, ctx) => {
    const secrets = new CallSecrets(store);
    try {
      const { url, headers, body } = await buildRequest(adapter, inputs, spec.inputs);
      if (spec.effect === "idempotent") headers[adapter.idempotencyHeader.toLowerCase()] = ctx.idempotencyKey;
      if (ctx.traceparent) headers.traceparent ??= ctx.traceparent;
      const send = (): Promise<Response> =>
        http.fetchFor(adapter, secrets)(url, { method: adapter.method, headers, body, signal: ctx.signal });
      // A server may close an idle connection just as it is reused. A call that is safe to repeat goes out once more.
      const response = await send().catch((error: unknown) =>
        spec.effect !== "once" && wasDisconnected(error) ? send() : Promise.reject(error),
      );
      const result = secrets.clean(await readBody(response));
      if (!response.ok) throw statusError(subject, response, result === null ? "" : asText(result));
      return toOutputs(result, spec.outputs, adapter.output);
    } catch (error) {
      throw secrets.cleanError(error, "http_error", subject);
    }
  };
}

function wasDisconnected(error: unknown): boolean {
  const { code = "" } = ((error as Error).cause ?? {}) as NodeJS.ErrnoException;
  return ["UND_ERR_SOCKET", "ECONNRESET", "EPIPE"].includes(code);
}

export function statusError(subject: string, { status, headers }: Response, said: string): WeirError {
  const refused = status === 401 || status === 403;
  const mend = refused ? "Check its credentials, which are given with --secret env:NAME." : "";
  const waitMs = retryAfterMs(headers, Date.now());
  const message = [`${subject} answered ${status}.`, said.slice(0, MAX_QUOTED_LENGTH), mend].filter(Boolean).join(" ");
  return new WeirError(refused ? "unauthorized" : "http_error", message, {
    retryable: status === 408 || status === 429 || status >= 500,
    details: { status, ...(waitMs !== undefined && { retryAfterMs: waitMs }) },
  });
}
