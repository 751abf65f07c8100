import fc from "fast-check";
import { expect, it } from "vitest";
import { highest } from "./vector-math.ts";

it("gives the highest scores as a stable sort would, without those of -Infinity", () => {
  const score = fc.oneof(fc.integer({ min: -5, max: 5 }), fc.constant(Number.NEGATIVE_INFINITY));
  const check = (scores, limit) => {
    const sorted = [...scores.keys()].filter((at) => Number.isFinite(scores[at])).sort((a, b) => scores[b] - scores[a]);
    expect(highest(Float64Array.from(scores), limit)).toEqual(sorted.slice(0, limit));
  };
  fc.assert(fc.property(fc.array(score, { maxLength: 60, size: "max" }), fc.nat(70), check), { seed: 3, numRuns: 500 });
});
