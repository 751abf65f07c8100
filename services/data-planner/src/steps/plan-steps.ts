import type { Scalar } from "@weir/connectors";
import { didYouMean, type JsonObject, WeirError } from "@weir/core";
import type { CatalogSource } from "@weir/messages";
import { findColumn, findTable, named } from "../catalog/find-table.ts";
import { modelSources } from "../criteria/model-source.ts";
import { planCriteria } from "../criteria/plan-criteria.ts";
import { columnsOf, namesOf } from "../plan/columns.ts";
import { column } from "../plan/expression.ts";
import {
  limit,
  type ModelColumn,
  type Plan,
  type PlanOf,
  pick,
  project,
  type Query,
  select,
  sortBy,
} from "../plan/plan.ts";
import type { QueryContext } from "../query-context.ts";
import { freshNames } from "../sql/lowering.ts";
import { planSql } from "../sql/plan-sql.ts";
import { parseStep, type Step } from "./step.ts";

/** The rows of the steps so far by their names, and the latest as `input`. Their columns are named by their headings. */
type Earlier = ReadonlyMap<string, Plan>;

export async function planSteps(
  steps: readonly JsonObject[],
  parameters: Readonly<Record<string, Scalar>> | undefined,
  queryContext: QueryContext,
): Promise<Query> {
  const earlier = new Map<string, Plan>();
  for (const step of steps.map(parseStep)) {
    const named = new Map([...earlier].map(([name, plan]) => [name, { plan }]));
    const plan =
      "sql" in step
        ? byHeadings(await planSql({ sql: step.sql, parameters, named }, queryContext))
        : await planStep(step, earlier, queryContext);
    earlier.set("input", plan);
    if (step.as) earlier.set(step.as, plan);
  }
  return { plan: rowsNamed("input", earlier) };
}

function byHeadings({ plan, headings }: Query, fresh = freshNames()): Plan {
  return project(
    plan,
    namesOf(plan).map((name, index) => ({ name: fresh(headings?.[index] ?? name), expression: column(name) })),
  );
}

function rowsNamed(name: string, earlier: Earlier): Plan {
  const plan = earlier.get(name);
  if (plan) return plan;
  if (name === "input")
    throw new WeirError("invalid_input", "The first step must give rows: sql, criteria, discover, resolve or ask.");
  throw new WeirError("invalid_input", `No earlier step has "as": "${name}".${didYouMean(name, earlier.keys())}`);
}

async function planStep(
  step: Exclude<Step, { sql: string }>,
  earlier: Earlier,
  queryContext: QueryContext,
): Promise<Plan> {
  const { catalog } = queryContext;
  if ("criteria" in step) return byHeadings(await planCriteria(step.criteria, queryContext));
  if ("discover" in step) return { kind: "discover", query: step.discover, count: step.count, inputs: [] };
  if ("resolve" in step) {
    const path = step.table.split(".");
    const within = findColumn(findTable(await catalog.holding([path.join(".")]), path), step.column);
    if (within.column.type !== "text")
      throw new WeirError(
        "invalid_input",
        `Only text is resolved, and "${step.column}" is of the type ${within.column.type}.`,
      );
    return { kind: "resolve", phrase: step.resolve, within, exact: false, name: within.column.name, inputs: [] };
  }
  if ("ask" in step) {
    const [source] = await modelSources(queryContext);
    if (!source)
      throw new WeirError(
        "no_model",
        "The step ask needs a chat model. Set WEIR_MODEL to a model's name or a .gguf file.",
      );
    const columns = Object.entries(step.fields).map(([name, { type }]) => ({ name, type }));
    return {
      kind: "q2nl",
      source,
      question: step.ask,
      columns,
      maxRows: step.count,
      names: Object.keys(step.fields),
      inputs: [],
    };
  }
  const input = rowsNamed("input", earlier);
  if ("expand" in step) {
    const { hops, direction, relation } = step;
    const source = graphOf(step.expand, relation, await catalog.holding([step.expand]));
    return { kind: "expand", source, hops, direction, relation, name: "node", distance: "hops", inputs: [input] };
  }
  if (!("join" in step)) return overRows(step, input);
  const fresh = freshNames();
  const inputs = [input, rowsNamed(step.with, earlier)].map((plan) => byHeadings({ plan }, fresh));
  const pairs: Plan = { kind: "join", type: "inner", on: [], inputs };
  return keepWhere("join", step.join, pairs, columnsRead(pairs, step.on));
}

