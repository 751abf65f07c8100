import { expect, it } from "vitest";
import { CircuitBreaker, FAILURES_TO_OPEN, OPEN_MS } from "./circuit-breaker.ts";

it("opens after repeated failures, lets one call probe after a pause, and closes when that succeeds", () => {
  const breaker = new CircuitBreaker();
  for (let failure = 0; failure < FAILURES_TO_OPEN; failure++) breaker.record("down", 0);
  expect(breaker.admit(1)).toBe(OPEN_MS - 1);
  expect([breaker.admit(OPEN_MS), breaker.admit(OPEN_MS)]).toEqual([0, OPEN_MS]);
  breaker.record("up", OPEN_MS);
  expect(breaker.admit(OPEN_MS)).toBe(0);
});
