import type { Plan } from "../plan/plan.ts";

export interface Rule {
  readonly name: string;
  /** A plan that gives the same rows, or undefined where the rule changes nothing. */
  apply(plan: Plan): Plan | undefined;
}

/** A rule that looks at one operator at a time, from the top down. */
export function localRule(name: string, rewrite: (plan: Plan) => Plan | undefined): Rule {
  const visit = (plan: Plan): Plan => {
    const rewritten = rewrite(plan) ?? plan;
    return withInputs(rewritten, rewritten.inputs.map(visit));
  };
  return { name, apply: (plan) => changed(plan, visit(plan)) };
}

/**
 * The plan with these inputs. It returns the same object if they are unchanged, which is how rules detect that they
 * changed nothing.
 */
export function withInputs(plan: Plan, inputs: readonly Plan[]): Plan {
  return inputs.every((input, index) => input === plan.inputs[index]) ? plan : { ...plan, inputs };
}

export const changed = (before: Plan, after: Plan): Plan | undefined => (after === before ? undefined : after);
