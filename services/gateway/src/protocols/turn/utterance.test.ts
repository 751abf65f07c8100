import { expect, test } from "vitest";
import { inputsOf, valueOfText } from "./utterance.ts";

const text = { type: "string" };

test.each([
  ["42", text, "42"],
  ["42", { type: "number" }, 42],
  [" Yes ", { type: "boolean" }, true],
  ["false", { type: "boolean" }, false],
  ["constructor", { type: "boolean" }, "constructor"],
  ["2", { enum: [1, 2] }, 2],
  ["Oslo", { type: "object", properties: { city: text, note: text }, required: ["city"] }, { city: "Oslo" }],
  ['{"city": "Oslo"}', { type: "object", properties: { city: text } }, { city: "Oslo" }],
])("%j is read against %j", (said, schema, value) => {
  expect(valueOfText(said, schema)).toEqual(value);
});

test("text fills the one input that is lacking, and JSON that names no inputs stays text", () => {
  const agent = { name: "translator", inputs: { text, language: text } };
  expect(inputsOf(agent, { text: '{"a": 1}', data: { language: "fr" } })).toEqual({ text: '{"a": 1}', language: "fr" });
  expect(inputsOf(agent, { text: '{"text": "Hi", "language": "fr"}' })).toEqual({ text: "Hi", language: "fr" });
  expect(() => inputsOf(agent, { text: "Hi" })).toThrow('"translator" needs text, language');
});
