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
      for (const began = performance.now(); performance.now() - began < 11; );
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
