import { type JsonObject, schemaFits } from "@weir/core";
import { terms } from "@weir/search";
import { type Catalog, portKey } from "../catalog.ts";
import { type BuiltPlan, buildPlan } from "./build-plan.ts";
import type { Link } from "./links.ts";
import type { PlanSkeleton } from "./plan-skeleton.ts";
import { type ChosenAgent, findValues } from "./values.ts";

/**
 * The minimum score of a lookup's input value. It requires a cue word beside the value, such as "order" in "order
 * 1002".
 */
const MIN_CUED_SCORE = 2.5;

/** The output of that name, or else the only output of an agent whose description names the input. */
function outputFor({ entry }: ChosenAgent, port: string): string | undefined {
  if (entry.agent.effect !== "read" || entry.needs.includes(portKey(port))) return undefined;
  const outputs = Object.keys(entry.agent.outputs);
  const isDescribed = outputs.length === 1 && terms(port).length > 0 && terms(port).every((t) => entry.terms.has(t));
  return outputs.find((output) => portKey(output) === portKey(port)) ?? (isDescribed ? outputs[0] : undefined);
}

/** The skeleton with `producer` added or moved to the front, feeding one input. No step may feed `producer`. */
function withFirstStep(
  skeleton: PlanSkeleton,
  producer: ChosenAgent,
  output: string,
  consumer: number,
  port: string,
): PlanSkeleton {
  const wanted = skeleton.steps[consumer]?.entry.agent.inputs[port] as JsonObject;
  const link: Link = { step: 0, output, fits: schemaFits(producer.entry.agent.outputs[output] as JsonObject, wanted) };
  const from = skeleton.steps.indexOf(producer);
  const order = [from, ...[...skeleton.steps.keys()].filter((at) => at !== from)];
  const links = order.map((at) => {
    const own = [...(skeleton.links[at] ?? [])];
    const moved = new Map(own.map(([name, each]) => [name, { ...each, step: order.indexOf(each.step) }]));
    return at === consumer ? moved.set(port, link) : moved;
  });
  return { ...skeleton, steps: order.map((at) => skeleton.steps[at] ?? producer), links };
}

/**
 * Builds the plan. If a value is missing, it puts first an agent that can look the value up: one of the plan's own
 * steps, or one that takes a value so far unused. "The parcel of order 1002" gives no tracking number, but the order
 * has one. `candidates` are sorted best first.
 */
export function buildWithLookup(
  skeleton: PlanSkeleton,
  candidates: readonly ChosenAgent[],
  catalog: Catalog,
): BuiltPlan {
  const built = buildPlan(skeleton, catalog);
  const unused = new Set(built.unplaced.flatMap(({ kind, start }) => (kind === "phrase" ? [] : start)));
  const takesUnused = (step: ChosenAgent): boolean => {
    const [values = []] = findValues(skeleton.analysis, [{ step, ports: Object.keys(step.entry.agent.inputs) }]);
    return [...values].some(([, { mention, score }]) => unused.has(mention?.start ?? -1) && score >= MIN_CUED_SCORE);
  };
  const unbound = skeleton.steps.filter((_, at) => !skeleton.links[at]?.size);
  const others = unused.size > 0 ? candidates.filter((candidate) => !skeleton.steps.includes(candidate)) : [];
  for (const { step, port } of built.questions) {
    for (const producer of [...unbound, ...others]) {
      const output = outputFor(producer, port);
      if (output === undefined || !(unbound.includes(producer) || takesUnused(producer))) continue;
      const better = buildPlan(withFirstStep(skeleton, producer, output, step, port), catalog);
      if (better.questions.length < built.questions.length) return better;
    }
  }
  return built;
}
