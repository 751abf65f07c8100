import fc from "fast-check";
import { expect, it } from "vitest";
import { stickyAssignment } from "./sticky-assignment.ts";

it("gives every partition one owner, evenly, whatever the members believe they own", () => {
  const beliefs = fc.array(fc.uniqueArray(fc.nat(30)), { minLength: 1, maxLength: 9 });
  const property = fc.property(beliefs, fc.integer({ min: 1, max: 24 }), (owned, partitions) => {
    const shares = [...stickyAssignment(new Map(owned.map((of, index) => [`m${index}`, of])), partitions).values()];
    const sizes = shares.map((share) => share.length);
    expect(shares.flat().sort((a, b) => a - b)).toEqual([...Array(partitions).keys()]);
    expect(Math.max(...sizes) - Math.min(...sizes)).toBeLessThanOrEqual(1);
  });
  fc.assert(property, { seed: 4 });
});

it("moves only what a newcomer takes", () => {
  const before = new Map(Object.entries({ a: [0, 2, 4], b: [1, 3, 5], c: [] }));
  expect(Object.fromEntries(stickyAssignment(before, 6))).toEqual({ a: [0, 2], b: [1, 3], c: [4, 5] });
});
