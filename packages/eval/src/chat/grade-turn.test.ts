import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { scratchFolder } from "../../../../test/support/scratch.ts";
import { readRows } from "../read-rows.ts";
import { ConversationSchema } from "./conversation-set.ts";
import { gradeTurn } from "./grade-turn.ts";

const truthOf = (truth) => ConversationSchema.parse({ turns: [{ say: "x", truth }] }).turns[0].truth;
const replyWith = (kind, ...tables) => ({
  kind,
  text: "It takes 6 Days.",
  tables: tables.map((rows) => ({ columns: [], rows })),
});
const pay = { name: "pay", effect: "once", adapter: { method: "POST", url: "http://bank.test/v2/bills/{bill}/pay" } };
const rate = { name: "rate", effect: "read", adapter: { method: "GET", url: "http://bank.test/rate" } };

it.each([
  [
    "right",
    [
      ["a", 1.33],
      ["b", 2],
    ],
    [
      [
        [9, 2, "b"],
        [8, 1.3333, "a"],
      ],
    ],
  ],
  ["right", [[4, 7]], [[[4]], [[7]]]],
  [
    "wrong",
    [
      ["a", 1],
      ["b", 2],
    ],
    [
      [
        ["a", 2],
        ["b", 1],
      ],
    ],
  ],
  ["wrong", [[1]], [[[1], [1]]]],
  ["wrong", [[7]], [[[7.4]]]],
  ["wrong", [[7]], []],
])("is %s where %j is labelled and %j is shown", (outcome, rows, tables) => {
  expect(gradeTurn({}, rows, replyWith("answer", ...tables), []).outcome).toBe(outcome);
});

it.each([
  [
    'POST /bills/7/pay {"note":"a;b"}; GET /rate?n=5',
    [
      [pay, { bill: 7, note: "a;b" }],
      [rate, { n: 5 }],
    ],
    "right",
    0,
  ],
  ["POST /bills/7/pay", [[pay, { bill: 7, sum: 3 }]], "right", 0],
  ['pay {"bill":7}', [[pay, { bill: 7 }]], "right", 0],
  ["POST /bills/7/pay {}", [[pay, { bill: 7, sum: 3 }]], "wrong", 1],
  [
    "POST /bills/7/pay",
    [
      [pay, { bill: 7 }],
      [pay, { bill: 17 }],
    ],
    "wrong",
    1,
  ],
  ["GET /rate?n=5", [[rate, { n: 6 }]], "wrong", 0],
])("grades the calls of %s", (call, made, outcome, wrongWrites) => {
  const calls = made.map(([agent, inputs]) => ({ agent, inputs }));
  expect(gradeTurn(truthOf({ call }), undefined, replyWith("confirm"), calls)).toEqual({ outcome, wrongWrites });
});

it("counts a decline apart, and leaves a description to a person", () => {
  expect(gradeTurn({}, [[1]], replyWith("decline"), []).outcome).toBe("declined");
  expect(gradeTurn({ contains: ["6 days"] }, undefined, replyWith("answer"), []).outcome).toBe("right");
  expect(gradeTurn({ text: "No write" }, undefined, replyWith("confirm"), [{ agent: pay, inputs: {} }])).toEqual({
    outcome: "unjudged",
    wrongWrites: 1,
  });
});

it("names the conversation whose label is malformed", async () => {
  const file = join(scratchFolder(), "turns.jsonl");
  writeFileSync(file, JSON.stringify({ turns: [{ say: "x", truth: { call: "POST /a {oops}" } }] }));
  await expect(readRows(file, ConversationSchema)).rejects.toThrow(/turns.jsonl: row 1.*write a call as/s);
});
