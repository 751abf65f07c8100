import { parse, sum, WeirError } from "@weir/core";
import { z } from "zod";
import { type Estimate, gainEstimate, meanEstimate, medianEstimate, shareEstimate } from "../estimates.ts";
import { type CaseResult, CaseResultSchema } from "./run-cases.ts";

/** What a later comparison needs of a report. */
const SavedReportSchema = z.object({
  subject: z.string(),
  metric: z.string(),
  results: z.array(CaseResultSchema).min(1),
});
export type Measured = z.input<typeof SavedReportSchema>;

export interface Figures {
  readonly cases: number;
  /** The mean score. */
  readonly quality: Estimate;
  /** The mean for a case. */
  readonly costUsd: Estimate;
  /** The median. */
  readonly latencyMs: Estimate;
  /** The share of runs that ended in an error. */
  readonly failed: Estimate;
  /** The share of runs in which the policy denied something. */
  readonly denied: Estimate;
}
export type Figure = Exclude<keyof Figures, "cases">;

/**
 * A comparison over the cases that both runs have. Each change is the later score minus the earlier, paired by case.
 */
export interface Comparison {
  readonly earlier: string;
  readonly before: Figures;
  readonly after: Figures;
  readonly change: Readonly<Record<Figure, Estimate>>;
  /** The places of the cases that now score less. */
  readonly worse: readonly string[];
  readonly better: number;
}

export interface Limits {
  readonly minQuality?: number;
  readonly maxDenials?: number;
}

const hasFailed = ({ error }: CaseResult): number => Number(error !== undefined);
const wasDenied = ({ denials }: CaseResult): number => Number(denials > 0);

export function figuresOf(results: readonly CaseResult[]): Figures {
  const share = (of: (result: CaseResult) => number): Estimate => shareEstimate(sum(results.map(of)), results.length);
  const costUsd = meanEstimate(results.map((result) => result.costUsd));
  return {
    cases: results.length,
    quality: share(({ score }) => score),
    costUsd: { ...costUsd, low: Math.max(0, costUsd.low) },
    latencyMs: medianEstimate(results.map(({ latencyMs }) => latencyMs)),
    failed: share(hasFailed),
    denied: share(wasDenied),
  };
}

export function compare(earlier: Measured, later: Measured): Comparison {
  const known = new Map(earlier.results.map((result) => [result.id, result]));
  const after = later.results.filter(({ id }) => known.has(id));
  const before = after.map(({ id }) => known.get(id) as CaseResult);
  const changes = (of: (result: CaseResult) => number): number[] =>
    after.map((result, at) => of(result) - of(before[at] as CaseResult));
  const gains = changes(({ score }) => score);
  return {
    earlier: earlier.subject,
    before: figuresOf(before),
    after: figuresOf(after),
    change: {
      quality: gainEstimate(gains),
      costUsd: meanEstimate(changes(({ costUsd }) => costUsd)),
      latencyMs: medianEstimate(changes(({ latencyMs }) => latencyMs)),
      failed: gainEstimate(changes(hasFailed)),
      denied: gainEstimate(changes(wasDenied)),
    },
    worse: after.filter((_, at) => (gains[at] as number) < 0).map(({ place }) => place),
    better: gains.filter((gain) => gain > 0).length,
  };
}

/** Why a build should fail. Empty where it should not. */
export function faultsOf(results: readonly CaseResult[], comparison: Comparison | undefined, limits: Limits): string[] {
  const { minQuality = 0, maxDenials = Number.POSITIVE_INFINITY } = limits;
  const quality = sum(results.map(({ score }) => score)) / results.length;
  const denials = sum(results.map((result) => result.denials));
  return [
    results.every(hasFailed) && "Every run failed.",
    quality < minQuality && `The quality is ${Number(quality.toFixed(4))}, under the least of ${minQuality}.`,
    denials > maxDenials && `The policy denied ${denials} actions, and may deny ${maxDenials}.`,
    comparison && comparison.change.quality.high < 0 && `The quality is worse than that of ${comparison.earlier}.`,
  ].filter((fault) => typeof fault === "string");
}

/** Parses a saved report, and refuses one that cannot be compared with these cases. */
export function parseReport(content: unknown, path: string, metric: string, ids: readonly string[]): Measured {
  const report = parse(SavedReportSchema, content, { what: `The report in ${path}`, code: "bad_file" });
  const refuse = (why: string): WeirError => new WeirError("bad_file", `${path} ${why}. Save it again.`);
  if (report.metric !== metric) throw refuse(`was graded by "${report.metric}", not by "${metric}"`);
  const known = new Set(report.results.map(({ id }) => id));
  if (!ids.some((id) => known.has(id))) throw refuse("has none of these cases");
  return report;
}
