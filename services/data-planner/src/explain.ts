import type { QueryPlan } from "@weir/messages";
import { printNative, toNative } from "./native/to-native.ts";
import type { Chooser } from "./physical/chooser.ts";
import { printExpression, printValues } from "./plan/expression.ts";
import { addressOf, conditionsIn, type Named, type Plan, type PlanOf, type SortKey } from "./plan/plan.ts";
import type { Rewritten } from "./rules/rewrite.ts";
import type { Actual, Trace } from "./run/trace.ts";

const MAX_DETAIL_CHARACTERS = 600;

/** Describes a physical plan and its estimates, as data and as text. With a trace, the actual figures are shown too. */
export function explain({ plan, rules }: Rewritten, chooser: Chooser, trace?: Trace): QueryPlan {
  const describe = (operator: Plan, depth: number): QueryPlan["operators"] => {
    const { quality: _quality, ...projected } = chooser.estimate(operator);
    const own = {
      depth,
      operator: titleOf(operator),
      detail: detailOf(operator),
      projected: rounded(projected),
      actual: trace?.actual(operator),
    };
    return [own, ...operator.inputs.flatMap((input) => describe(input, depth + 1))];
  };
  const operators = describe(plan, 0);
  const lines = operators.map(({ depth, operator, detail, projected, actual }) => {
    const shown = detail.length > MAX_DETAIL_CHARACTERS ? `${detail.slice(0, MAX_DETAIL_CHARACTERS)}...` : detail;
    const figures = `[${printFigures(projected)}]${actual ? `  actual [${printFigures(actual)}]` : ""}`;
    return `${"  ".repeat(depth)}${`${operator} ${shown}`.trim()}  ${figures}`;
  });
  const footer = [...(rules.length > 0 ? [`rules: ${rules.join(", ")}`] : []), ...chooser.decisions];
  const projected = chooser.estimate(plan);
  return {
    text: [...lines, ...(footer.length > 0 ? ["", ...footer] : [])].join("\n"),
    operators,
    rules: [...rules],
    projected: { ...rounded(projected), quality: projected.quality },
    actual: trace?.actual(plan),
  };
}

const rounded = ({ rows, costUsd, latencyMs }: Actual): Actual => ({
  rows: Math.ceil(rows),
  costUsd,
  latencyMs: Math.ceil(latencyMs),
});

function printFigures({ rows, costUsd, latencyMs }: Actual): string {
  return `${rows} ${rows === 1 ? "row" : "rows"}, $${Number(costUsd.toPrecision(2))}, ${Math.ceil(latencyMs)} ms`;
}

function titleOf(plan: Plan): string {
  if (plan.kind === "annotate") return `model ${plan.task}`;
  return plan.kind === "join" && plan.type !== "inner" ? `${plan.type} join` : plan.kind;
}

const printNamed = (columns: readonly Named[]): string =>
  columns
    .map(({ name, expression }) =>
      expression.kind === "column" ? expression.name : `${printExpression(expression)} as ${name}`,
    )
    .join(", ");

const printKeys = (keys: readonly SortKey[]): string =>
  keys
    .map(({ expression, descending }) => `${printExpression(expression)}${descending ? " descending" : ""}`)
    .join(", ");

function printQuery({ source }: PlanOf<"fetch" | "native">, native: ReturnType<typeof printNative>): string {
  const values = native.parameters.length > 0 ? ` with ${printValues(native.parameters)}` : "";
  return `${source.name} (${source.connection.kind}): ${native.query.replace(/\s+/g, " ")}${values}`;
}

function detailOf(plan: Plan): string {
  switch (plan.kind) {
    case "fetch": {
      const keys = conditionsIn(plan).flatMap((part) =>
        part.kind === "sent" ? [[part.keys, [`<keys of ${part.keys}>`]] as const] : [],
      );
      return printQuery(plan, printNative(toNative(plan.source, plan.pushed, new Map(keys))));
    }
    case "native":
      return printQuery(plan, printNative(plan.query));
    case "scan":
      return addressOf(plan);
    case "sql":
      return `in DuckDB: ${plan.query.text}`;
    case "select":
      return plan.conditions.map(printExpression).join(" and ");
    case "project":
      return printNamed(plan.columns);
    case "join":
      return plan.on.length > 0 ? `on ${plan.on.map(printExpression).join(" and ")}` : "every pair";
    case "aggregate":
      return [printNamed(plan.measures), plan.groups.length > 0 ? `by ${printNamed(plan.groups)}` : ""]
        .join(" ")
        .trim();
    case "sort":
      return printKeys(plan.keys);
    case "top":
      return `${plan.count}${plan.offset > 0 ? ` after ${plan.offset}` : ""} with ties, by ${printKeys(plan.keys)}`;
    case "rows":
      return plan.columns.map(({ name }) => name).join(", ");
    case "limit":
      return `${plan.count}${plan.offset > 0 ? ` after ${plan.offset}` : ""}`;
    case "distinct":
      return "";
    case "union":
    case "intersect":
    case "except":
      return plan.all ? "all" : "";
    case "discover":
      return JSON.stringify(plan.query);
    case "resolve":
      return `${JSON.stringify(plan.phrase)} in ${addressOf(plan.within)}.${plan.within.column.name}`;
    case "expand":
      return `${plan.hops} ${plan.hops === 1 ? "hop" : "hops"} in ${plan.source.name} (${plan.source.connection.kind})`;
    case "retrieve":
      return `${plan.count} for ${JSON.stringify(plan.query)} by ${plan.reads.join(", ")}`;
    case "q2nl":
      return `${plan.source.name}: ${JSON.stringify(plan.question)}`;
    case "annotate":
    case "cluster":
    case "summarize":
    case "compare":
      return `${JSON.stringify(plan.instruction || (plan.kind === "annotate" ? plan.adds[0]?.choices : ""))} over ${plan.reads.join(", ")}`;
  }
}
