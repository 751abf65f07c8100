import { type HttpServer, serveHttp } from "./serve-http.ts";

export interface HealthCheckOptions {
  readonly host: string;
  readonly port: number;
  healthy(): boolean;
  /** Undefined where metrics are off. */
  readonly metricsText: (() => Promise<string>) | undefined;
}

/** Serves `/healthz` and `/metrics` and nothing else, so that it is safe to open to probes and scrapes. */
export function serveHealthCheck({ host, port, healthy, metricsText }: HealthCheckOptions): Promise<HttpServer> {
  return serveHttp(host, port, (request, response) => {
    const path = request.url?.split("?")[0];
    if (path === "/metrics" && metricsText) {
      return void metricsText().then(
        (text) => response.writeHead(200, { "content-type": "text/plain; version=0.0.4; charset=utf-8" }).end(text),
        () => response.writeHead(500).end(),
      );
    }
    if (path !== "/healthz") return void response.writeHead(404).end();
    const ok = healthy();
    response.writeHead(ok ? 200 : 503, { "content-type": "application/json" });
    response.end(JSON.stringify({ status: ok ? "ok" : "stalled" }));
  });
}
