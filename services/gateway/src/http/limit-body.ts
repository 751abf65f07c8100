import { MAX_RECORD_BYTES } from "@weir/agent";
import { WeirError } from "@weir/core";
import type { MiddlewareHandler } from "hono";

const tooLarge = (): WeirError =>
  new WeirError("too_large", `A request may have up to ${MAX_RECORD_BYTES / 2 ** 20} MB.`);

/**
 * Refuses a body past the limit, whether or not its length was declared. Hono's own `bodyLimit` cannot copy a request of
 * the Node adapter unless that may replace the global `Request`, which a library must leave alone.
 */
export const limitBody: MiddlewareHandler = async (c, next) => {
  const { raw } = c.req;
  if (!raw.headers.has("transfer-encoding")) {
    if (Number(raw.headers.get("content-length")) > MAX_RECORD_BYTES) throw tooLarge();
  } else if (raw.body) {
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of raw.body.values({ preventCancel: true })) {
      size += chunk.length;
      if (size > MAX_RECORD_BYTES) throw tooLarge();
      chunks.push(chunk);
    }
    const { url, method, headers, signal } = raw;
    c.req.raw = new Request(url, { method, headers, signal, body: Buffer.concat(chunks) });
  }
  return next();
};
