import fc from "fast-check";
import { expect, it } from "vitest";
import { z } from "zod";
import { answerOf, draftOf, emptiedFields, fieldsOf } from "./fields.ts";

const Order = z.object({
  name: z.string(),
  count: z.int(),
  gift: z.boolean(),
  size: z.enum(["s", "m"]),
  extras: z.array(z.enum(["box", "card"])),
  words: z.array(z.string()),
  address: z.object({ city: z.string() }),
  lines: z.array(z.object({ id: z.int() })),
  note: z.string().nullable().optional(),
});
const fields = fieldsOf(z.toJSONSchema(Order, { io: "input" }));

it("gives each kind of property its control", () => {
  const kinds = ["text", "number", "boolean", "choice", "choices", "list", "text", "json", "text"];
  expect(fields.map(({ kind }) => kind)).toEqual(kinds);
  expect(fields.at(-3)).toMatchObject({ label: "Address city", required: true });
});

it("answers with the value that it was shown, where nothing is changed", () => {
  const text = fc.string({ unit: fc.constantFrom("a", ",", '"', " ", "\\", "\n", "é"), maxLength: 6 });
  const order = fc.record({
    name: text,
    count: fc.integer(),
    gift: fc.boolean(),
    size: fc.constantFrom("s", "m"),
    extras: fc.subarray(["box", "card"]),
    words: fc.array(text),
    address: fc.record({ city: text }),
    lines: fc.array(fc.record({ id: fc.nat() })),
  });
  fc.assert(
    fc.property(order, (value) => void expect(answerOf(fields, draftOf(fields, value))).toEqual(value)),
    { seed: 1, numRuns: 500 },
  );
});

it("takes plain text for a port of any type, and names a field whose JSON is broken", () => {
  const any = fieldsOf({ title: "Value" });
  expect(["hello", "3", '{"a":1}'].map((text) => answerOf(any, [text]))).toEqual(["hello", 3, { a: 1 }]);
  expect(() => answerOf(any, ["{a"])).toThrow("Value is not valid JSON");
});

it("leaves out an optional boolean until it is set", () => {
  const flag = fieldsOf({ type: "object", properties: { rush: { type: "boolean" } } });
  for (const value of [{}, { rush: false }, { rush: true }])
    expect(answerOf(flag, draftOf(flag, value))).toEqual(value);
});

it("names the fields that were emptied, however deep", () => {
  const before = { count: 0, name: "", address: { city: "Oslo" }, note: "fragile" };
  const emptied = emptiedFields(fields, before, { address: { city: "" }, note: "heavy" });
  expect(emptied.map(({ label }) => label)).toEqual(["Count", "Address city"]);
});
