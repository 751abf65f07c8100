import { expect, it } from "vitest";
import { PollPace } from "./poll-pace.ts";

const useful = { wasUseful: true, isAwaited: true };
const useless = { wasUseful: false, isAwaited: true };
const pausesAfter = (polls) => {
  const pace = new PollPace();
  return polls.map((poll) => pace.pauseAfter(poll));
};

it("pauses only after a row of useless polls, and not once useful ones keep coming", () => {
  const pauses = pausesAfter([...Array(20).fill(useless), ...Array(4).fill(useful)]);
  expect([pauses[0], pauses[19], pauses[23]]).toEqual([0, 4, 0]);
});

it("never pauses while two processes answer each other", () => {
  expect(new Set(pausesAfter(Array(30).fill([useless, useful]).flat()))).toEqual(new Set([0]));
});

it("pauses for long only while no entry is awaited, and ends that pause when one is", async () => {
  const pace = new PollPace();
  const pauses = Array.from({ length: 10 }, () => pace.pauseAfter({ wasUseful: false, isAwaited: false }));
  expect([pauses[9], pace.pauseAfter(useless)]).toEqual([500, 4]);
  const pause = pace.pause(pauses[9]).then(() => "ended");
  pace.endIdlePauses();
  expect(await Promise.race([pause, new Promise(setImmediate)])).toBe("ended");
});
