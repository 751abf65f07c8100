import { WeirError } from "@weir/core";
import type { NearestOptions, Point } from "./vectors.ts";

interface Match {
  readonly id: string;
  readonly score: number;
}

/** Scores every point that passes the filter, and keeps the best. Equal scores go by id. */
export function exactSearch(points: Iterable<Point>, { vector, limit, where }: NearestOptions): Match[] {
  const passes = filterOf(where);
  let best: Match[] = [];
  let floor = Number.NEGATIVE_INFINITY;
  for (const point of points) {
    if (!passes(point)) continue;
    const score = dot(vector, point.vector);
    if (score < floor || best.push({ id: point.id, score }) < 2 * limit) continue;
    best = top(best, limit);
    floor = best.at(-1)?.score ?? floor;
  }
  return top(best, limit);
}

export function filterOf(where: NearestOptions["where"] = {}): (point: Point) => boolean {
  const filters = Object.entries(where).map(([field, values]) => ({ field, values: new Set<unknown>(values) }));
  return ({ fields }) => filters.every(({ field, values }) => values.has(fields?.[field]));
}

export function requireDimensions(index: string, dimensions: number, found: number): void {
  if (found === dimensions) return;
  throw new WeirError(
    "wrong_dimensions",
    `The index "${index}" holds vectors of ${dimensions} numbers, not ${found}. Use the embedding model that filled it, or another index.`,
  );
}

function top(matches: Match[], limit: number): Match[] {
  return matches.sort((a, b) => b.score - a.score || (a.id < b.id ? -1 : 1)).slice(0, limit);
}

function dot(a: Float32Array, b: Float32Array): number {
  let even = 0;
  let odd = 0;
  let at = 0;
  for (; at + 1 < a.length; at += 2) {
    even += (a[at] as number) * (b[at] as number);
    odd += (a[at + 1] as number) * (b[at + 1] as number);
  }
  return even + odd + (a[at] ?? 0) * (b[at] ?? 0);
}
