import type { StatsObservation } from "@weir/messages";
import type { Sample } from "./fit-curve.ts";

/** How many of the latest samples are kept. Rates need more than amounts do. */
const WINDOWS = { costUsd: 200, latencyMs: 100, tokens: 50, failed: 100, quality: 1000 } as const;
export type Figure = keyof typeof WINDOWS;
const FIGURES = Object.keys(WINDOWS) as Figure[];

/** What has been observed of one agent, or of one variant of it. Samples are oldest first. */
export interface Measurements extends Record<Figure, Sample[]> {
  /** All the verdicts there have been, and how many of them were kept as labelled examples. */
  verdicts: number;
  examples: number;
  /** When it last got a sample, in milliseconds since the epoch. */
  atMs: number;
}

export function noMeasurements(): Measurements {
  return { costUsd: [], latencyMs: [], tokens: [], failed: [], quality: [], verdicts: 0, examples: 0, atMs: 0 };
}

/** Whether it shows how an agent did on a known problem. */
export function isExample({ quality, input, request }: StatsObservation): boolean {
  return quality !== undefined && (input ?? request) !== undefined;
}

export function addObservation(to: Measurements, observation: StatsObservation, nowMs: number): void {
  const { input, failed } = observation;
  const size = observation.inputSize ?? (input === undefined ? null : JSON.stringify(input).length);
  const add = (figure: Figure, value: number | undefined): void => {
    if (value !== undefined && to[figure].push([value, size]) >= 2 * WINDOWS[figure]) {
      to[figure] = to[figure].slice(-WINDOWS[figure]);
    }
  };
  add("quality", observation.quality);
  add("failed", failed === undefined ? undefined : Number(failed));
  // A failed call's cost and latency are not recorded, since failing fast would look like a good result.
  if (!failed) {
    add("costUsd", observation.costUsd);
    add("latencyMs", observation.latencyMs);
    add("tokens", observation.tokens);
  }
  if (observation.quality !== undefined) to.verdicts++;
  if (isExample(observation)) to.examples++;
  to.atMs = nowMs;
}

export function mergeMeasurements(earlier: Measurements, later: Measurements): Measurements {
  const merged = {
    ...earlier,
    verdicts: earlier.verdicts + later.verdicts,
    examples: earlier.examples + later.examples,
    atMs: Math.max(earlier.atMs, later.atMs),
  };
  for (const figure of FIGURES) merged[figure] = [...earlier[figure], ...later[figure]].slice(-WINDOWS[figure]);
  return merged;
}
