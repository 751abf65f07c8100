import type { Scalar } from "@weir/connectors";
import { ownValue, WeirError } from "@weir/core";
import type { PlanOf } from "../plan/plan.ts";
import type { AstExpression, AstNode } from "./ast.ts";
import type { Field } from "./lowering.ts";

export type ModelCall = Omit<PlanOf<"annotate">, "inputs">;

interface Arguments {
  constant(node: AstExpression): Scalar | undefined;
  fieldAt(path: readonly string[]): Field | undefined;
}

const FUNCTIONS = {
  ai_filter: { task: "filter", usage: "ai_filter(column, ..., 'what must be true')" },
  ai_classify: { task: "classify", usage: "ai_classify(column, ..., 'a label', 'another', ...)" },
  ai_extract: { task: "extract", usage: "ai_extract(column, ..., 'what to find')" },
} as const;

export function isModelFunction(node: AstNode): boolean {
  return node.class === "FUNCTION" && Object.hasOwn(FUNCTIONS, node.function_name ?? "");
}

/** The operator behind a call such as `ai_filter(body, 'is a complaint')`. */
export function modelCall(node: AstExpression, scope: Arguments, fresh: (name: string) => string): ModelCall {
  const { task, usage } = ownValue(FUNCTIONS, node.function_name as string) ?? FUNCTIONS.ai_filter;
  const given = (node.arguments ?? []).map(({ expression }) => expression);
  const reads = given.flatMap(({ column_names: path }) => (path && scope.fieldAt(path)?.name) ?? []);
  const texts = given.map((argument) => scope.constant(argument)).filter((text) => typeof text === "string");
  const enough = task === "classify" ? texts.length >= 2 : texts.length === 1;
  if (reads.length === 0 || !enough || reads.length + texts.length !== given.length) {
    throw new WeirError("bad_query", `Call it as ${usage}, with columns that the tables in FROM have.`);
  }
  const name = fresh(task);
  if (task === "classify")
    return { kind: "annotate", task, instruction: "", reads, adds: [{ name, type: "text", choices: texts }] };
  return {
    kind: "annotate",
    task,
    instruction: texts[0] as string,
    reads,
    adds: [{ name, type: task === "filter" ? "boolean" : "text" }],
  };
}
