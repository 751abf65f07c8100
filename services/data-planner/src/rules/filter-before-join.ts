import { isOver } from "../plan/columns.ts";
import type { Expression } from "../plan/expression.ts";
import { inputOf, type Plan, type PlanOf, select } from "../plan/plan.ts";
import { localRule } from "./rule.ts";

/** Pushes a condition on one side of a join down to that side. A condition on both sides becomes a join condition. */
export const filterBeforeJoin = localRule("filter-before-join", (plan) => {
  if (plan.kind === "join") return sinkOwnConditions(plan);
  if (plan.kind !== "select") return undefined;
  const join = inputOf(plan);
  if (join.kind !== "join" || join.type === "full") return undefined;
  if (join.type === "inner") {
    const merged = { ...join, on: [...join.on, ...plan.conditions] };
    return sinkOwnConditions(merged) ?? merged;
  }
  const sinking = plan.conditions.filter((condition) => isOver(condition, inputOf(join)));
  if (sinking.length === 0) return undefined;
  const inputs = [select(inputOf(join), sinking), inputOf(join, 1)];
  return select({ ...join, inputs }, without(plan.conditions, sinking));
});

function sinkOwnConditions(join: PlanOf<"join">): Plan | undefined {
  if (join.type === "full") return undefined;
  const [left, right] = [inputOf(join), inputOf(join, 1)];
  // A left or anti join keeps the left rows that fail its condition.
  const dropsLeft = join.type === "inner" || join.type === "semi";
  const onLeft = dropsLeft ? join.on.filter((condition) => isOver(condition, left)) : [];
  const onRight = without(join.on, onLeft).filter((condition) => isOver(condition, right));
  if (onLeft.length + onRight.length === 0) return undefined;
  return {
    ...join,
    on: without(join.on, [...onLeft, ...onRight]),
    inputs: [select(left, onLeft), select(right, onRight)],
  };
}

function without(all: readonly Expression[], some: readonly Expression[]): Expression[] {
  return all.filter((condition) => !some.includes(condition));
}
