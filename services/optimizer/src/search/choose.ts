import { findFrontier, isExact } from "./find-frontier.ts";
import { compare, GOOD_ENOUGH, type Goal, shortfall } from "./goal.ts";
import { isWithin, type Limits, type Point, type Scenario, type Slot, totalOf } from "./slot.ts";

/** Trying single changes takes time in the square of a plan's size. */
const MAX_LOCAL_SEARCH_SLOTS = 100;
const MAX_LOCAL_SEARCH_PASSES = 4;

export interface Choice {
  /** With its expected figures. */
  readonly point: Point;
  /**
   * Whether the plan meets the limits on expected or only on optimistic figures. Undefined: no plan does, and this is
   * the nearest.
   */
  readonly fits: Scenario | undefined;
  /** The goal's limits, with the quality that was taken as good enough where the caller named none. */
  readonly limits: Limits;
}

/** The best plan that is expected to meet the limits; failing that, one that might; failing that, the nearest. */
export function choose(slots: readonly Slot[], goal: Goal): Choice {
  const { limits } = goal;
  const isFixed = slots.every(({ options }) => options.length === 1);
  const expected = isFixed ? undefined : bestWithin(slots, goal, "expected");
  if (expected) return expected;

  const nearest = isFixed ? totalOf(slots, new Array(slots.length).fill(0)) : nearestTo(findFrontier(slots), goal);
  if (isWithin(nearest, limits)) return { point: nearest, fits: "expected", limits };
  if (isWithin(totalOf(slots, nearest.picks, "optimistic"), limits))
    return { point: nearest, fits: "optimistic", limits };
  return bestWithin(slots, goal, "optimistic") ?? { point: nearest, fits: undefined, limits };
}

function bestWithin(slots: readonly Slot[], goal: Goal, scenario: Scenario): Choice | undefined {
  const frontier = findFrontier(slots, goal.limits, scenario);
  if (frontier.length === 0) return undefined;
  const enough = GOOD_ENOUGH * Math.max(...frontier.map(({ quality }) => quality));
  const limits = goal.optimize ? goal.limits : { ...goal.limits, quality: enough };
  const better = (best: Point, other: Point): Point =>
    isWithin(other, limits) && compare(goal, other, best)?.wins ? other : best;

  let best = frontier.filter((point) => isWithin(point, limits)).reduce(better);
  const passes = isExact(slots) || slots.length > MAX_LOCAL_SEARCH_SLOTS ? 0 : MAX_LOCAL_SEARCH_PASSES;
  for (let pass = 0, last: Point | undefined; pass < passes && best !== last; pass++) {
    last = best;
    slots.forEach(({ options }, at) => {
      best = options.map((_, pick) => totalOf(slots, best.picks.with(at, pick), scenario)).reduce(better, best);
    });
  }
  return { point: totalOf(slots, best.picks), fits: scenario, limits };
}

function nearestTo(frontier: readonly Point[], goal: Goal): Point {
  return frontier.reduce((nearest, other) => {
    const closer = shortfall(nearest, goal.limits) - shortfall(other, goal.limits);
    return closer > 0 || (closer === 0 && compare(goal, other, nearest)?.wins) ? other : nearest;
  });
}
