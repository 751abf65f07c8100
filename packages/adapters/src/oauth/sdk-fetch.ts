import type { Fetch } from "../http/fetch.ts";

const REQUEST_TIMEOUT_MS = 30_000;

/** With a time limit, and with Node's own class of response: the SDK reads an OAuth error only from that. */
export function sdkFetch(send: Fetch): Fetch {
  return async (url, init) => {
    const response = await send(url, { ...init, signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) });
    return new Response(response.body, { status: response.status, headers: [...response.headers] });
  };
}
