import fc from "fast-check";
import { expect, test } from "vitest";
import { cloneJson } from "./json.ts";

const throughText = (value) => JSON.parse(JSON.stringify(value));

test("a copy is what JSON text would give back", () => {
  const key = fc.constantFrom("a", "b", "0", "__proto__", "toJSON", "constructor");
  const odd = { withDate: true, withMap: true, withBoxedValues: true, withNullPrototype: true, withSparseArray: true };
  fc.assert(
    fc.property(fc.anything({ key, ...odd }), (value) => {
      const copy = cloneJson([value, { value }]);
      expect(JSON.stringify(copy)).toBe(JSON.stringify([value, { value }]));
      expect(copy).toEqual(throughText([value, { value }]));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("a copy shares nothing with its original, and a cycle is refused", () => {
  const original = { list: [{ n: 1 }], call: () => 1, zero: -0, price: { toJSON: () => "1.50" } };
  const copy = cloneJson(original);
  original.list[0].n = 2;
  expect(copy).toStrictEqual({ list: [{ n: 1 }], zero: 0, price: "1.50" });
  original.list.push(original);
  expect(() => cloneJson(original)).toThrow(/circular/);
});
