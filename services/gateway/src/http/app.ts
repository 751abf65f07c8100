import { timingSafeEqual } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { MAX_RECORD_BYTES } from "@weir/agent";
import { messageOf, WeirError } from "@weir/core";
import { Hono, type MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import type { GatewayOptions } from "../listen.ts";
import { openApiDocument } from "./openapi.ts";
import { problem, publicFailure } from "./problems.ts";
import { ROUTES } from "./routes.ts";

const LOOPBACK_HOST = /^(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?$/;

/** A web page can reach loopback too, by a form or by rebinding its own name. Both show in these headers. */
const onlyFromThisMachine: MiddlewareHandler = (c, next) => {
  const host = c.req.header("host") ?? "";
  const origin = c.req.header("origin");
  if (LOOPBACK_HOST.test(host) && (origin === undefined || origin === `http://${host}`)) return next();
  throw new WeirError("forbidden", "This gateway answers only requests to localhost, from no other site's page.");
};

function onlyWithToken(token: string): MiddlewareHandler {
  const expected = Buffer.from(`Bearer ${token}`);
  return (c, next) => {
    const given = Buffer.from(c.req.header("authorization") ?? "");
    if (given.length === expected.length && timingSafeEqual(given, expected)) return next();
    throw new WeirError("unauthorized", "This gateway needs its token, as Authorization: Bearer TOKEN.");
  };
}

export function requestListener(
  options: GatewayOptions,
): (request: IncomingMessage, response: ServerResponse) => Promise<void> {
  const { desk, token, logger, version } = options;
  const app = new Hono();
  const tooLarge = { code: "too_large", message: `A request may have up to ${MAX_RECORD_BYTES / 2 ** 20} MB.` };
  app.use(onlyFromThisMachine);
  app.get("/healthz", (c) => (options.healthy() ? c.json({ status: "ok" }) : c.json({ status: "stalled" }, 503)));
  app.get("/openapi.json", (c) => c.json(openApiDocument(ROUTES, version) as object));
  if (token !== undefined) app.use("/v1/*", onlyWithToken(token));
  app.use("/v1/*", bodyLimit({ maxSize: MAX_RECORD_BYTES, onError: () => problem(tooLarge) }));
  for (const route of ROUTES) app[route.method](`/v1${route.path}`, (c) => route.handle(c, desk));
  app.notFound(() =>
    problem({ code: "not_found", message: "There is no such route. They are listed at /openapi.json." }),
  );
  app.onError((error) => {
    if (!(error instanceof WeirError)) logger.warn(`A request failed: ${messageOf(error)}`);
    return problem(publicFailure(error));
  });
  return getRequestListener(app.fetch, { overrideGlobalObjects: false });
}
