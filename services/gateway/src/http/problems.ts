import { type Failure, toFailure, WeirError } from "@weir/core";

const STATUS_BY_CODE: Readonly<Record<string, number>> = {
  invalid_input: 400,
  unauthorized: 401,
  budget_exceeded: 402,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  overloaded: 429,
  internal: 500,
  timeout: 504,
};

/** What a client may know of an error. One that is not ours is a bug, and its text stays on the server. */
export function publicFailure(error: unknown): Failure {
  return error instanceof WeirError
    ? toFailure(error)
    : { code: "internal", message: "Weir failed in an unexpected way. Its log has the cause." };
}

/** https://www.rfc-editor.org/rfc/rfc9457, with the fields of a `Failure` as extensions. */
export function problem(failure: Failure): Response {
  const known = Object.hasOwn(STATUS_BY_CODE, failure.code) ? STATUS_BY_CODE[failure.code] : undefined;
  const status = known ?? (failure.retryable || failure.code === "closed" ? 503 : 422);
  const body = {
    type: `urn:weir:error:${failure.code}`,
    title: failure.code,
    status,
    detail: failure.message,
    ...failure,
  };
  const headers = new Headers({ "content-type": "application/problem+json" });
  if (status === 401) headers.set("www-authenticate", "Bearer");
  if (status === 429) headers.set("retry-after", String(failure.details?.retryAfterSeconds ?? 1));
  return new Response(JSON.stringify(body), { status, headers });
}
