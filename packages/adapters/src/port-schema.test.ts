import { loadSchemaCompiler } from "@weir/models";
import { expect, it } from "vitest";
import { portSchema } from "./port-schema.ts";

const compile = await loadSchemaCompiler();
const root = {
  defs: {
    Node: {
      type: "object",
      required: ["id", "size"],
      properties: { id: { type: "string", readOnly: true }, size: { type: "integer" }, next: { $ref: "#/defs/Node" } },
    },
  },
};

it.each([
  ["nullable", { type: "string", nullable: true }, null, 1],
  ["a nullable enum", { type: "string", enum: ["a"], nullable: true }, null, "b"],
  ["an exclusive bound of draft 4", { type: "number", minimum: 0, exclusiveMinimum: true }, 0.1, 0],
  ["keywords of the wrong type", { type: "number", minimum: "1", maximum: null, enum: [], format: 7 }, 1, 0],
  ["a tuple of draft 7", { type: "array", items: [{ type: "string" }] }, ["a"], [1]],
  ["choices that overlap", { oneOf: [{ type: "integer" }, { type: "number" }] }, 1, "a"],
  ["a pattern of another language", { type: "string", pattern: "(?i)^abc\\Z" }, "ABC", 1],
  [
    "a required field that is read-only",
    { $ref: "#/defs/Node" },
    { size: 1, next: { size: 2 } },
    { size: 1, next: {} },
  ],
])("reads %s", (_what, schema, good, bad) => {
  const check = compile(portSchema(schema, root, 1000));
  expect([check(good).length > 0, check(bad).length > 0]).toEqual([false, true]);
});

it("accepts anything where the budget has run out", () => {
  expect(compile(portSchema({ $ref: "#/defs/Node" }, root, 0))({ size: 1, next: "anything" })).toEqual([]);
});
