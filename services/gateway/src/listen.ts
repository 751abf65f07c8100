import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { messageOf, WeirError } from "@weir/core";
import { Authenticator } from "./auth/authenticator.ts";
import type { GatewayOptions } from "./gateway-options.ts";
import type { SessionServer } from "./protocols/grpc/session-server.ts";

const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|::1)$/;

export interface Gateway {
  readonly url: string;
  /** `HOST:PORT` of the session API over gRPC, where it is served. */
  readonly grpcAddress?: string;
  close(): Promise<void>;
}

/** Refuses to open a gateway to other machines while it would let anyone in. */
async function checkHost(host: string, authenticator: Authenticator): Promise<void> {
  if (LOOPBACK.test(host) || (await authenticator.isLocked())) return;
  throw new WeirError(
    "invalid_settings",
    `Weir listens on ${host} only with authentication. Make a key first: weir keys create --user NAME --roles admin`,
  );
}

/** Serves the HTTP API. The web framework loads with the first request, so an unused gateway costs nothing. */
export async function listen(options: GatewayOptions): Promise<Gateway> {
  const { host = "127.0.0.1", port } = options;
  const authenticator = new Authenticator(options);
  await checkHost(host, authenticator);
  const grpc = await listenForGrpc(options, host, authenticator);
  let loading: ReturnType<typeof load> | undefined;
  const load = async () => (await import("./http/app.ts")).requestListener(options, authenticator);
  const server = createServer((request, response) => {
    loading ??= load();
    loading.then((answer) => answer(request, response)).catch(() => response.destroy());
  });
  try {
    await once(server.listen({ port, host, backlog: 4_096 }), "listening");
  } catch (cause) {
    grpc?.close();
    throw new WeirError(
      "unavailable",
      `Port ${port} cannot be used (${messageOf(cause)}). Choose another with --port.`,
      { cause },
    );
  }
  return {
    url: `http://${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    grpcAddress: grpc?.address,
    async close() {
      grpc?.close();
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}

async function listenForGrpc(
  options: GatewayOptions,
  host: string,
  authenticator: Authenticator,
): Promise<SessionServer | undefined> {
  const { sessionsGrpcPort: port, settings, logger } = options;
  if (port === undefined) return undefined;
  const { startSessionServer } = await import("./protocols/grpc/session-server.ts");
  return startSessionServer({ host, port, authenticator, logger, slowReaderMs: settings.slowReaderMs });
}
