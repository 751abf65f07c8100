import { DEFAULT_QUERY_ROWS, type QueryRequestSchema, type QueryResult, statsRecord, WeirError } from "@weir/core";
import type { z } from "zod";
import { planCriteria } from "./criteria/plan-criteria.ts";
import { explain } from "./explain.ts";
import { dialectOf } from "./nl2q/index.ts";
import { measuredAs } from "./physical/chooser.ts";
import { namesOf } from "./plan/columns.ts";
import { givenRows } from "./plan/given-rows.ts";
import { operatorsOf, type Plan, type Query } from "./plan/plan.ts";
import { isVouchedFor, usesOf } from "./plan/uses.ts";
import { planQuestion } from "./question/plan-question.ts";
import { Execution } from "./run/execution.ts";
import type { Trace } from "./run/trace.ts";
import { freshNames } from "./sql/lowering.ts";
import { planSql } from "./sql/plan-sql.ts";
import { planSteps } from "./steps/plan-steps.ts";
import type { Workspace } from "./workspace.ts";

type Request = z.output<typeof QueryRequestSchema>;

function planRequest(
  { question, previous, sql, criteria, steps = [], parameters, tables = {}, fromModel }: Request,
  workspace: Workspace,
): Promise<Query> {
  if (question !== undefined) return planQuestion({ question, previous }, workspace);
  if (sql !== undefined) {
    const named = Object.entries(tables).map(
      ([name, { columns, rows }]) => [name, { plan: givenRows(columns.map(freshNames()), rows) }] as const,
    );
    return planSql({ sql, parameters, named: new Map(named), fromModel }, workspace);
  }
  return criteria ? planCriteria(criteria, workspace) : planSteps(steps, parameters, workspace);
}

/** Plans a request, labels the firing by what the plan reads, and runs it unless only the plan is wanted. */
export async function answerQuery(request: Request, workspace: Workspace): Promise<QueryResult> {
  const { ctx, chooser, model } = workspace;
  const query = await planRequest(request, workspace);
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
  if (!uses.every(isVouchedFor)) ctx.label({ trusted: false });

  const timeouts = uses.flatMap(({ source }) => source.connection.load?.timeoutMs ?? []);
  const timeoutMs = timeouts.length > 0 ? Math.max(...timeouts) : undefined;
  const execution = new Execution(workspace, { analyze: request.analyze, timeoutMs });
  const runs = request.analyze || !request.explain;
  const table = runs ? await execution.rows(plan, undefined, request.maxRows ?? DEFAULT_QUERY_ROWS) : { rows: [] };
  const columns = [...(query.headings ?? table.headings ?? namesOf(plan))];
  await teachOptimizer(plan, execution.trace, workspace);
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
      notes: [...(query.notes ?? []), ...tieNotes(plan, table.rows.length), ...execution.trace.notes()],
      ...execution.trace.provenance(plan, columns),
    },
    sql: portableSql(query.plan),
  };
  return query.finish?.(result) ?? result;
}

function tieNotes(plan: Plan, rows: number): string[] {
  const below = plan.kind === "fetch" ? plan.pushed : plan.kind === "project" ? plan.inputs[0] : undefined;
  if (below) return tieNotes(below, rows);
  if (plan.kind !== "top" || rows <= plan.count) return [];
  return [`There is a tie, so ${rows} rows are shown where the query asked for ${plan.count}.`];
}

function portableSql(plan: Plan): QueryResult["sql"] {
  if (plan.kind !== "nl2q" || plan.query.language !== "sql" || dialectOf(plan.source) !== "duckdb") return undefined;
  const { text, params = [] } = plan.query;
  // DuckDB does not mix numbered parameters with the named ones that a caller may add.
  return {
    text: text.replace(/"[^"]*"|'[^']*'|\$(\d+)/g, (token, number) => (number ? `$value${number}` : token)),
    parameters: Object.fromEntries(params.map((value, index) => [`value${index + 1}`, value])),
  };
}

/** What a model source takes is only guessed until it has been asked. An answer from the cache teaches nothing. */
async function teachOptimizer(plan: Plan, trace: Trace, { ctx }: Workspace): Promise<void> {
  const observations = operatorsOf(plan).flatMap((operator) => {
    const actual = trace.actual(operator);
    if (operator.kind !== "q2nl" || !actual || trace.tally(operator).calls === 0) return [];
    return [{ ...measuredAs(operator), costUsd: actual.costUsd, latencyMs: actual.latencyMs }];
  });
  if (observations.length > 0) await ctx.request(statsRecord, { observations }, { name: "teach the optimizer" });
}
