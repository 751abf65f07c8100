import { once } from "node:events";
import { createRequire } from "node:module";
import { createServer } from "node:net";
import kafkajs from "kafkajs";
import { expect, it, onTestFinished } from "vitest";
import { createClient, errorOfCode, sendRequest } from "./kafkajs-internals.ts";

const require = createRequire(import.meta.url);
const clusterAt = (port: number) =>
  createClient({ brokers: [`127.0.0.1:${port}`], clientId: "c", logLevel: kafkajs.logLevel.NOTHING }).cluster;

it("has the version whose internals were read. Read them again before raising it", () => {
  expect(require("kafkajs/package.json").version).toBe("2.2.4");
});

it("sends a body unchanged behind kafkajs's header, and gives the response's body", async () => {
  // It answers each request with its correlation id and its body.
  const server = createServer((socket) =>
    socket.on("data", (request) => {
      const response = Buffer.concat([Buffer.alloc(4), request.subarray(8, 12), request.subarray(15)]);
      response.writeInt32BE(response.length - 4);
      socket.write(response);
    }),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { brokerPool } = clusterAt(server.address().port);
  await brokerPool.createSeedBroker();
  const broker = brokerPool.seedBroker;
  onTestFinished(() => broker.connectionPool.destroy().finally(() => server.close()));
  const api = { apiKey: 0, apiVersion: 3, apiName: "Produce" };
  expect(`${await sendRequest(broker, api, Buffer.from("body"))}`).toBe("body");
  for (const request of ["joinGroup", "syncGroup", "heartbeat", "leaveGroup"])
    expect(broker[request]).toBeTypeOf("function");
});

it("stops the idle timer of its own connections, and leaves it to the program's other clients", async () => {
  const [{ requestQueue }] = (await clusterAt(9092).connectionPoolBuilder.build()).pool;
  requestQueue.checkPendingRequests();
  expect(requestQueue.throttleCheckTimeoutId).toBeNull();
  Object.getPrototypeOf(requestQueue).scheduleCheckPendingRequests.call(requestQueue);
  expect(requestQueue.throttleCheckTimeoutId).not.toBeNull();
  requestQueue.destroy();
});

it("names a protocol error", () => {
  expect(errorOfCode(29)).toMatchObject({ type: "TOPIC_AUTHORIZATION_FAILED" });
});
