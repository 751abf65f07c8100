import { existsSync } from "node:fs";
import { isJsonObject } from "@weir/core";
import type { Weir } from "@weir/weir/create-weir.ts";
import { readDataFile } from "@weir/weir/files/read-data-file.ts";
import type { OnProgress } from "../progress.ts";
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
import { type EvalContext, runCases } from "./run-cases.ts";
import { SpendLimit } from "./spend-limit.ts";
import { findSubject, isDataFile, refuseWrites, type Subject } from "./subject.ts";

/** The options that `eval run` and `eval tune` share. */
export interface EvalOptions {
  readonly metric?: string;
  readonly maxCost?: number;
  readonly concurrency: number;
  /** For one run, in milliseconds. */
  readonly timeout: number;
  readonly allowWrites?: boolean;
}

export interface EvaluateOptions extends EvalOptions, Limits {
  /** An earlier version, a plan's file, or a saved report. */
  readonly against?: string;
}

export interface Report extends Measured, Figures {
  /** The total spend, including the metric and the earlier version. */
  readonly spentUsd: number;
  readonly comparison?: Comparison;
  /** Why a build should fail. */
  readonly faults: readonly string[];
}

export const metricName = ({ metric }: EvalContext): string => metric?.agent?.name ?? metric?.name ?? "expected";

export async function contextFor(weir: Weir, subject: Subject, options: EvalOptions): Promise<EvalContext> {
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
  const context = await contextFor(weir, subject, options);
  const cases = await readCases(file, subject.ports, context.metric === undefined);
  const earlier = options.against === undefined ? undefined : await findEarlier(context, options.against, cases);
  const rival = earlier && "plan" in earlier ? earlier : undefined;
  if (rival && !options.allowWrites) await refuseWrites(weir, [rival]);

  let done = 0;
  const onResult = (): void => onProgress?.({ done: ++done, total: cases.length * (rival ? 2 : 1) });
  const measure = async (one: Subject): Promise<Measured> => ({
    subject: one.name,
    metric: metricName(context),
    results: await runCases({ ...context, onResult }, one, cases),
  });
  const { results, ...names } = await measure(subject);
  const comparison = earlier && compare("plan" in earlier ? await measure(earlier) : earlier, { ...names, results });
  const faults = faultsOf(results, comparison, options);
  return { ...names, ...figuresOf(results), spentUsd: context.spendLimit.spentUsd, comparison, faults, results };
}

async function findEarlier(context: EvalContext, against: string, cases: readonly Case[]): Promise<Subject | Measured> {
  const content = isDataFile(against) && existsSync(against) ? await readDataFile(against) : undefined;
  if (!(isJsonObject(content) && "results" in content)) return findSubject(context.weir, against);
  return parseReport(
    content,
    against,
    metricName(context),
    cases.map(({ id }) => id),
  );
}
