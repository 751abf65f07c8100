import type { Transport } from "@weir/core";
import type { MiddlewareHandler } from "hono";
import type { GatewayTelemetry } from "../listen.ts";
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
      c.set("admission", { ...admission, desk: within(span.traceparent, admission.desk) });
      return next();
    });
  };
}

/** The desk parses what it is given, so nothing here may assume a shape. */
function within(traceparent: string, desk: Transport): Transport {
  const traced: Partial<Transport> = {
    run: (id, start) => desk.run(id, { traceparent, ...start }),
    send: (id, command) => desk.send(id, command?.kind === "post" ? { traceparent, ...command } : command),
    request: (type, request, options) => desk.request(type, request, { traceparent, ...options }),
  };
  return new Proxy(desk, {
    get(target, name: keyof Transport) {
      const member = traced[name] ?? target[name];
      return typeof member === "function" ? member.bind(target) : member;
    },
  });
}
