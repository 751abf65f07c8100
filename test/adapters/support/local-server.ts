import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export interface Received {
  readonly method: string;
  /** As it was on the wire. */
  readonly target: string;
  readonly url: URL;
  readonly headers: IncomingMessage["headers"];
  readonly body: Buffer;
}

/** Listens on loopback until the test ends, and gives the port. */
export async function listenForTest(server: Server): Promise<number> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return (server.address() as AddressInfo).port;
}

/** A server that keeps what it receives. What `answer` returns is sent as JSON; with undefined, it must answer itself. */
export async function localServer(answer: (request: Received, response: ServerResponse) => unknown = () => ({})) {
  const requests: Received[] = [];
  const server = createServer(async (incoming, response) => {
    const { method = "", url: target = "", headers } = incoming;
    const request = { method, target, url: new URL(target, "http://local"), headers, body: await buffer(incoming) };
    requests.push(request);
    const value = await answer(request, response);
    if (value !== undefined && !response.headersSent)
      response.setHeader("content-type", "application/json").end(JSON.stringify(value));
  });
  return { url: `http://127.0.0.1:${await listenForTest(server)}`, requests };
}
