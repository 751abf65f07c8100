import { namesOf, readsOf } from "../plan/columns.ts";
import { inputOf, type Plan } from "../plan/plan.ts";
import { changed, type Rule, withInputs } from "./rule.ts";

/** Columns that nothing above reads are not fetched, computed or asked of a model. */
export const pruneColumns: Rule = {
  name: "prune-columns",
  apply: (plan) => changed(plan, prune(plan, new Set(namesOf(plan)))),
};

/** Operators that pass their input's columns through by name. The others need every column that they are given. */
const PASSES_THROUGH = new Set<Plan["kind"]>(["select", "join", "sort", "limit", "top", "annotate", "cluster"]);
const READS_BY_NAME = new Set<Plan["kind"]>(["project", "aggregate"]);

function prune(plan: Plan, wanted: ReadonlySet<string>): Plan {
  if (plan.kind === "annotate" && !plan.adds.some(({ name }) => wanted.has(name))) return prune(inputOf(plan), wanted);
  const narrow = narrowed(plan, wanted);
  const needs = (input: Plan): readonly string[] => {
    if (PASSES_THROUGH.has(plan.kind)) return [...wanted, ...readsOf(narrow)];
    return READS_BY_NAME.has(plan.kind) ? readsOf(narrow) : namesOf(input);
  };
  return withInputs(
    narrow,
    plan.inputs.map((input) => prune(input, new Set(needs(input)))),
  );
}

function narrowed(plan: Plan, wanted: ReadonlySet<string>): Plan {
  // Keep at least one column even if none is read, since the number of rows still matters.
  const kept = <T extends { readonly name: string }>(columns: readonly T[]): readonly T[] => {
    const read = columns.filter(({ name }) => wanted.has(name));
    return read.length > 0 ? read : columns.slice(0, 1);
  };
  if (plan.kind !== "scan" && plan.kind !== "project") return plan;
  if (kept<{ name: string }>(plan.columns).length === plan.columns.length) return plan;
  return plan.kind === "scan" ? { ...plan, columns: kept(plan.columns) } : { ...plan, columns: kept(plan.columns) };
}
