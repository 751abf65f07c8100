import { FailureSchema, type JsonObject, JsonObjectSchema, WeirError } from "@weir/core";
import { inParallel } from "@weir/library";
import type { Weir } from "@weir/weir/create-weir.ts";
import { z } from "zod";
import type { Case } from "./case-file.ts";
import { type Grade, gradeByExpected, gradeOf, metricInput } from "./metric.ts";
import { runIsolated, type Trial } from "./run-isolated.ts";
import type { SpendLimit } from "./spend-limit.ts";
import type { Subject } from "./subject.ts";

export const CaseResultSchema = z.object({
  id: z.string(),
  place: z.string(),
  /** The session in which the case ran. `weir sessions show` prints it. */
  session: z.string(),
  score: z.number().min(0).max(1),
  reason: z.string().optional(),
  outputs: JsonObjectSchema,
  error: FailureSchema.optional(),
  /** Of the subject alone, without the metric. */
  costUsd: z.number(),
  latencyMs: z.number(),
  denials: z.int(),
});
export type CaseResult = z.input<typeof CaseResultSchema>;

/** How cases are run and graded. */
export interface EvalContext {
  readonly weir: Weir;
  /** Without one, the outputs are compared with those that the case expects. */
  readonly metric: Subject | undefined;
  readonly spendLimit: SpendLimit;
  readonly concurrency: number;
  readonly timeoutMs: number;
  /**
   * Runs each case in a read-only session, which stops the writes that could not be foreseen from the subject's
   * definition.
   */
  readonly readOnly: boolean;
  onResult?(): void;
}

/** The results, in the cases' order. A run that fails scores 0. Throws `out_of_money` when the spend limit is empty. */
export async function runCases(context: EvalContext, subject: Subject, cases: readonly Case[]): Promise<CaseResult[]> {
  const concurrentRuns = Math.min(context.concurrency, cases.length);
  const started: Promise<unknown>[] = [];
  try {
    return await inParallel(cases, concurrentRuns, (one) => {
      const result = runCase(context, subject, one, concurrentRuns);
      started.push(result);
      return result;
    });
  } finally {
    // The spend is known only once every run has ended.
    await Promise.allSettled(started);
  }
}

async function runCase(context: EvalContext, subject: Subject, one: Case, concurrentRuns: number): Promise<CaseResult> {
  const trial = await runPaid(context, subject, one.input, concurrentRuns).catch((error: unknown) => {
    if (!(error instanceof WeirError && error.code === "invalid_plan")) throw error;
    throw new WeirError(error.code, `${one.place}: ${subject.name} cannot run on this case. ${error.message}`);
  });
  const { score, reason } = trial.error
    ? { score: 0, reason: trial.error.message }
    : await grade(context, one, trial.outputs, concurrentRuns);
  context.onResult?.();
  return { id: one.id, place: one.place, score, reason, ...trial };
}

/** Scores one case. If the metric itself fails, the evaluation ends, since a score would be meaningless. */
async function grade(context: EvalContext, one: Case, outputs: JsonObject, concurrentRuns: number): Promise<Grade> {
  const { metric } = context;
  if (!metric) return gradeByExpected(one.expected ?? {}, outputs);
  const { error, outputs: verdict } = await runPaid(context, metric, metricInput(metric, one, outputs), concurrentRuns);
  if (!error) return gradeOf(metric, verdict);
  throw new WeirError(error.code, `${one.place}: the metric ${metric.name} failed. ${error.message}`);
}

/** Runs one case within the spend limit. A plan that exceeds its own budget fails only that case. */
export async function runPaid(
  context: EvalContext,
  subject: Subject,
  input: JsonObject,
  concurrentRuns = 1,
): Promise<Trial> {
  const { weir, spendLimit, timeoutMs, readOnly } = context;
  const trial = await spendLimit.withShare(concurrentRuns, (allowanceUsd) =>
    runIsolated(weir, subject, input, { allowanceUsd, timeoutMs, readOnly }),
  );
  if (trial.error?.code !== "budget_exceeded" || trial.error.details?.owner !== "session") return trial;
  const advice = `Raise --max-cost${concurrentRuns > 1 ? ", or lower --concurrency, since each run gets a share" : ""}.`;
  throw new WeirError(
    "out_of_money",
    `After $${spendLimit.spentUsd}, what is left may not cover the next call. ${advice}`,
  );
}

export const isOutOfMoney = (error: unknown): boolean => error instanceof WeirError && error.code === "out_of_money";
