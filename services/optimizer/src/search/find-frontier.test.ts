import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { choose } from "./choose.ts";
import { explainChoice } from "./explain-choice.ts";
import { findFrontier, isExact } from "./find-frontier.ts";
import { goalOf } from "./goal.ts";

const option = (name, costUsd, latencyMs, quality) => {
  const expected = { costUsd, latencyMs, quality };
  return { name, expected, optimistic: expected };
};

// Whole numbers and eighths, so that sums and products are exact.
const anyOption = fc
  .tuple(fc.nat(20), fc.nat(20), fc.nat(8))
  .map(([cost, ms, eighths]) => option("", cost, ms, eighths / 8));
const anyPlan = (slots, options) =>
  fc.array(fc.record({ edges: fc.nat(), options: fc.array(anyOption, options) }), slots).map((parts) =>
    parts.map(({ edges, options }, at) => ({
      id: `s${at}`,
      options,
      after: [...Array(at).keys()].filter((before) => (edges >> before) & 1),
    })),
  );
const smallPlan = anyPlan({ minLength: 1, maxLength: 6 }, { minLength: 1, maxLength: 4 });

function add(slots, picks) {
  const own = (at) => slots[at].options[picks[at]].expected;
  const end = (at) => own(at).latencyMs + Math.max(0, ...slots[at].after.map(end));
  return {
    costUsd: slots.reduce((sum, _, at) => sum + own(at).costUsd, 0),
    latencyMs: Math.max(...slots.map((_, at) => end(at))),
    quality: slots.reduce((product, _, at) => product * own(at).quality, 1),
  };
}

const everyPlan = (slots) =>
  slots
    .reduce((all, { options }) => all.flatMap((picks) => options.map((_, pick) => [...picks, pick])), [[]])
    .map((picks) => add(slots, picks));
const key = ({ costUsd, latencyMs, quality }) => `${costUsd} ${latencyMs} ${quality}`;
const meets = (a, b) => a.costUsd <= b.costUsd && a.latencyMs <= b.latencyMs && a.quality >= b.quality;

describe("the frontier", () => {
  it("equals brute force on plans that are small enough to enumerate", () => {
    const property = fc.property(smallPlan, (slots) => {
      const all = [...new Map(everyPlan(slots).map((plan) => [key(plan), plan])).values()];
      const unbeaten = all.filter((plan) => !all.some((other) => other !== plan && meets(other, plan)));
      const found = findFrontier(slots);
      expect(found.map(key).sort()).toEqual(unbeaten.map(key).sort());
      expect(found.map(({ picks }) => key(add(slots, picks)))).toEqual(found.map(key));
    });
    fc.assert(property, { seed: 9, numRuns: 500 });
  });

  it("keeps the cheapest, the fastest and the best plan where it is too large to be exact", () => {
    const property = fc.property(anyPlan({ minLength: 10, maxLength: 12 }, { minLength: 5, maxLength: 8 }), (slots) => {
      const found = findFrontier(slots);
      const by = (figure, best) =>
        add(
          slots,
          slots.map(({ options }) => {
            const values = options.map(({ expected }) => expected[figure]);
            return values.indexOf(best(...values));
          }),
        )[figure];
      expect(isExact(slots)).toBe(false);
      expect(Math.min(...found.map((point) => point.costUsd))).toBe(by("costUsd", Math.min));
      expect(Math.min(...found.map((point) => point.latencyMs))).toBe(by("latencyMs", Math.min));
      expect(Math.max(...found.map((point) => point.quality))).toBe(by("quality", Math.max));
    });
    fc.assert(property, { seed: 9, numRuns: 30 });
  });
});

describe("the choice", () => {
  it("is the best plan within the limits, and is refused only where there is none", () => {
    const budgets = fc.record({
      costUsd: fc.nat(80),
      latencyMs: fc.integer({ min: 1, max: 60 }),
      minQuality: fc.nat(16).map((part) => part / 64),
      optimize: fc.constantFrom("cost", "latency", "quality"),
    });
    const property = fc.property(smallPlan, budgets, (slots, budget) => {
      const within = everyPlan(slots).filter((plan) => meets(plan, { ...budget, quality: budget.minQuality }));
      const loss = (plan) => ({ cost: plan.costUsd, latency: plan.latencyMs, quality: -plan.quality })[budget.optimize];
      const { point, fits } = choose(slots, goalOf(budget));
      expect(fits !== undefined).toBe(within.length > 0);
      if (fits) expect(loss(point)).toBe(Math.min(...within.map(loss)));
    });
    fc.assert(property, { seed: 9, numRuns: 300 });
  });

  const slots = [
    {
      id: "write",
      after: [],
      options: [option("small", 1, 50, 0.7), option("mid", 3, 90, 0.93), option("large", 9, 40, 0.95)],
    },
  ];
  const explain = (budget, spent) => explainChoice(slots, goalOf(budget, spent), choose(slots, goalOf(budget, spent)));

  it("is the cheapest that is nearly as good as the best, where the caller says nothing", () => {
    const { choices, lost } = explain({});
    expect(choices).toEqual({ write: "mid" });
    expect(lost.map(({ reason }) => reason)).toEqual([
      "is not good enough: quality 0.7 against quality 0.93",
      "costs more: $9 against $3",
    ]);
  });

  it("counts what the run has already spent", () => {
    expect(explain({ costUsd: 10, optimize: "quality" }).choices).toEqual({ write: "large" });
    const replanned = explain({ costUsd: 10, optimize: "quality" }, { costUsd: 8, latencyMs: 5, tokens: 0 });
    expect(replanned.choices).toEqual({ write: "small" });
    expect(replanned.projection).toMatchObject({ costUsd: 9, latencyMs: 55 });
  });

  it("names the nearest plan and the limit that it misses", () => {
    expect(explain({ costUsd: 2.9, minQuality: 0.9 }).refusal).toMatch(
      /nearest plan \(write: mid\).*exceeds costUsd 2.9 with \$3/,
    );
  });
});
