import { expect, it } from "vitest";
import { answerKey } from "./answer-key.ts";

it.each([
  ["$1,200.00", 1200],
  ["20 cups", "20"],
  ["12 - 10d", "12-10d"],
  ["Paris.", { answer: "paris", confidence: 0.4 }],
])("takes %j and %j to agree", (a, b) => expect(answerKey(a)).toBe(answerKey(b)));

it.each([
  ["6√2", "6"],
  ["3 million", "3"],
  ["100", "1"],
  ["-4", "4"],
  ["12345678901234567890", "12345678901234567891"],
  [
    { a: 1, b: 2 },
    { a: 2, b: 1 },
  ],
])("takes %j and %j to differ", (a, b) => expect(answerKey(a)).not.toBe(answerKey(b)));

it.each([null, "", {}, { answer: null }])("finds no answer in %j", (value) => expect(answerKey(value)).toBeNull());
