import type { IncomingMessage, ServerResponse } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { messageOf, WeirError } from "@weir/core";
import { Hono } from "hono";
import { cors } from "hono/cors";
import type { Authenticator } from "../auth/authenticator.ts";
import type { GatewayOptions } from "../gateway-options.ts";
import { PROTOCOL_ROUTES } from "../protocols/routes.ts";
import { admitting, type GatewayEnv, localOnlyWithoutAuth } from "./admission.ts";
import { consoleFile } from "./console-files.ts";
import { idempotency } from "./idempotency.ts";
import { limitBody } from "./limit-body.ts";
import { observing } from "./observing.ts";
import { openApiDocument } from "./openapi.ts";
import { metricsResponse } from "./operator-routes.ts";
import { problem, publicFailure } from "./problems.ts";
import { ROUTES } from "./routes.ts";
import { signInRoutes } from "./sign-in-routes.ts";

const PREFLIGHT_SECONDS = 600;

function createApp(options: GatewayOptions, authenticator: Authenticator): Hono<GatewayEnv> {
  const { api, settings, logger, version, telemetry } = options;
  const app = new Hono<GatewayEnv>();
  app.use(localOnlyWithoutAuth(authenticator, settings));
  if (settings.cors.length > 0)
    app.use(
      cors({
        origin: settings.cors,
        maxAge: PREFLIGHT_SECONDS,
        exposeHeaders: ["link", "retry-after", "mcp-session-id", "weir-session"],
      }),
    );
  app.get("/healthz", (c) => (options.healthy() ? c.json({ status: "ok" }) : c.json({ status: "stalled" }, 503)));
  app.get("/openapi.json", (c) => c.json(openApiDocument(ROUTES, version) as object));
  app.on("GET", ["/", "/assets/*"], consoleFile);
  app.route("/sign-in", signInRoutes(options));

  // Whatever is added below this line needs a credential.
  const admit = admitting(authenticator, settings);
  app.use(telemetry ? observing(telemetry, admit) : admit);
  app.get("/metrics", (c) => metricsResponse(c, telemetry));
  app.use(limitBody);
  const once = idempotency(api.env);
  for (const route of ROUTES) app[route.method](`/v1${route.path}`, once, (c) => route.handle(c, c.var.admission.api));
  for (const route of PROTOCOL_ROUTES) app[route.method](route.path, (c) => route.handle(c, api));

  app.notFound(() =>
    problem({ code: "not_found", message: "There is no such route. They are listed at /openapi.json." }),
  );
  app.onError((error) => {
    if (!(error instanceof WeirError)) logger.warn(`A request failed: ${messageOf(error)}`);
    return problem(publicFailure(error));
  });
  return app;
}

export function requestListener(
  options: GatewayOptions,
  authenticator: Authenticator,
): (request: IncomingMessage, response: ServerResponse) => Promise<void> {
  return getRequestListener(createApp(options, authenticator).fetch, { overrideGlobalObjects: false });
}
