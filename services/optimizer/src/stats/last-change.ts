import { sum } from "@weir/core";

/** The fewest values after a change point. Fewer are treated as outliers. */
const MIN_RUN = 3;
/** In standard errors. Every split is tried, so the usual 2 or 3 would find changes in noise. */
const MIN_SCORE = 5;

export interface ChangeSize {
  /** Smaller shifts of the mean are left to the moving window. */
  readonly minShift: number;
  /** The spread that is assumed where the values show less. */
  readonly minDeviation: number;
}

/** Finds the last change point of the mean by binary segmentation, and returns the index of the first value after it. */
export function lastChange(values: readonly number[], size: ChangeSize): number {
  const count = values.length;
  const total = sum(values);
  const squares = sum(values.map((value) => value ** 2));
  let [split, bestScore, early] = [0, MIN_SCORE, 0];
  for (let at = 1; at <= count - MIN_RUN; at++) {
    early += values[at - 1] as number;
    const late = total - early;
    const shift = Math.abs(early / at - late / (count - at));
    if (shift < size.minShift) continue;
    const variance = (squares - early ** 2 / at - late ** 2 / (count - at)) / count;
    const score = shift / Math.sqrt(Math.max(variance, size.minDeviation ** 2) * (1 / at + 1 / (count - at)));
    if (score > bestScore) [split, bestScore] = [at, score];
  }
  return split === 0 ? 0 : split + lastChange(values.slice(split), size);
}
