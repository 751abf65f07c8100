import { type Failure, WeirError } from "@weir/core";
import { problem, publicFailure } from "../../http/problems.ts";

export const errorBody = ({ code, message }: Failure): object => ({
  error: { message, type: "weir_error", param: null, code },
});

/** Whether OpenAI's client and the AI SDK automatically retry a response with this status. */
const isRetried = (status: number): boolean => status === 408 || status === 409 || status === 429 || status >= 500;

/** The response to a request that was refused before anything ran, and that a client may therefore repeat. */
export function refusal(error: unknown): Response {
  if (!(error instanceof WeirError)) throw error;
  const failure = publicFailure(error);
  const { status, headers } = problem(failure);
  headers.delete("content-type");
  return Response.json(errorBody(failure), { status, headers });
}

/** The response once work has begun. It may have written, so its status is never one that a client retries. */
export function runFailure(error: unknown): Response {
  const failure = publicFailure(error);
  const { status } = problem(failure);
  return Response.json(errorBody(failure), {
    status: isRetried(status) ? 422 : status,
    headers: { "x-should-retry": "false" },
  });
}
