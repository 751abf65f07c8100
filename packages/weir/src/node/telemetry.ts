import type { Logger } from "@weir/agent";
import type { Telemetry } from "@weir/telemetry";
import type { Settings } from "../settings/index.ts";
import { VERSION } from "../version.ts";
import type { SecretResolver } from "./secrets.ts";

/** Undefined where all of it is off, and then none of its code is loaded. */
export async function telemetryOf(
  { telemetry }: Settings,
  secrets: SecretResolver,
  logger: Logger,
): Promise<Telemetry | undefined> {
  const metrics = telemetry.metrics || telemetry.metricsPort !== undefined;
  if (!metrics && telemetry.logFormat === "text" && telemetry.otlpEndpoint === undefined) return undefined;
  const otlpHeaders = telemetry.otlpHeaders && (await secrets.resolve(telemetry.otlpHeaders));
  const { startTelemetry } = await import("@weir/telemetry");
  return startTelemetry({ ...telemetry, metrics, otlpHeaders, version: VERSION, logger, redact: secrets.redact });
}
