import fc from "fast-check";
import { expect, test } from "vitest";
import { cloneJson, constantJson, isSameJson, jsonLength, keepJson } from "./json.ts";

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

test("the length and the sameness of values are those of their JSON texts", () => {
  const value = fc.jsonValue({ stringUnit: "binary", maxDepth: 3 }).map(throughText);
  fc.assert(
    fc.property(value, value, (a, b) => {
      expect(jsonLength(a)).toBe(JSON.stringify(a).length);
      expect(isSameJson(a, throughText(a))).toBe(true);
      expect(isSameJson(a, b)).toBe(JSON.stringify(a) === JSON.stringify(b));
    }),
    { seed: 1, numRuns: 500 },
  );
  expect(isSameJson({ a: 1, b: 2 }, { b: 2, a: 1 })).toBe(false);
  expect(jsonLength({ text: '"\\\n\ud800', gone: undefined })).toBe('{"text":"\\"\\\\\\n\\ud800"}'.length);
});

test("a constant cannot be changed, so a kept copy shares it, and a clone does not", () => {
  const constant = constantJson({ list: [1] });
  expect(() => constant.list.push(2)).toThrow(TypeError);
  expect(keepJson({ constant }).constant).toBe(constant);
  expect(cloneJson({ constant }).constant.list.push(2)).toBe(2);
});
