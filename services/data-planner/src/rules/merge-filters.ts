import { inputOf, select } from "../plan/plan.ts";
import { localRule } from "./rule.ts";

/** Merges two adjacent filters, so that each condition can be pushed down separately. */
export const mergeFilters = localRule("merge-filters", (plan) => {
  if (plan.kind !== "select") return undefined;
  const below = inputOf(plan);
  return below.kind === "select" ? select(inputOf(below), [...below.conditions, ...plan.conditions]) : undefined;
});
