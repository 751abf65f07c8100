import { expect, it } from "vitest";
import { agree, answerKey } from "./answer-key.ts";
import { tally } from "./panel.ts";

it.each([
  ["$1,200.00", 1200],
  ["20 cups", "20"],
  ["€7.50", "7.5 €"],
  ["12 - 10d", "12-10d"],
  ["Paris.", { answer: "paris", confidence: 0.4 }],
])("takes %j and %j to agree", (a, b) => expect(agree(answerKey(a), answerKey(b))).toBe(true));

it.each([
  ["6√2", "6"],
  ["3 million", "3"],
  ["5 kg", "5 lb"],
  ["$40", "€40"],
  ["12%", "12 days"],
  ["100", "1"],
  ["-4", "4"],
  ["12345678901234567890", "12345678901234567891"],
  [
    { a: 1, b: 2 },
    { a: 2, b: 1 },
  ],
])("takes %j and %j to differ", (a, b) => expect(agree(answerKey(a), answerKey(b))).toBe(false));

it.each([null, "", {}, { answer: null }])("finds no answer in %j", (value) => expect(answerKey(value)).toBeNull());

it.each([
  [["3 km", "3 miles"], false],
  [["3", "3 km", "3 miles"], false],
  [["3", "3 km"], true],
  [["3 miles", "3 km", "3.0 KM"], true],
])("a panel that hears %j is settled: %s", (answers, isSettled) => {
  const ballots = answers.map((answer) => ({ answer: answerKey(answer) }));
  expect(tally({ weights: [1, 1, 1, 1, 1], quorum: 2, lead: 1 }, ballots).isSettled).toBe(isSettled);
});
