import { expect, test } from "vitest";
import { readAnswer } from "./read-answer.ts";

const [text, yesOrNo, whole] = [{ type: "string" }, { type: "boolean" }, { type: "integer" }];
const city = { type: "object", properties: { city: text, note: text }, required: ["city"] };

test.each([
  ["Yes, please go ahead.", yesOrNo, true],
  ["ok do it", yesOrNo, true],
  ["Ja, bitte!", yesOrNo, true],
  ["No thanks", yesOrNo, false],
  ["do not", yesOrNo, false],
  ["Actually, never mind", yesOrNo, false],
  ["#4,100", whole, 4100],
  ["$12.50", { type: "number" }, 12.5],
  ["Express.", { enum: ["express", "ground"] }, "express"],
  ["cancel", { enum: ["keep", "cancel"] }, "cancel"],
  ["second floor", { oneOf: [{ const: 2, title: "Second floor" }] }, 2],
  ["Will Smith", text, "Will Smith"],
  ["It arrived broken", text, "It arrived broken"],
  ['"What now?"', text, "What now?"],
  ["ada@example.com", { type: "string", format: "email" }, "ada@example.com"],
  ["Oslo", city, { city: "Oslo" }],
  ['{"city": "Oslo", "note": "soon"}', city, { city: "Oslo", note: "soon" }],
  ["1, 2", { type: "array", items: whole }, [1, 2]],
])("%j answers %j", (message, schema, value) => {
  expect(readAnswer(message, schema)).toEqual(value);
});

test.each([
  ["yes, but only half", yesOrNo],
  ["yes?", yesOrNo],
  ["yes no", yesOrNo],
  ["thanks", yesOrNo],
  ["no, the other order", yesOrNo],
  ["constructor", yesOrNo],
  ["12 or 13", whole],
  ["1.5", whole],
  ["by air", { enum: ["express", "ground"] }],
  ["not now", { type: "string", format: "email" }],
  ["how many orders are late", city],
  ["Is it raining in Bergen", text],
  ["And in Bergen?", text],
  ["Actually, show the open tickets", text],
  ["Remind me tomorrow", text],
  ["Never mind, thanks", text],
  ["hello", text],
  ["  ", text],
  ["Oslo", { type: "object", properties: { from: text, to: text } }],
])("%j does not answer %j", (message, schema) => {
  expect(readAnswer(message, schema)).toBeUndefined();
});

test("reads a number that a double cannot hold with all its digits", () => {
  expect(readAnswer("9007199254740993", { type: "integer" })).toBe("9007199254740993");
});
