import type { Transport } from "@weir/messages";
import type { MiddlewareHandler } from "hono";
import type { GatewayTelemetry } from "../gateway-options.ts";
import type { GatewayEnv } from "./admission.ts";

/** Admits each call inside a span, which lasts until its response has ended, and puts the work that it starts under it. */
export function observing(
  telemetry: GatewayTelemetry,
  admit: MiddlewareHandler<GatewayEnv>,
): MiddlewareHandler<GatewayEnv> {
  return (c, next) => {
    const span = telemetry.beginRequest(c.req.header("traceparent"));
    const route = c.req.matchedRoutes.at(-1)?.path ?? "/*";
    const { outgoing } = c.env;
    outgoing.once("close", () => span.end({ method: c.req.method, route, status: outgoing.statusCode }));
    return admit(c, () => {
      const { admission } = c.var;
      c.set("admission", { ...admission, api: within(span.traceparent, admission.api) });
      return next();
    });
  };
}

/** The API parses what it is given, so nothing here may assume a shape. */
function within(traceparent: string, api: Transport): Transport {
  const traced: Partial<Transport> = {
    run: (id, start) => api.run(id, { traceparent, ...start }),
    send: (id, command) => api.send(id, command?.kind === "post" ? { traceparent, ...command } : command),
    request: (type, request, options) => api.request(type, request, { traceparent, ...options }),
  };
  return new Proxy(api, {
    get(target, name: keyof Transport) {
      const member = traced[name] ?? target[name];
      return typeof member === "function" ? member.bind(target) : member;
    },
  });
}
