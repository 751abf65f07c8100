import { createHash } from "node:crypto";
import type { Environment } from "@weir/agent";
import { WeirError } from "@weir/core";
import { pagesOf } from "@weir/store";
import type { MiddlewareHandler } from "hono";
import type { GatewayEnv } from "./admission.ts";
import { wantsEvents } from "./event-stream.ts";

const KEPT_MS = 24 * 60 * 60_000;
/** A request that has not ended by then is taken to have died with its gateway. */
const ABANDONED_MS = 60 * 60_000;
const MAX_KEPT_REPLY = 8 * 2 ** 20;
const SWEEP_EVERY_MS = 60 * 60_000;
const SWEEP_PAGE = 200;

interface StoredRequest {
  readonly at: number;
  /** Of the path and the body. */
  readonly fingerprint: string;
  /** Absent while the first request is under way. Null where it was too large to keep. */
  readonly reply?: string | null;
}

const digest = (...parts: (string | Uint8Array)[]): string =>
  parts.reduce((hash, part) => hash.update(part), createHash("sha256")).digest("hex");

/**
 * A POST with an `Idempotency-Key` is done once for each user, and a repeat gets the first success again.
 * https://datatracker.ietf.org/doc/draft-ietf-httpapi-idempotency-key-header/
 */
export function idempotency({ store, clock }: Environment): MiddlewareHandler<GatewayEnv> {
  const requests = store.collection<StoredRequest>("gateway.idempotency");
  let sweptAt = Number.NEGATIVE_INFINITY;

  async function sweep(): Promise<void> {
    for await (const page of pagesOf(requests, { limit: SWEEP_PAGE })) {
      await requests.delete(page.filter(({ value }) => clock.now() - value.at > KEPT_MS).map(({ id }) => id));
    }
  }

  return async (c, next) => {
    const key = c.req.header("idempotency-key");
    if (key === undefined || c.req.method !== "POST") return next();
    if (wantsEvents(c) || /^\/v1\/key\/(?:create|token)$/.test(c.req.path)) {
      throw new WeirError(
        "invalid_input",
        "A stream, or a reply that holds a secret, is never kept, so it takes no Idempotency-Key.",
      );
    }
    const at = clock.now();
    const id = digest(JSON.stringify([c.var.admission.who, key]));
    const { pathname, search } = new URL(c.req.url);
    const fingerprint = digest(pathname, search, new Uint8Array(await c.req.arrayBuffer()));
    const earlier = await requests.get(id);
    if (earlier && at - earlier.value.at < (earlier.value.reply === undefined ? ABANDONED_MS : KEPT_MS))
      return repeat(earlier.value, fingerprint);
    if (!(await requests.putIf(id, { at, fingerprint }, earlier?.revision ?? 0)))
      return repeat({ at, fingerprint }, fingerprint);
    await next();
    const reply = c.res.ok ? await c.res.clone().text() : undefined;
    if (reply === undefined) await requests.delete([id]);
    else await requests.put(id, { at, fingerprint, reply: reply.length > MAX_KEPT_REPLY ? null : reply });
    if (at - sweptAt < SWEEP_EVERY_MS) return;
    sweptAt = at;
    sweep().catch(() => undefined);
  };
}

function repeat({ fingerprint, reply }: StoredRequest, asked: string): Response {
  if (fingerprint !== asked)
    throw new WeirError("key_reused", "This Idempotency-Key was used for another request. Give each its own.");
  if (reply === undefined)
    throw new WeirError("conflict", "The first request with this Idempotency-Key is still under way.", {
      retryable: true,
    });
  if (reply === null)
    throw new WeirError(
      "conflict",
      "The first request with this Idempotency-Key succeeded, but its reply was too large to keep.",
    );
  return new Response(reply, { headers: { "content-type": "application/json", "idempotent-replayed": "true" } });
}
