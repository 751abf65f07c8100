import { expressionsOf, isOver } from "../plan/columns.ts";
import type { Expression } from "../plan/expression.ts";
import { inputOf, select } from "../plan/plan.ts";
import { localRule } from "./rule.ts";

/** A filter, sort or limit that does not need a model's answer runs before the model is asked. */
export const cheapBeforeModel = localRule("cheap-before-model", (plan) => {
  const model = plan.inputs[0];
  if (model?.kind !== "annotate") return undefined;
  const rows = inputOf(model);
  const isCheap = (expression: Expression): boolean => isOver(expression, rows);

  if (plan.kind === "select" && plan.conditions.some(isCheap)) {
    const inputs = [select(rows, plan.conditions.filter(isCheap))];
    return select(
      { ...model, inputs },
      plan.conditions.filter((condition) => !isCheap(condition)),
    );
  }
  const commutes = ["sort", "limit", "top"].includes(plan.kind) && expressionsOf(plan).every(isCheap);
  return commutes ? { ...model, inputs: [{ ...plan, inputs: [rows] }] } : undefined;
});
