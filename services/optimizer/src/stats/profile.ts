import { type Estimate, mean, median } from "@weir/core";
import { type Curve, fitAmount, fitRate, type Sample } from "./fit-curve.ts";
import type { Figure, Measurements } from "./measurements.ts";

/**
 * Older measurements cannot cause a refusal. Otherwise an agent that is always refused could never show that it
 * improved.
 */
const EVIDENCE_LIFE_MS = { latency: 10 * 60_000, cost: 24 * 60 * 60_000 };
/** The first calls of an agent are often its slowest. */
const MIN_CALLS_TO_REFUSE = 3;
/** A declared quality weighs as much as this many verdicts. */
const DECLARED_VERDICTS = 2;

/** Measurements, fitted. A figure that was never measured has no curve. */
export interface Profile extends Readonly<Record<Figure, Curve | undefined>>, Omit<Measurements, Figure> {
  /** How many of its latest calls are known. */
  readonly calls: number;
  readonly usualSize: number | undefined;
}

export function fitProfile(measured: Measurements): Profile {
  const fit = (samples: Sample[], by: (samples: Sample[]) => Curve): Curve | undefined =>
    samples.length > 0 ? by(samples) : undefined;
  const sizes = [...measured.latencyMs, ...measured.costUsd].map(([, size]) => size).filter((size) => size !== null);
  return {
    ...measured,
    calls: Math.max(measured.failed.length, measured.costUsd.length, measured.latencyMs.length),
    costUsd: fit(measured.costUsd, (samples) => fitAmount(samples, { centre: mean, resolution: 1e-9 })),
    latencyMs: fit(measured.latencyMs, (samples) => fitAmount(samples, { centre: median, resolution: 5 })),
    tokens: fit(measured.tokens, (samples) => fitAmount(samples, { centre: mean, resolution: 1 })),
    failed: fit(measured.failed, fitRate),
    quality: fit(measured.quality, fitRate),
    usualSize: sizes.length > 0 ? median(sizes) : undefined,
  };
}

export interface Assumptions {
  /** The figures that the agent declares. They count as evidence. */
  readonly declared: Partial<Estimate> | undefined;
  /** The default where nothing is declared or measured. It cannot cause a refusal. */
  readonly guess: Estimate;
  /** Its quality on the problems that its rivals answered too, which compares them fairly. */
  readonly compared?: number | undefined;
  readonly size: number | undefined;
  readonly nowMs: number;
}

/** What one call is expected to take, and the best that it might. */
export function estimateCall(profile: Profile, assumed: Assumptions): { expected: Estimate; optimistic: Estimate } {
  const { declared = {}, guess, compared, size, nowMs } = assumed;
  const [cost, latency] = [profile.costUsd?.at(size), profile.latencyMs?.at(size)];
  const quality = qualityOf(profile.quality, declared.quality, size);
  const failures = profile.failed ? profile.failed.at(size).centre * (1 - 1 / (profile.failed.count + 1)) : 0;
  const expected = {
    costUsd: cost?.centre ?? declared.costUsd ?? guess.costUsd,
    latencyMs: latency?.centre ?? declared.latencyMs ?? guess.latencyMs,
    quality: (compared ?? quality?.centre ?? guess.quality) * (1 - failures),
  };
  const ageMs = nowMs - profile.atMs;
  const isPriced = ageMs < EVIDENCE_LIFE_MS.cost;
  const isTimed = ageMs < EVIDENCE_LIFE_MS.latency && (profile.latencyMs?.count ?? 0) >= MIN_CALLS_TO_REFUSE;
  const optimistic = {
    costUsd: Math.min(expected.costUsd, (isPriced ? cost?.low : undefined) ?? declared.costUsd ?? 0),
    latencyMs: Math.min(expected.latencyMs, (isTimed ? latency?.low : undefined) ?? declared.latencyMs ?? 0),
    quality: quality ? Math.min(1, (compared ?? quality.centre) + quality.high - quality.centre) : 1,
  };
  return { expected, optimistic };
}

function qualityOf(
  curve: Curve | undefined,
  declared: number | undefined,
  size: number | undefined,
): { centre: number; high: number } | undefined {
  if (!curve) return declared === undefined ? undefined : { centre: declared, high: declared };
  const measured = curve.at(size);
  if (declared === undefined) return measured;
  const centre = (measured.centre * curve.count + declared * DECLARED_VERDICTS) / (curve.count + DECLARED_VERDICTS);
  return { centre, high: Math.max(centre, measured.high) };
}
