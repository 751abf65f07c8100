import { expect, it } from "vitest";
import { portsFromSample } from "./ports-from-sample.ts";

it("types each field of a sample, demands what all items have, and keeps no value", () => {
  const { inputs } = portsFromSample('{"age":41,"note":null,"rows":[{"id":"a","x":1},{"id":"b"}],"any":[1,"a"]}');
  const row = { type: "object", properties: { id: { type: "string" }, x: { type: "number" } }, required: ["id"] };
  expect(inputs).toEqual({
    age: { type: "number" },
    note: { "x-optional": true },
    rows: { type: "array", items: row },
    any: { type: "array", items: {} },
  });
});

it("takes a sample that is no object for the whole body, and names one that is no JSON", () => {
  expect(portsFromSample("[[1, 2.5]]")).toEqual({
    inputs: { body: { type: "array", items: { type: "array", items: { type: "number" } } } },
    body: { input: "body" },
  });
  expect(() => portsFromSample("curl -d age=41")).toThrow("Paste only the body");
});
