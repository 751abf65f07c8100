import { expect, it } from "vitest";
import { amendRequest, isFollowUp } from "./follow-up.ts";

it.each([
  ["Find flights from Oslo to Rome", "what about to Paris?", "Find flights from Oslo to Paris"],
  ["Show 5 hotels in Lisbon", "make it 10", "Show 10 hotels in Lisbon"],
  ["Show hotels in Lisbon.", "only the cheap ones", "Show hotels in Lisbon, only the cheap ones"],
  ["Find flights from Oslo to Rome", "and Paris", "Find flights from Oslo to Rome, and Paris"],
  ["Greet Ada", "but not Ada", "Greet Ada, but not Ada"],
  ["Greet Ada", "again", "Greet Ada"],
])("%s + %s", (previous, change, whole) => {
  expect(isFollowUp(change)).toBe(true);
  expect(amendRequest(previous, change)).toBe(whole);
});

it("takes a request that stands alone for no follow-up", () => {
  expect(["Greet Andy", "Android phones under 300", "Who are the top customers?"].filter(isFollowUp)).toEqual([]);
});
