import type { Estimate } from "@weir/core";
import { FREE, isWithin, type Limits, NO_LIMITS, type Point, type Scenario, type Slot } from "./slot.ts";

/** Up to this many combinations of options, the frontier is exact. */
const MAX_EXACT_COMBINATIONS = 10_000;
/** Beyond that, each slot keeps one partial plan for each cell of a square grid over latency and quality. */
const GRID = 14;

/** A partial plan, with the first slots decided. `latencyMs` is the soonest that the whole plan can then end. */
interface Prefix extends Estimate {
  readonly before: Prefix | undefined;
  readonly pick: number;
  /** When the slot just decided ends. */
  readonly endMs: number;
  /** When each waiting slot can start, given the slots decided so far. */
  starts: readonly number[];
}

/** Precomputed bounds and dependencies of the later slots, for deciding one slot. */
interface Stage {
  /** Where this slot is in `starts`, or -1. */
  readonly own: number;
  /** The slots that wait afterwards: where each was in `starts`, and whether it waits for this one. */
  readonly waiting: readonly { readonly was: number; readonly follows: boolean }[];
  /** The least cost and best quality of all later slots, and the shortest chain that waits for this one. */
  readonly rest: Estimate;
}

export function isExact(slots: readonly Slot[]): boolean {
  return slots.reduce((count, { options }) => count * options.length, 1) <= MAX_EXACT_COMBINATIONS;
}

/**
 * The Pareto frontier of cost, latency and quality within the limits, cheapest first. Slots are decided one at a time.
 * A partial plan is dropped when another is at least as good in cost, in quality and in the start time of every waiting
 * slot.
 */
export function findFrontier(
  slots: readonly Slot[],
  limits: Limits = NO_LIMITS,
  scenario: Scenario = "expected",
): Point[] {
  const figures = slots.map(({ options }) => options.map((option) => option[scenario]));
  const exact = isExact(slots);
  let prefixes: Prefix[] = [{ ...FREE, before: undefined, pick: 0, endMs: 0, starts: [] }];
  stagesOf(slots, figures).forEach((stage, at) => {
    const options = figures[at] as Estimate[];
    const all = extend(prefixes, options, stage, limits);
    const kept = exact || all.length <= GRID ** 2 + 3 ? all : bestOfEachCell(all);
    for (const prefix of kept) {
      const starts = prefix.before?.starts ?? [];
      prefix.starts = stage.waiting.map(({ was, follows }) => Math.max(starts[was] ?? 0, follows ? prefix.endMs : 0));
    }
    prefixes = options.length > 1 || at === slots.length - 1 ? undominated(kept) : kept;
  });
  return prefixes.map(toPoint);
}

function stagesOf(slots: readonly Slot[], figures: readonly Estimate[][]): Stage[] {
  const followers = slots.map(() => new Set<number>());
  const chainMs = slots.map(() => 0);
  const rests: Estimate[] = [];
  let { costUsd, quality } = FREE;
  for (let at = slots.length - 1; at >= 0; at--) {
    const options = figures[at] as Estimate[];
    const latencyMs = chainMs[at] as number;
    rests[at] = { costUsd, latencyMs, quality };
    costUsd += Math.min(...options.map((option) => option.costUsd));
    quality *= Math.max(...options.map((option) => option.quality));
    const throughMs = latencyMs + Math.min(...options.map((option) => option.latencyMs));
    for (const before of slots[at]?.after ?? []) {
      followers[before]?.add(at);
      chainMs[before] = Math.max(chainMs[before] as number, throughMs);
    }
  }
  let places = new Map<number, number>();
  return followers.map((following, at) => {
    const earlier = places;
    const next = [...new Set([...earlier.keys(), ...following])].filter((slot) => slot !== at);
    places = new Map(next.map((slot, place) => [slot, place]));
    const waiting = next.map((slot) => ({ was: earlier.get(slot) ?? -1, follows: following.has(slot) }));
    return { own: earlier.get(at) ?? -1, waiting, rest: rests[at] as Estimate };
  });
}

