import { invariant } from "@weir/core";
import { namesOf, readsOf } from "../plan/columns.ts";
import { operatorsOf, type Plan } from "../plan/plan.ts";
import { cheapBeforeModel } from "./cheap-before-model.ts";
import { filterBeforeJoin } from "./filter-before-join.ts";
import { mergeFilters } from "./merge-filters.ts";
import { pruneColumns } from "./prune-columns.ts";
import { pushFilter } from "./push-filter.ts";
import { pushLimit } from "./push-limit.ts";
import type { Rule } from "./rule.ts";

/** Every pass leaves a valid plan, so stopping early costs only speed. */
const MAX_PASSES = 100;

const RULES: readonly Rule[] = [mergeFilters, pushFilter, filterBeforeJoin, cheapBeforeModel, pushLimit, pruneColumns];

export interface Rewritten {
  readonly plan: Plan;
  /** The names of the rules that changed the plan. */
  readonly rules: readonly string[];
}

/** Applies the rules until none changes the plan. A rule that breaks it is blamed by name. */
export function rewrite(original: Plan, rules: readonly Rule[] = RULES): Rewritten {
  const applied = new Set<string>();
  let plan = original;
  for (let pass = 0, before: Plan | undefined; pass < MAX_PASSES && before !== plan; pass++) {
    before = plan;
    for (const rule of rules) {
      const next = rule.apply(plan);
      if (!next) continue;
      invariant(findsItsColumns(next), `the rule ${rule.name} leaves every operator the columns that it reads`);
      invariant(namesOf(next).join() === namesOf(plan).join(), `the rule ${rule.name} keeps the plan's columns`);
      applied.add(rule.name);
      plan = next;
    }
  }
  return { plan, rules: [...applied] };
}

/**
 * Whether every operator finds the columns that it reads. It checks bottom-up, since an operator's columns can be
 * derived only from valid inputs.
 */
function findsItsColumns(plan: Plan): boolean {
  return operatorsOf(plan)
    .reverse()
    .every((operator) => {
      const given = new Set(operator.inputs.flatMap(namesOf));
      return readsOf(operator).every((name) => given.has(name));
    });
}
