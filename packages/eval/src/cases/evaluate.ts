import { existsSync } from "node:fs";
import { isJsonObject } from "@weir/core";
import type { Weir } from "@weir/weir/create-weir.ts";
import { readDataFile } from "@weir/weir/files/read-data-file.ts";
import { type Case, readCases } from "./case-file.ts";
import { checkMetric } from "./metric.ts";
import {
  type Comparison,
  compare,
  type Figures,
  faultsOf,
  figuresOf,
  type Limits,
  type Measured,
  parseReport,
} from "./report.ts";
import { type Bench, runCases } from "./run-cases.ts";
import { SpendLimit } from "./spend-limit.ts";
import { findSubject, isDataFile, refuseWrites, type Subject } from "./subject.ts";

/** What `eval run` and `eval tune` are both told. */
export interface BenchOptions {
  readonly metric?: string;
  readonly maxCost?: number;
  readonly concurrency: number;
  /** For one run, in milliseconds. */
  readonly timeout: number;
  readonly allowWrites?: boolean;
}

export interface EvaluateOptions extends BenchOptions, Limits {
  /** An earlier version, a plan's file, or a saved report. */
  readonly against?: string;
}

export interface Report extends Measured, Figures {
  /** All that was spent, on the metric and the earlier version too. */
  readonly spentUsd: number;
  readonly comparison?: Comparison;
  /** Why a build should fail. */
  readonly faults: readonly string[];
}

export type OnProgress = (progress: { readonly done: number; readonly total: number }) => void;

export const metricName = ({ metric }: Bench): string => metric?.agent?.name ?? metric?.name ?? "expected";

export async function benchFor(weir: Weir, subject: Subject, options: BenchOptions): Promise<Bench> {
  const metric = options.metric === undefined ? undefined : await findSubject(weir, options.metric);
  if (metric) checkMetric(metric, subject);
  if (!options.allowWrites) await refuseWrites(weir, metric ? [subject, metric] : [subject]);
  return {
    weir,
    metric,
    spendLimit: new SpendLimit(options.maxCost),
    concurrency: options.concurrency,
    timeoutMs: options.timeout,
    readOnly: !options.allowWrites,
  };
}

/** Runs an agent or a plan on a file of cases, beside an earlier version if one is given. */
export async function evaluate(
  weir: Weir,
  target: string,
  file: string,
  options: EvaluateOptions,
  onProgress?: OnProgress,
): Promise<Report> {
  const subject = await findSubject(weir, target);
  const bench = await benchFor(weir, subject, options);
  const cases = await readCases(file, subject.ports, bench.metric === undefined);
  const earlier = options.against === undefined ? undefined : await findEarlier(bench, options.against, cases);
  const rival = earlier && "plan" in earlier ? earlier : undefined;
  if (rival && !options.allowWrites) await refuseWrites(weir, [rival]);

  let done = 0;
  const onResult = (): void => onProgress?.({ done: ++done, total: cases.length * (rival ? 2 : 1) });
  const measure = async (one: Subject): Promise<Measured> => ({
    subject: one.name,
    metric: metricName(bench),
    results: await runCases({ ...bench, onResult }, one, cases),
  });
  const { results, ...names } = await measure(subject);
  const comparison = earlier && compare("plan" in earlier ? await measure(earlier) : earlier, { ...names, results });
  const faults = faultsOf(results, comparison, options);
  return { ...names, ...figuresOf(results), spentUsd: bench.spendLimit.spentUsd, comparison, faults, results };
}

async function findEarlier(bench: Bench, against: string, cases: readonly Case[]): Promise<Subject | Measured> {
  const content = isDataFile(against) && existsSync(against) ? await readDataFile(against) : undefined;
  if (!(isJsonObject(content) && "results" in content)) return findSubject(bench.weir, against);
  return parseReport(
    content,
    against,
    metricName(bench),
    cases.map(({ id }) => id),
  );
}
