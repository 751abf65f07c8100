import { onFirstUse, WeirError } from "@weir/core";
import { Authenticator } from "./auth/authenticator.ts";
import type { GatewayOptions } from "./gateway-options.ts";
import { type HttpServer, serveHttp } from "./serve-http.ts";

const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|::1)$/;

export interface Gateway extends HttpServer {
  /** `HOST:PORT` of the session API over gRPC, where it is served. */
  readonly grpcAddress?: string;
}

/** Refuses to open a gateway to other machines while it would let anyone in. */
async function checkHost(host: string, authenticator: Authenticator): Promise<void> {
  if (LOOPBACK.test(host) || (await authenticator.requiresAuth())) return;
  throw new WeirError(
    "invalid_settings",
    `Weir listens on ${host} only with authentication. Make a key first: weir keys create --user NAME --roles admin`,
  );
}

/** Serves the HTTP API. The web framework loads with the first request, so an unused gateway costs nothing. */
export async function listen(options: GatewayOptions): Promise<Gateway> {
  const { host = "127.0.0.1", port, sessionsGrpcPort, settings, logger } = options;
  const authenticator = new Authenticator(options);
  await checkHost(host, authenticator);
  const grpcOptions = { host, authenticator, logger, slowReaderMs: settings.slowReaderMs };
  const grpc =
    sessionsGrpcPort === undefined
      ? undefined
      : await (await import("./protocols/grpc/session-server.ts")).startSessionServer({
          ...grpcOptions,
          port: sessionsGrpcPort,
        });
  const app = onFirstUse(async () => (await import("./http/app.ts")).requestListener(options, authenticator));
  const http = await serveHttp(host, port, (request, response) => {
    app
      .get()
      .then((answer) => answer(request, response))
      .catch(() => response.destroy());
  }).catch((error: unknown) => {
    grpc?.close();
    throw error;
  });
  return {
    url: http.url,
    grpcAddress: grpc?.address,
    close() {
      grpc?.close();
      return http.close();
    },
  };
}
