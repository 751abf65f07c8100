import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { messageOf, WeirError } from "@weir/core";
import type { Gateway } from "@weir/gateway";

export interface HealthCheckOptions {
  readonly host: string;
  readonly port: number;
  healthy(): boolean;
}

/** Serves `/healthz` and nothing else, so that it is safe to open to an orchestrator's probes. */
export async function serveHealthCheck({ host, port, healthy }: HealthCheckOptions): Promise<Gateway> {
  const server = createServer((request, response) => {
    if (request.url?.split("?")[0] !== "/healthz") return void response.writeHead(404).end();
    const ok = healthy();
    response.writeHead(ok ? 200 : 503, { "content-type": "application/json" });
    response.end(JSON.stringify({ status: ok ? "ok" : "stalled" }));
  });
  try {
    await once(server.listen(port, host), "listening");
  } catch (cause) {
    const message = `Cannot listen on ${host}:${port} (${messageOf(cause)}). Choose another --host or --port.`;
    throw new WeirError("unavailable", message, { cause });
  }
  return {
    url: `http://${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    async close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