function graphOf(name: string, relation: string | undefined, sources: readonly CatalogSource[]): CatalogSource {
  const graphs = sources.filter(({ graph }) => graph);
  const [source] = named(name, graphs, (candidate) => candidate.name);
  if (!source)
    throw new WeirError(
      "not_found",
      `No source named "${name}" holds a graph.${didYouMean(
        name,
        graphs.map((other) => other.name),
      )}`,
    );
  const relations = source.graph?.relations.map((other) => other.name) ?? [];
  if (relation === undefined || relations.includes(relation)) return source;
  throw new WeirError(
    "not_found",
    `The graph "${name}" has no relation "${relation}".${didYouMean(relation, relations)}`,
  );
}

function columnsRead(input: Plan, wanted: readonly string[] | undefined): string[] {
  if (!wanted)
    return columnsOf(input)
      .filter(({ sensitive }) => !sensitive)
      .map(({ name }) => name);
  return wanted.map((name) => {
    const [found] = named(name, namesOf(input), (other) => other);
    if (found === undefined)
      throw new WeirError("not_found", `These rows have no column "${name}".${didYouMean(name, namesOf(input))}`);
    return found;
  });
}

type RowStep = Exclude<
  Step,
  | { sql: string }
  | { criteria: unknown }
  | { discover: string }
  | { resolve: string }
  | { ask: string }
  | { expand: string }
  | { join: string }
>;

function overRows(step: RowStep, input: Plan): Plan {
  const reads = columnsRead(input, step.on);
  const inputs = [input];
  if ("filter" in step) return keepWhere("filter", step.filter, input, reads);
  if ("summarize" in step) return { kind: "summarize", instruction: step.summarize, reads, inputs };
  if ("compare" in step)
    return {
      kind: "compare",
      instruction: step.compare,
      reads,
      by: columnsRead(input, [step.by])[0] as string,
      inputs,
    };
  if ("retrieve" in step)
    return {
      kind: "retrieve",
      query: step.retrieve,
      reads,
      count: step.count,
      inputs: [lacking(input, "score", "citation")],
    };
  if ("cluster" in step)
    return {
      kind: "cluster",
      instruction: step.cluster,
      reads,
      count: step.count,
      name: step.into,
      inputs: [lacking(input, step.into)],
    };
  if ("classify" in step)
    return annotated("classify", "", input, reads, [{ name: step.into, type: "text", choices: step.classify }]);
  if ("extract" in step) {
    const adds = Object.entries(step.extract).map(([name, field]) => ({ name, ...field }));
    return annotated("extract", Object.keys(step.extract).join(", "), input, reads, adds);
  }
  const rated = annotated("top-k", step.by, input, reads, [{ name: "rating", type: "integer" }]);
  return limit(sortBy(rated, [{ column: "rating", descending: true }]), step.top);
}

/** Returns the input, or throws if it already has one of the columns that a step adds. */
function lacking(input: Plan, ...added: readonly string[]): Plan {
  const clash = added.find((name) => namesOf(input).includes(name));
  if (clash === undefined) return input;
  throw new WeirError(
    "invalid_input",
    `A step adds the column "${clash}", which its rows already have. Rename one of them.`,
  );
}

function annotated(
  task: PlanOf<"annotate">["task"],
  instruction: string,
  input: Plan,
  reads: readonly string[],
  adds: readonly ModelColumn[],
): Plan {
  return {
    kind: "annotate",
    task,
    instruction,
    reads,
    adds,
    inputs: [lacking(input, ...adds.map(({ name }) => name))],
  };
}

function keepWhere(task: "filter" | "join", instruction: string, input: Plan, reads: readonly string[]): Plan {
  const name = `is ${JSON.stringify(instruction)}`;
  return pick(
    select(annotated(task, instruction, input, reads, [{ name, type: "boolean" }]), [column(name)]),
    namesOf(input),
  );
}
