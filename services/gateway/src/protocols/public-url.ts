import type { Admitted } from "../http/admission.ts";

/** A path's address as the client would reach it, through a proxy that passes on `Host` and `X-Forwarded-Proto`. */
export function publicUrl(c: Admitted, path: string): URL {
  const url = new URL(path, c.req.url);
  if (c.req.header("x-forwarded-proto") === "https") url.protocol = "https:";
  return url;
}
