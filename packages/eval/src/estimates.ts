import { mean, median, standardError, sum } from "@weir/core";

/** A figure, with its 95% confidence interval. */
export interface Estimate {
  readonly value: number;
  readonly low: number;
  readonly high: number;
}

const Z = 1.96;

/** Wilson's interval. `count` may be a sum of scores from 0 to 1, for which the interval errs on the wide side. */
export function shareEstimate(count: number, total: number): Estimate {
  const share = count / total;
  const centre = share + Z ** 2 / (2 * total);
  const spread = Z * Math.sqrt((share * (1 - share)) / total + Z ** 2 / (4 * total ** 2));
  const bound = (sign: number): number => Math.min(1, Math.max(0, (centre + sign * spread) / (1 + Z ** 2 / total)));
  return { value: share, low: bound(-1), high: bound(1) };
}

/** Student's interval. One value says nothing of the spread, and gets an interval of no width. */
export function meanEstimate(values: readonly number[]): Estimate {
  const value = mean(values);
  const margin = studentsT(Math.max(1, values.length - 1)) * standardError(values);
  return { value, low: value - margin, high: value + margin };
}

/** The interval lies between two of the values, by their ranks, and so assumes nothing of how they are spread. */
export function medianEstimate(values: readonly number[]): Estimate {
  const sorted = Float64Array.from(values).sort();
  const at = (index: number): number => sorted[Math.min(sorted.length - 1, Math.max(0, index))] as number;
  const middle = (sorted.length - 1) / 2;
  const reach = (Z * Math.sqrt(sorted.length)) / 2;
  return { value: median(values), low: at(Math.floor(middle - reach)), high: at(Math.ceil(middle + reach)) };
}

/**
 * The mean of paired changes in a score, each from -1 to 1. The interval is Agresti and Min's, which adds half a win,
 * half a loss and a tie, so that a few cases that all agree do not make for certainty.
 */
export function gainEstimate(changes: readonly number[]): Estimate {
  const value = mean(changes);
  const count = changes.length + 2;
  const centre = sum(changes) / count;
  const variance = (sum(changes.map((change) => change ** 2)) + 1) / count - centre ** 2;
  const margin = Z * Math.sqrt(variance / count);
  const [low, high] = [Math.min(value, centre - margin), Math.max(value, centre + margin)];
  return { value, low: Math.max(-1, low), high: Math.min(1, high) };
}

/** The 97.5th percentile. From 4 degrees of freedom on, the series is within 1%. */
function studentsT(freedom: number): number {
  return [12.71, 4.3, 3.18][freedom - 1] ?? Z + 2.372 / freedom + 2.823 / freedom ** 2 + 2.556 / freedom ** 3;
}
