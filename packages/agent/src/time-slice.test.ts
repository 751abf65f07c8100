import { once } from "node:events";
import { connect, createServer } from "node:net";
import { expect, it } from "vitest";
import { timeSlice } from "./time-slice.ts";

it("serves tasks in order, and lets the event loop turn between slices", async () => {
  let turns = 0;
  let counting = setImmediate(function count() {
    turns++;
    counting = setImmediate(count);
  });
  const served: { task: number; turn: number }[] = [];
  await Promise.all(
    [0, 1, 2, 3].map(async (task) => {
      await timeSlice();
      for (const began = performance.now(); performance.now() - began < 21; );
      served.push({ task, turn: turns });
    }),
  );
  clearImmediate(counting);
  expect(served.map(({ task }) => task)).toEqual([0, 1, 2, 3]);
  expect(new Set(served.map(({ turn }) => turn)).size).toBe(4);
});

it("serves a task that asks again from within its slice", async () => {
  let slices = 0;
  for (; slices < 30; slices++) await timeSlice();
  expect(slices).toBe(30);
});

it("accepts the connections that wait before it starts another slice", async () => {
  let accepted = 0;
  const server = createServer(() => accepted++).listen(0, "127.0.0.1");
  await once(server, "listening");
  const clients = Array.from({ length: 30 }, () => connect(server.address().port, "127.0.0.1"));
  for (let slices = 0; slices < 3; slices++) {
    await timeSlice();
    for (const began = performance.now(); performance.now() - began < 21; );
  }
  for (const client of clients) client.destroy();
  server.close();
  expect(accepted).toBe(30);
});
