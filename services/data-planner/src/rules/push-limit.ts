import { hasWindow, substitute } from "../plan/expression.ts";
import { inputOf, limit, type Plan, type PlanOf } from "../plan/plan.ts";

import { localRule } from "./rule.ts";

/** Pushes a limit, with its sort, below a projection, so that it reaches a source or runs before a model call. */
export const pushLimit = localRule("push-limit", (plan) => {
  if (plan.kind !== "limit" && plan.kind !== "sort" && plan.kind !== "top") return undefined;
  const below = inputOf(plan);
  if (plan.kind === "limit" && below.kind === "limit") {
    const count = Math.max(0, Math.min(plan.count, below.count - plan.offset));
    return limit(inputOf(below), count, below.offset + plan.offset);
  }
  if (below.kind !== "project" || below.columns.some(({ expression }) => hasWindow(expression))) return undefined;
  const sunk = plan.kind === "limit" ? { ...plan, inputs: below.inputs } : sortBelow(plan, below);
  return sunk && { ...below, inputs: [sunk] };
});

function sortBelow(sort: PlanOf<"sort" | "top">, projection: PlanOf<"project">): Plan | undefined {
  const definitions = new Map(projection.columns.map(({ name, expression }) => [name, expression]));
  const keys = sort.keys.map((key) => ({
    ...key,
    expression: substitute(key.expression, (part) => (part.kind === "column" ? definitions.get(part.name) : undefined)),
  }));
  return keys.every(({ expression }) => expression.kind === "column")
    ? { ...sort, keys, inputs: projection.inputs }
    : undefined;
}
