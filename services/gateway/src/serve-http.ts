import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo, Socket } from "node:net";
import { messageOf, WeirError } from "@weir/core";

export interface HttpServer {
  readonly url: string;
  close(): Promise<void>;
}

/** A host as it is written before `:PORT`. */
export const bracketed = (host: string): string => (host.includes(":") ? `[${host}]` : host);

/** A longer run of new connections is a flood, which must not keep the accepted ones waiting. */
const MAX_UNREAD_CONNECTIONS = 1024;

/**
 * Node accepts one connection in each iteration of the event loop. If each were served at once, the last of a burst
 * would wait for an fsync for every one ahead of it. So connections are read only once no more are waiting.
 */
function acceptBeforeReading(server: Server): void {
  const unread: Socket[] = [];
  const readIfAllAccepted = (seen: number): void => {
    if (unread.length > seen && unread.length < MAX_UNREAD_CONNECTIONS) setImmediate(readIfAllAccepted, unread.length);
    else for (const socket of unread.splice(0)) socket.resume();
  };
  // `http.createServer` does not pass this option of `net.Server` on.
  Object.assign(server, { pauseOnConnect: true }).on("connection", (socket) => {
    if (unread.push(socket) === 1) setImmediate(readIfAllAccepted, 0);
  });
}

export async function serveHttp(host: string, port: number, listener: RequestListener): Promise<HttpServer> {
  const server = createServer(listener);
  acceptBeforeReading(server);
  await once(server.listen({ port, host, backlog: 4_096 }), "listening").catch((cause: unknown) => {
    const message = `Port ${port} cannot be used (${messageOf(cause)}). Choose another with --port.`;
    throw new WeirError("unavailable", message, { cause });
  });
  return {
    url: `http://${bracketed(host)}:${(server.address() as AddressInfo).port}`,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}
