import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { messageOf, WeirError } from "@weir/core";

export interface HttpServer {
  readonly url: string;
  close(): Promise<void>;
}

/** A host as it is written before `:PORT`. */
export const bracketed = (host: string): string => (host.includes(":") ? `[${host}]` : host);

export async function serveHttp(host: string, port: number, listener: RequestListener): Promise<HttpServer> {
  const server = createServer(listener);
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
