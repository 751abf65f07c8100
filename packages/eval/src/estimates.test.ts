import { sum } from "@weir/core";
import { expect, it } from "vitest";
import { gainEstimate, meanEstimate, medianEstimate, shareEstimate } from "./estimates.ts";
import { seededRandom } from "./seeded-random.ts";

const TRIALS = 1000;
const change = (luck) => (luck < 0.15 ? 1 : luck < 0.2 ? -1 : 0);

it.each([
  ["a share", 0.8, (lots) => shareEstimate(sum(lots.map((luck) => Number(luck < 0.8))), lots.length)],
  ["a mean", 0.5, meanEstimate],
  ["a median", 0.125, (lots) => medianEstimate(lots.map((luck) => luck ** 3))],
  ["a gain", 0.1, (lots) => gainEstimate(lots.map(change))],
])("the interval of %s holds the true value about 19 times in 20", (_name, truth, estimate) => {
  const trials = Array.from({ length: TRIALS }, (_, trial) =>
    estimate(Array.from({ length: 40 }, (_, at) => seededRandom(`${trial}`, `${at}`))),
  );
  const coverage = trials.filter(({ low, high }) => low <= truth && truth <= high).length / TRIALS;
  // Counts are whole numbers, so the coverage of a share swings about 95% by a few points.
  expect(coverage).toBeGreaterThan(0.91);
  expect(coverage).toBeLessThan(0.99);
});

it("two cases that both got worse prove nothing, and ten do", () => {
  expect(gainEstimate([-1, -1]).high).toBeGreaterThan(0);
  expect(gainEstimate(Array(10).fill(-1)).high).toBeLessThan(0);
});
