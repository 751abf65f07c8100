import { inputOf, select } from "../plan/plan.ts";
import { localRule } from "./rule.ts";

/** Two filters in a row become one, so that each condition can sink on its own. */
export const mergeFilters = localRule("merge-filters", (plan) => {
  if (plan.kind !== "select") return undefined;
  const below = inputOf(plan);
  return below.kind === "select" ? select(inputOf(below), [...below.conditions, ...plan.conditions]) : undefined;
});
