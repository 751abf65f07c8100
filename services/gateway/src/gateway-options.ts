import type { Logger, Secrets } from "@weir/agent";
import type { AuthenticatorOptions } from "./auth/authenticator.ts";

export interface GatewayTelemetry {
  /** Undefined where metrics are off. */
  readonly metricsText: (() => Promise<string>) | undefined;
  beginRequest(traceparent: string | undefined): {
    readonly traceparent: string;
    end(outcome: { readonly method: string; readonly route: string; readonly status: number }): void;
  };
}

export interface GatewayOptions extends AuthenticatorOptions {
  /** Loopback by default. Any other address needs authentication. */
  readonly host?: string;
  /** 0 takes any free port. */
  readonly port: number;
  /** Where given, the session API is also served over gRPC, on the same host. */
  readonly sessionsGrpcPort?: number;
  readonly version: string;
  readonly logger: Logger;
  readonly secrets: Secrets;
  readonly telemetry?: GatewayTelemetry;
  healthy(): boolean;
}
