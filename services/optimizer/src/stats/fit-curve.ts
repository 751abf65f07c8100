import { mean, median, quantile, standardError } from "@weir/core";
import { lastChange } from "./last-change.ts";

/** A measured value, and the size of the input where that is known. */
export type Sample = readonly [value: number, size: number | null];

/** A figure as a function of input size. */
export interface Curve {
  /** The number of samples since the last change point, which are those that it was fitted on. */
  readonly count: number;
  /** Without a size, the figure for a usual input. */
  at(size: number | undefined): Spread;
}

/** A figure with its uncertainty: it lies between `low` and `high` about nine times in ten. */
export interface Spread {
  readonly low: number;
  readonly centre: number;
  readonly high: number;
}

const Z_90 = 1.645;
const MIN_SAMPLES_FOR_SLOPE = 4;
const AMOUNT_CHANGE = { minShift: Math.log(1.3), minDeviation: 0.1 };
const RATE_CHANGE = { minShift: 0.3, minDeviation: 0.3 };
/** An input size needs this many samples before its own rate has the same weight as the overall rate. */
const RATE_PRIOR_SAMPLES = 30;

export interface AmountKind {
  /** The mean for figures that add up, such as cost. The median for latency, which one slow call should not move. */
  readonly centre: typeof mean;
  /** Differences below this are noise. */
  readonly resolution: number;
}

/** A line through the samples since the last change. Its spread is that of single calls, so `high` is the tail. */
export function fitAmount(all: readonly Sample[], { centre, resolution }: AmountKind): Curve {
  const ratios = (samples: readonly Sample[], line: Line): number[] =>
    samples.map(([value, size]) => (value + resolution) / (line(size ?? undefined) + resolution));
  const overall = fitLine(all, centre);
  const change = lastChange(ratios(all, overall).map(Math.log), AMOUNT_CHANGE);
  const samples = all.slice(change);
  const line = change === 0 ? overall : fitLine(samples, centre);
  const scatter = ratios(samples, line);
  const [low, high] = [Math.min(1, quantile(scatter, 0.05)), Math.max(1, quantile(scatter, 0.95))];
  return {
    count: samples.length,
    at(size) {
      const value = line(size);
      return {
        low: Math.max(0, (value + resolution) * low - resolution),
        centre: value,
        high: (value + resolution) * high - resolution,
      };
    },
  };
}

type Line = (size: number | undefined) => number;

function fitLine(samples: readonly Sample[], centre: AmountKind["centre"]): Line {
  const sized = samples.filter((sample): sample is readonly [number, number] => sample[1] !== null);
  const usual = median(sized.map(([, size]) => size));
  const slope = slopeOf(sized);
  const level = centre(samples.map(([value, size]) => value - slope * ((size ?? usual) - usual)));
  return (size) => Math.max(0, level + slope * ((size ?? usual) - usual));
}

/** Tukey's resistant slope, where the rise is clear. It is at most proportional, so that noise is not extrapolated. */
function slopeOf(samples: (readonly [number, number])[]): number {
  if (samples.length < MIN_SAMPLES_FOR_SLOPE) return 0;
  samples.sort((a, b) => a[1] - b[1]);
  const third = Math.ceil(samples.length / 3);
  const summarize = (part: typeof samples): { value: number; size: number; error: number } => {
    const values = part.map(([value]) => value);
    const error = (quantile(values, 0.75) - quantile(values, 0.25)) / Math.sqrt(third);
    return { value: median(values), size: median(part.map(([, size]) => size)), error };
  };
  const [small, large] = [summarize(samples.slice(0, third)), summarize(samples.slice(-third))];
  const rise = large.value - small.value;
  if (large.size === small.size || rise <= 2 * Math.hypot(small.error, large.error)) return 0;
  return Math.min(rise / (large.size - small.size), large.value / large.size);
}

/**
 * The mean of values from 0 to 1 since the last change. Input sizes are bucketed by factors of 4, each with its own
 * mean.
 */
export function fitRate(all: readonly Sample[]): Curve {
  const valuesOf = (samples: readonly Sample[]): number[] => samples.map(([value]) => value);
  const samples = all.slice(lastChange(valuesOf(all), RATE_CHANGE));
  const overall = mean(valuesOf(samples));
  // A few equal values would give an error of zero, so the error has a floor.
  const error = Z_90 * Math.max(standardError(valuesOf(samples)), 1 / (samples.length + 1));
  const bandOf = (size: number): number => Math.floor(Math.log2(size + 1) / 2);
  const bands = new Map<number, { total: number; count: number }>();
  for (const [value, size] of samples) {
    if (size === null) continue;
    const band = bands.get(bandOf(size)) ?? { total: overall * RATE_PRIOR_SAMPLES, count: RATE_PRIOR_SAMPLES };
    bands.set(bandOf(size), { total: band.total + value, count: band.count + 1 });
  }
  return {
    count: samples.length,
    at(size) {
      const band = size === undefined ? undefined : bands.get(bandOf(size));
      const centre = band ? band.total / band.count : overall;
      return { low: Math.max(0, centre - error), centre, high: Math.min(1, centre + error) };
    },
  };
}
