import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { matchesPattern, matchesTags } from "./tags.ts";

describe("tag rules", () => {
  it("match whole tags, wildcards and all-of groups", () => {
    expect(matchesTags({ include: ["user"] }, ["username"])).toBe(false);
    expect(matchesTags({ include: ["a.b"] }, ["axb"])).toBe(false);
    expect(matchesTags({ include: ["order.*"] }, ["order.new"])).toBe(true);
    expect(matchesTags({ include: [["order.*", "paid"]] }, ["order.new"])).toBe(false);
    expect(matchesTags({ include: [["order.*", "paid"]] }, ["paid", "order.new"])).toBe(true);
    expect(matchesTags({ include: [] }, ["any"])).toBe(false);
  });

  it("let an exclude win whatever the order of the tags", () => {
    const orders = fc.shuffledSubarray(["user", "draft", "x", "y"], { minLength: 4 });
    fc.assert(
      fc.property(orders, (tags) => !matchesTags({ include: ["user"], exclude: ["dr*"] }, tags)),
      { seed: 1 },
    );
  });

  it("agree with a regular expression on every pattern", () => {
    const text = (...letters: string[]) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 7 });
    const agrees = (pattern: string, tag: string) =>
      matchesPattern(pattern, tag) === new RegExp(`^${pattern.replaceAll("*", ".*")}$`).test(tag);
    fc.assert(fc.property(text("a", "b", "*"), text("a", "b"), agrees), { seed: 1, numRuns: 2_000 });
  });
});
