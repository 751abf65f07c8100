import { z } from "zod";

/** The limits of a run or a session, and what to prefer within them. */
export const BudgetSchema = z.strictObject({
  costUsd: z.number().nonnegative().optional(),
  tokens: z.int().nonnegative().optional(),
  /** Wall-clock time from the start of a run. */
  latencyMs: z.number().positive().optional(),
  /** Firings of agents. Weir's own services do not count. */
  steps: z.int().nonnegative().optional(),
  minQuality: z.number().min(0).max(1).optional(),
  optimize: z.enum(["cost", "latency", "quality"]).optional(),
  /** What to do when a run is projected to pass a limit. The default is "abort". */
  onExceed: z.enum(["abort", "replan", "ask"]).optional(),
});
export type Budget = z.infer<typeof BudgetSchema>;

/** Money is an integer inside: billionths of a US dollar, since one token can cost less than a millionth. */
export const SpendSchema = z.object({ costNanos: z.int().nonnegative(), tokens: z.int().nonnegative() });
export type Spend = z.infer<typeof SpendSchema>;

export const NO_SPEND: Spend = Object.freeze({ costNanos: 0, tokens: 0 });

const NANOS_PER_USD = 1e9;
export const toNanos = (usd: number): number => Math.round(usd * NANOS_PER_USD);
export const toUsd = (nanos: number): number => nanos / NANOS_PER_USD;

export function addSpend(a: Spend, b: Spend): Spend {
  return b === NO_SPEND ? a : { costNanos: a.costNanos + b.costNanos, tokens: a.tokens + b.tokens };
}

export function subtractSpend(a: Spend, b: Spend): Spend {
  return { costNanos: a.costNanos - b.costNanos, tokens: a.tokens - b.tokens };
}

/** What a run or a call really took. */
export const UsageSchema = z.object({ costUsd: z.number(), latencyMs: z.number(), tokens: z.number() });
export type Usage = z.infer<typeof UsageSchema>;

/** What a plan or a step is expected to take. */
export const EstimateSchema = z.object({ costUsd: z.number(), latencyMs: z.number(), quality: z.number() });
export type Estimate = z.infer<typeof EstimateSchema>;

export const EstimatedFigureSchema = EstimateSchema.keyof();
export type EstimatedFigure = keyof Estimate;

/** A figure that was neither declared nor measured is absent from its step, and so from the total. */
export const ProjectionSchema = EstimateSchema.partial().extend({
  steps: z.record(z.string(), EstimateSchema.partial()).optional(),
});
export type Projection = z.infer<typeof ProjectionSchema>;

/** Drops the figures that were only assumed, and keeps those that were declared or measured. */
export function knownFigures(figures: Estimate, assumed: readonly EstimatedFigure[] = []): Partial<Estimate> {
  const known = EstimatedFigureSchema.options.filter((figure) => !assumed.includes(figure));
  return Object.fromEntries(known.map((figure) => [figure, figures[figure]]));
}
