import { type Plan, select } from "../plan/plan.ts";
import { canPush } from "./can-push.ts";

/** Wraps each largest part of a plan that one source can run in a `fetch`. What is left runs here. */
export function pushIntoSources(plan: Plan): Plan {
  if (plan.kind === "scan") return { kind: "fetch", source: plan.source, pushed: plan, inputs: [] };
  const inputs = plan.inputs.map(pushIntoSources);
  const fetches = inputs.filter((input) => input.kind === "fetch");
  const [first] = fetches;
  const local = { ...plan, inputs };
  if (!first || fetches.length < inputs.length || fetches.some(({ source }) => source.name !== first.source.name))
    return local;

  if (plan.kind === "select") {
    const pushable = plan.conditions.filter((condition) => canPush(select(first.pushed, [condition]), first.source));
    const rest = plan.conditions.filter((condition) => !pushable.includes(condition));
    return select({ ...first, pushed: select(first.pushed, pushable) }, rest);
  }
  const pushed = { ...plan, inputs: fetches.map((fetch) => fetch.pushed) };
  return canPush(pushed, first.source) ? { ...first, pushed } : local;
}
