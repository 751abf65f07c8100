import { loadSchemaCompiler } from "@weir/models";
import { expect, it } from "vitest";
import { reshape } from "./reshape.ts";

const compile = await loadSchemaCompiler();
const fits = (value, schema) => compile(schema)(value).length === 0;
const [text, number] = [{ type: "string" }, { type: "number" }];
const object = (properties) => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});
const list = (items) => ({ type: "array", items });
const table = { columns: ["First Name", "age"], rows: [["Ada", "36"]] };

it.each([
  ["keeps what fits", { a: 1 }, { type: "object" }, { a: 1 }],
  ["converts a text to a number", " 42.5 ", number, 42.5],
  ["converts a number to a text", 7, text, "7"],
  ["takes an enum's own spelling", "HIGH", { enum: ["low", "high"] }, "high"],
  ["picks and renames fields", { first_name: "Ada", more: 1 }, object({ firstName: text }), { firstName: "Ada" }],
  ["finds a nested field", { user: { city: "Oslo" }, n: 1 }, object({ city: text }), { city: "Oslo" }],
  ["picks the field that the port names", { price: "3", tax: 1 }, number, 3],
  ["reads JSON in a text", '{"n": "1"}', object({ n: number }), { n: 1 }],
  ["reads a list in a text", '["1"]', list(number), [1]],
  ["wraps a single item", "a", list(text), ["a"]],
  [
    "turns a table into records",
    table,
    list(object({ first_name: text, age: number })),
    [{ first_name: "Ada", age: 36 }],
  ],
  ["takes a table's only cell", { columns: ["n"], rows: [[5]] }, number, 5],
  ["tries each branch", "3", { anyOf: [{ type: "null" }, number] }, 3],
])("%s", (_what, value, schema, expected) => {
  expect(reshape(value, schema, "price", fits)).toEqual(expected);
});

it.each([
  ["a code's leading zeros", "007", number],
  ["a number that may be 1234 or 1.234", "1,234", number],
  ["one of several items", [1, 2], number],
  ["one of two fields of the same name", { home: { city: "Oslo" }, work: { city: "Lima" } }, object({ city: text })],
  [
    "an optional field that does not convert",
    { a: 1, b: "many" },
    { type: "object", properties: { a: text, b: number } },
  ],
])("does not lose or guess %s", (_what, value, schema) => {
  expect(reshape(value, schema, "price", fits)).toBeUndefined();
});
