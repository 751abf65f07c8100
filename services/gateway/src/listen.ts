import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Logger } from "@weir/agent";
import { messageOf, type Transport, WeirError } from "@weir/core";

export interface GatewayOptions {
  readonly desk: Transport;
  /** 0 takes any free port. */
  readonly port: number;
  /** Where given, the API answers only to this bearer token. */
  readonly token?: string;
  readonly version: string;
  readonly logger: Logger;
  healthy(): boolean;
}

export interface Gateway {
  readonly url: string;
  close(): Promise<void>;
}

/** Serves the HTTP API on loopback. The web framework loads with the first request, so an unused gateway costs nothing. */
export async function listen(options: GatewayOptions): Promise<Gateway> {
  let loading: ReturnType<typeof load> | undefined;
  const load = async () => (await import("./http/app.ts")).requestListener(options);
  const server = createServer({ requestTimeout: 0 }, (request, response) => {
    loading ??= load();
    loading.then((answer) => answer(request, response)).catch(() => response.destroy());
  });
  try {
    await once(server.listen(options.port, "127.0.0.1"), "listening");
  } catch (cause) {
    throw new WeirError(
      "unavailable",
      `Port ${options.port} cannot be used (${messageOf(cause)}). Choose another with --port.`,
      { cause },
    );
  }
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}
