import { filterOf } from "./exact-search.ts";
import { type Sketched, SketchTable, sketch } from "./sketch.ts";
import type { NearestOptions, Point } from "./vectors.ts";

const MIN_SHORTLIST = 2000;
const SHORTLIST_PER_RESULT = 20;
const BUCKETS = 1024;

const sketches = new WeakMap<Point, Sketched>();

/** Picks the points that are worth scoring exactly, by the signs of their vectors, which is ten times as quick. */
export class Shortlister {
  readonly #points: readonly Point[];
  readonly #table: SketchTable;

  constructor(points: readonly Point[]) {
    for (const point of points) if (!sketches.has(point)) sketches.set(point, sketch(point.vector));
    this.#points = points;
    this.#table = new SketchTable(points.map((point) => sketches.get(point) as Sketched));
  }

  /** Only points that pass the filter. */
  shortlist({ vector, limit, where }: NearestOptions): Point[] {
    const cosines = this.#table.roughCosines(sketch(vector));
    // A counting sort, nearest first: each bucket is a linked list through `next`.
    const first = new Int32Array(BUCKETS + 1).fill(-1);
    const next = new Int32Array(cosines.length);
    for (let at = 0; at < cosines.length; at++) {
      const bucket = Math.floor(((1 - (cosines[at] as number)) * BUCKETS) / 2);
      next[at] = first[bucket] as number;
      first[bucket] = at;
    }
    const passes = filterOf(where);
    const size = Math.max(MIN_SHORTLIST, limit * SHORTLIST_PER_RESULT);
    const shortlist: Point[] = [];
    for (let bucket = 0; bucket <= BUCKETS && shortlist.length < size; bucket++) {
      for (let at = first[bucket] as number; at !== -1; at = next[at] as number) {
        const point = this.#points[at] as Point;
        if (passes(point)) shortlist.push(point);
      }
    }
    return shortlist;
  }
}
