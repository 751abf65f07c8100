import { getEventListeners } from "node:events";
import { expect, it } from "vitest";
import { OpenCalls } from "./open-calls.ts";

it("aborts a call with its caller's signal or at the close, and keeps nothing of one that has ended", () => {
  const [calls, caller] = [new OpenCalls(), new AbortController()];
  const [ended, cancelled, open] = [calls.begin(caller.signal), calls.begin(caller.signal), calls.begin()];
  const aborted = () => [ended, cancelled, open].map(({ signal }) => signal.aborted);
  ended.end();
  expect(getEventListeners(caller.signal, "abort")).toHaveLength(1);
  caller.abort();
  expect(aborted()).toEqual([false, true, false]);
  calls.close();
  expect([...aborted(), calls.begin().signal.aborted]).toEqual([false, true, true, true]);
});
