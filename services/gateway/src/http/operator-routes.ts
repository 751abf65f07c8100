import { once } from "node:events";
import { Readable } from "node:stream";
import type { LocalApi } from "@weir/api";
import { OPERATOR } from "@weir/api";
import { messageOf, WeirError } from "@weir/core";
import { forbidden } from "../auth/rights.ts";
import type { GatewayTelemetry } from "../gateway-options.ts";
import type { Admitted } from "./admission.ts";
import type { Route } from "./route.ts";

function requireOperator(c: Admitted, what: string): void {
  if (c.var.admission.visitor !== OPERATOR)
    throw forbidden(`${what} covers every tenant, so it needs the operator's token, WEIR_TOKEN.`);
}

export const BACKUP_ROUTE: Route = {
  method: "get",
  path: "/backup",
  summary: "Streams a backup of everything. Only the operator may ask.",
  streams: "application/gzip",
  async handle(c, api) {
    requireOperator(c, "A backup");
    // The operator is given the unguarded API.
    const { env } = api as LocalApi;
    const bytes = (await import("@weir/operations")).takeBackup(env);
    // A failure before the first byte can still be told as one. After it, the file lacks its end.
    await once(bytes, "readable");
    bytes.on("error", (error) => env.logger.warn(`A backup was cut short: ${messageOf(error)}`));
    return new Response(Readable.toWeb(bytes) as ReadableStream, { headers: { "content-type": "application/gzip" } });
  },
};

export async function metricsResponse(c: Admitted, telemetry: GatewayTelemetry | undefined): Promise<Response> {
  requireOperator(c, "The page of metrics");
  if (!telemetry?.metricsText) throw new WeirError("not_found", "Metrics are off. Start Weir with WEIR_METRICS=true.");
  return c.body(await telemetry.metricsText(), 200, { "content-type": "text/plain; version=0.0.4; charset=utf-8" });
}
