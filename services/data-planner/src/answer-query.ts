import { WeirError } from "@weir/core";
import { DEFAULT_QUERY_ROWS, type QueryRequestSchema, type QueryResult, statsRecord } from "@weir/messages";
import type { z } from "zod";
import { planCriteria } from "./criteria/plan-criteria.ts";
import { explain } from "./explain.ts";
import { measuredAs } from "./physical/chooser.ts";
import { namesOf } from "./plan/columns.ts";
import { givenRows } from "./plan/given-rows.ts";
import { operatorsOf, type Plan, type Query } from "./plan/plan.ts";
import { isTrustedQuery, usesOf } from "./plan/uses.ts";
import type { QueryContext } from "./query-context.ts";
import { planQuestion } from "./question/plan-question.ts";
import { relatedQuestions } from "./question/related-questions.ts";
import { Execution } from "./run/execution.ts";
import type { Trace } from "./run/trace.ts";
import { restrictionNotes, withSelectionsNamed } from "./selections/apply-selections.ts";
import { selectionAsPrevious } from "./selections/selection-as-previous.ts";
import { freshNames } from "./sql/lowering.ts";
import { planSql } from "./sql/plan-sql.ts";
import { planSteps } from "./steps/plan-steps.ts";
import { askModel } from "./translate/ask-model.ts";

type Request = z.output<typeof QueryRequestSchema>;

async function planRequest(
  { question, previous, choice, sql, criteria, steps = [], parameters, tables = {}, fromModel }: Request,
  queryContext: QueryContext,
): Promise<Query> {
  if (question !== undefined)
    return planQuestion(
      { question, choice, previous: await selectionAsPrevious(previous, queryContext) },
      queryContext,
    );
  if (sql !== undefined) {
    const named = Object.entries(tables).map(
      ([name, { columns, rows }]) => [name, { plan: givenRows(columns.map(freshNames()), rows) }] as const,
    );
    return planSql({ sql, parameters, named: new Map(named), fromModel }, queryContext);
  }
  return criteria ? planCriteria(criteria, queryContext) : planSteps(steps, parameters, queryContext);
}

/**
 * Answers a query request. If a chat model is configured, it translates every question, and there is no fallback to the
 * built-in parser when it fails.
 */
export async function answerQuery(request: Request, queryContext: QueryContext): Promise<QueryResult> {
  const { question } = request;
  const run = (query: Query): Promise<QueryResult> => runQuery(query, request, queryContext);
  if (question !== undefined && queryContext.model.mayInterpret) return askModel(question, queryContext, run);
  if (question !== undefined && queryContext.dependencies.strategy === "model")
    throw new WeirError(
      "cannot_answer",
      "The model strategy needs a chat model: set WEIR_MODEL to a chat model or a .gguf file.",
    );
  return run(await planRequest(request, queryContext));
}

/**
 * Runs the plan, or only explains it if the request says so. The firing gets the labels of the data that the plan
 * reads.
 */
async function runQuery(query: Query, request: Request, queryContext: QueryContext): Promise<QueryResult> {
  const { ctx, chooser, model } = queryContext;
  const physical = await chooser.physical(query.plan);
  const { plan } = physical;
  if (
    model.name === undefined &&
    operatorsOf(plan).some((operator) => operator.kind === "q2nl" || "instruction" in operator)
  ) {
    throw new WeirError("no_model", "This query needs a chat model. Set WEIR_MODEL to a model's name or a .gguf file.");
  }
  const uses = usesOf(plan);
  for (const { labels } of uses.flatMap(({ source, tables, columns }) => [source, ...tables, ...columns]))
    if (labels) ctx.label(labels);
  if (!uses.every(isTrustedQuery)) ctx.label({ trusted: false });

  const timeouts = uses.flatMap(({ source }) => source.connection.load?.timeoutMs ?? []);
  const timeoutMs = timeouts.length > 0 ? Math.max(...timeouts) : undefined;
  const execution = new Execution(queryContext, { analyze: request.analyze, timeoutMs });
  const runs = request.analyze || !request.explain;
  const table = runs ? await execution.rows(plan, undefined, request.maxRows ?? DEFAULT_QUERY_ROWS) : { rows: [] };
  const columns = [...(query.headings ?? table.headings ?? namesOf(plan))];
  await teachOptimizer(plan, execution.trace, queryContext);
  const result = {
    columns,
    rows: table.rows as QueryResult["rows"],
    truncated: table.truncated ?? false,
    plan: explain(physical, chooser, request.analyze ? execution.trace : undefined),
    provenance: {
      sources: [...new Set(uses.map(({ source }) => source.name))].sort(),
      tables: [
        ...new Set(uses.flatMap(({ source, tables }) => tables.map(({ name }) => `${source.name}.${name}`))),
      ].sort(),
      notes: [
        ...(query.notes ?? []),
        ...tieNotes(plan, table.rows.length),
        ...execution.trace.notes(),
        ...restrictionNotes(uses, queryContext.selections),
      ],
      ...execution.trace.provenance(plan, columns),
    },
  };
  const answer = withSelectionsNamed(query.finish?.(result) ?? result, queryContext.selections);
  return request.suggest
    ? { ...answer, related: await relatedQuestions(result.provenance.tables, queryContext) }
    : answer;
}

function tieNotes(plan: Plan, rows: number): string[] {
  const below = plan.kind === "fetch" ? plan.pushed : plan.kind === "project" ? plan.inputs[0] : undefined;
  if (below) return tieNotes(below, rows);
  const { count = rows } = (plan.kind === "top" ? plan : plan.kind === "native" ? plan.ranking : undefined) ?? {};
  return rows > count ? [`There is a tie, so ${rows} rows are shown where the query asked for ${count}.`] : [];
}

/**
 * Reports the measured cost and latency of each model source to the optimizer. Answers from the cache are not reported.
 */
async function teachOptimizer(plan: Plan, trace: Trace, { ctx }: QueryContext): Promise<void> {
  const observations = operatorsOf(plan).flatMap((operator) => {
    const actual = trace.actual(operator);
    if (operator.kind !== "q2nl" || !actual || trace.tally(operator).calls === 0) return [];
    return [{ ...measuredAs(operator), costUsd: actual.costUsd, latencyMs: actual.latencyMs }];
  });
  if (observations.length > 0) await ctx.request(statsRecord, { observations }, { name: "teach the optimizer" });
}
