import { expect, it } from "vitest";
import { matches } from "./metric.ts";

it.each([
  ["New York", " new  york", true],
  ["billing", "Billing.", true],
  [12, "12", true],
  [{ city: "Oslo" }, { city: "oslo", code: 47 }, true],
  [[], [], true],
  ["5 kg", "5 lb", false],
  [[1, 2], [2, 1], false],
  [[1], [1, 2], false],
  ["", undefined, false],
  ["null", null, false],
  [null, "null", false],
  ["a", ["a"], false],
  [{}, "a", false],
])("%j against %j is a match: %s", (expected, actual, isMatch) => {
  expect(matches(expected, actual)).toBe(isMatch);
});
