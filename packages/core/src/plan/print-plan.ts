import { canonicalJson, type Json } from "../json.ts";
import type { Binding, Plan, PlanBody, PlanCondition, Step } from "./plan.ts";
import { bindingReferences, conditionTests, orderSteps } from "./references.ts";

const MAX_VALUE_LENGTH = 80;

/**
 * A plan as text, a step to a line, each after those that it waits for.
 *
 * @example printPlan(plan); // 'hello = greeter(language: "fr", person: input.name)\nreturn text: hello.greeting'
 */
export function printPlan(plan: Plan): string {
  const subPlans = sorted(plan.plans ?? {}).flatMap(([name, body]) => [
    `plan ${name}:`,
    ...printBody(body).map((line) => `  ${line}`),
  ]);
  return [...printBody(plan), ...(plan.onFailure === "replan" ? ["on failure replan"] : []), ...subPlans].join("\n");
}

function printBody(body: PlanBody): string[] {
  const names = new Set([...orderSteps(body), ...Object.keys(body.steps)]);
  const lines = [...names].map((name) => `${name} = ${printStep(body.steps[name] as Step)}`);
  const outputs = printBindings(body.outputs);
  return outputs ? [...lines, `return ${outputs}`] : lines;
}

function printStep(step: Step): string {
  const { map, loop, compensate } = step;
  const clauses = [
    `${printTarget(step)}(${printBindings(step.inputs)})`,
    step.properties && `with ${printValue(step.properties)}`,
    step.after && `after ${step.after.join(", ")}`,
    step.when && `when ${printCondition(step.when)}`,
    map && `for each ${map.over}${map.concurrency ? `, ${map.concurrency} at a time` : ""}`,
    loop && `up to ${loop.max} rounds`,
    loop?.feed &&
      `feeding ${sorted(loop.feed)
        .map(([input, output]) => `${output} to ${input}`)
        .join(", ")}`,
    loop?.until && `until ${printCondition(loop.until)}`,
    step.timeoutMs && `within ${step.timeoutMs} ms`,
    step.retries && `retries ${step.retries}`,
    step.fallback?.length && `else ${step.fallback.join(", ")}`,
    compensate && `undone by ${compensate.agent}(${printBindings(compensate.inputs)})`,
  ];
  return clauses.filter(Boolean).join(" ");
}

function printTarget({ agent, capability, version, plan, ask }: Step): string {
  if (ask) return `ask ${printValue(ask.prompt)} `;
  if (plan !== undefined) return `plan ${plan}`;
  if (agent === undefined) return `any ${capability}`;
  return version === undefined ? agent : `${agent}@${version}`;
}

function printBindings(bindings: Readonly<Record<string, Binding>>): string {
  return sorted(bindings)
    .map(([name, binding]) => `${name}: ${printBinding(binding)}`)
    .join(", ");
}

function printBinding(binding: Binding): string {
  const constant = "from" in binding ? binding.default : binding.value;
  const text = [...bindingReferences(binding), ...(constant === undefined ? [] : [printValue(constant)])].join(" or ");
  return binding.transform ? `transform(${text})` : text;
}

function printCondition(condition: PlanCondition): string {
  const printed = conditionTests(condition).map(({ from, ...comparisons }) =>
    [from, ...sorted(comparisons).map(([name, value]) => `${name} ${printValue(value)}`)].join(" "),
  );
  return printed.join(" and ");
}

function printValue(value: Json): string {
  const text = canonicalJson(value);
  return text.length > MAX_VALUE_LENGTH ? `${text.slice(0, MAX_VALUE_LENGTH - 1)}…` : text;
}

function sorted<T>(record: Readonly<Record<string, T>>): [string, T][] {
  return Object.entries(record).sort(([a], [b]) => (a < b ? -1 : 1));
}
