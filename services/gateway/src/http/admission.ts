import type { HttpBindings } from "@hono/node-server";
import { WeirError } from "@weir/core";
import type { Context, MiddlewareHandler } from "hono";
import type { GatewaySettings } from "../auth/auth-settings.ts";
import type { Admission, Authenticator } from "../auth/authenticator.ts";

export interface GatewayEnv {
  readonly Bindings: HttpBindings;
  readonly Variables: { readonly admission: Admission; readonly settings: GatewaySettings };
}

/** The context of a request that the authenticator has let in. */
export type Admitted = Context<GatewayEnv>;

const LOOPBACK_HOST = /^(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?$/;

/** A web page can reach loopback too, by a form or by rebinding its own name. Both show in these headers. */
export function localOnlyWithoutAuth(
  authenticator: Authenticator,
  { cors }: GatewaySettings,
): MiddlewareHandler<GatewayEnv> {
  return async (c, next) => {
    const host = c.req.header("host") ?? "";
    const origin = c.req.header("origin");
    const isLocal =
      LOOPBACK_HOST.test(host) && (origin === undefined || origin === `http://${host}` || cors.includes(origin));
    if (isLocal || (await authenticator.requiresAuth())) return next();
    throw new WeirError(
      "forbidden",
      "With no authentication set up, this gateway answers only localhost, and no other site's page.",
    );
  };
}

export function admitting(authenticator: Authenticator, settings: GatewaySettings): MiddlewareHandler<GatewayEnv> {
  return async (c, next) => {
    c.set("admission", await authenticator.admit(c.req.header("authorization")));
    c.set("settings", settings);
    await next();
  };
}
