import { expect, it } from "vitest";
import { PollPace } from "./poll-pace.ts";

const needless = [{ partition: 0, entries: [], from: 9, next: 9 }];
const news = [{ partition: 0, entries: [], from: 9, next: 10 }];
const rests = (polls) => {
  const pace = new PollPace();
  return polls.map((pages) => pace.after(pages) !== undefined);
};

it("rests only after a row of polls that brought nothing new, and not once news keep coming", () => {
  const rested = rests([...Array(20).fill(needless), ...Array(4).fill(news)]);
  expect([rested[0], rested[19], rested[23]]).toEqual([false, true, false]);
});

it("never rests while two processes answer each other", () => {
  expect(rests(Array(30).fill([needless, news]).flat())).not.toContain(true);
});