function extend(prefixes: readonly Prefix[], options: readonly Estimate[], stage: Stage, limits: Limits): Prefix[] {
  const { own, rest } = stage;
  const room = {
    costUsd: limits.costUsd - rest.costUsd,
    latencyMs: limits.latencyMs,
    quality: limits.quality > 0 ? limits.quality / rest.quality : 0,
  };
  const extended: Prefix[] = [];
  for (const before of prefixes) {
    const startMs = own < 0 ? 0 : (before.starts[own] as number);
    for (let pick = 0; pick < options.length; pick++) {
      const option = options[pick] as Estimate;
      const endMs = startMs + option.latencyMs;
      const prefix = {
        costUsd: before.costUsd + option.costUsd,
        latencyMs: Math.max(before.latencyMs, endMs + rest.latencyMs),
        quality: before.quality * option.quality,
        before,
        pick,
        endMs,
        starts: before.starts,
      };
      if (isWithin(prefix, room)) extended.push(prefix);
    }
  }
  return extended;
}

/** Keeps the best prefix of each cell, and the three extremes, so that a single limit is always judged exactly. */
function bestOfEachCell(prefixes: readonly Prefix[]): Prefix[] {
  const first = prefixes[0] as Prefix;
  let [cheapest, fastest, best] = [first, first, first];
  let [mostUsd, mostMs, worst] = [0, 0, 1];
  for (const prefix of prefixes) {
    if (prefix.costUsd < cheapest.costUsd) cheapest = prefix;
    if (prefix.latencyMs < fastest.latencyMs) fastest = prefix;
    if (prefix.quality > best.quality) best = prefix;
    mostUsd = Math.max(mostUsd, prefix.costUsd);
    mostMs = Math.max(mostMs, prefix.latencyMs);
    worst = Math.min(worst, prefix.quality);
  }
  const cells: Prefix[] = new Array((GRID + 1) ** 2);
  const scores = new Float64Array(cells.length).fill(Infinity);
  for (const prefix of prefixes) {
    const relativeCost = (prefix.costUsd - cheapest.costUsd) / (mostUsd - cheapest.costUsd || 1);
    const relativeLatency = (prefix.latencyMs - fastest.latencyMs) / (mostMs - fastest.latencyMs || 1);
    const relativeLoss = (best.quality - prefix.quality) / (best.quality - worst || 1);
    const cell = Math.floor(relativeLatency * GRID) * (GRID + 1) + Math.floor(relativeLoss * GRID);
    if (relativeCost + relativeLatency + relativeLoss >= (scores[cell] as number)) continue;
    scores[cell] = relativeCost + relativeLatency + relativeLoss;
    cells[cell] = prefix;
  }
  return [...new Set([cheapest, fastest, best, ...Object.values(cells)])];
}

function undominated(prefixes: Prefix[]): Prefix[] {
  prefixes.sort((a, b) => a.costUsd - b.costUsd || b.quality - a.quality || a.latencyMs - b.latencyMs);
  const kept: Prefix[] = [];
  for (const prefix of prefixes) {
    if (kept.findLastIndex((cheaper) => dominates(cheaper, prefix)) < 0) kept.push(prefix);
  }
  return kept;
}

function dominates(a: Prefix, b: Prefix): boolean {
  if (a.quality < b.quality || a.latencyMs > b.latencyMs) return false;
  return a.starts.every((startMs, place) => startMs <= (b.starts[place] as number));
}

function toPoint(last: Prefix): Point {
  const picks: number[] = [];
  for (let prefix = last; prefix.before; prefix = prefix.before) picks.push(prefix.pick);
  return { costUsd: last.costUsd, latencyMs: last.latencyMs, quality: last.quality, picks: picks.reverse() };
}
