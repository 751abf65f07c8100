import { expressionsOf, namesOf } from "../plan/columns.ts";
import { column, columnsIn, type Expression, hasWindow, substitute } from "../plan/expression.ts";
import { inputOf, type Plan, select } from "../plan/plan.ts";
import { localRule } from "./rule.ts";

/** Pushes a filter below operators that only rename, sort, group or append rows. */
export const pushFilter = localRule("push-filter", (plan) => {
  if (plan.kind !== "select") return undefined;
  const below = inputOf(plan);
  const passed = below.inputs.map((input) => passedThrough(below, input));
  const sinks = (condition: Expression): boolean =>
    passed.length > 0 && passed.every((names) => names && columnsIn(condition).every((name) => names.has(name)));
  const sinking = plan.conditions.filter(sinks);
  if (sinking.length === 0) return undefined;

  const inputs = below.inputs.map((input, index) => {
    const rename = (part: Expression): Expression | undefined =>
      part.kind === "column" ? column(passed[index]?.get(part.name) as string) : undefined;
    return select(
      input,
      sinking.map((condition) => substitute(condition, rename)),
    );
  });
  return select(
    { ...below, inputs },
    plan.conditions.filter((condition) => !sinks(condition)),
  );
});

/**
 * Maps each column that an operator passes through unchanged to its name in `input`. Undefined if no filter may be
 * pushed below the operator.
 */
function passedThrough(plan: Plan, input: Plan): ReadonlyMap<string, string> | undefined {
  if (expressionsOf(plan).some(hasWindow)) return undefined;
  if (plan.kind === "sort" || plan.kind === "distinct" || plan.kind === "union") {
    return new Map(namesOf(plan).map((name, index) => [name, namesOf(input)[index] as string]));
  }
  const named = plan.kind === "project" ? plan.columns : plan.kind === "aggregate" ? plan.groups : [];
  if (named.length === 0) return undefined;
  return new Map(
    named.flatMap(({ name, expression }) => (expression.kind === "column" ? [[name, expression.name]] : [])),
  );
}
