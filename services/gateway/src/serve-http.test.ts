import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { get } from "node:http";
import { expect, it, onTestFinished } from "vitest";
import { serveHttp } from "./serve-http.ts";

it("accepts all of a burst's connections before it serves the first", async () => {
  let accepted = 0;
  const count = () => void accepted++;
  subscribe("net.server.socket", count);
  onTestFinished(() => void unsubscribe("net.server.socket", count));
  const seen = new Set<number>();
  const server = await serveHttp("127.0.0.1", 0, (_request, response) => {
    seen.add(accepted);
    response.end();
  });
  const ask = () => new Promise((resolve) => get(server.url, { agent: false }, resolve));
  await Promise.all(Array.from({ length: 30 }, ask));
  await server.close();
  expect([...seen]).toEqual([30]);
});
