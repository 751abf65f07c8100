import { type JsonObject, schemaFits } from "@weir/core";
import { terms } from "@weir/search";
import { type Catalog, portKey } from "../catalog.ts";
import { type Built, buildPlan } from "./build-plan.ts";
import type { Link } from "./links.ts";
import type { Outline } from "./outline.ts";
import { type Chosen, findValues } from "./values.ts";

/** A lookup's input takes a value only where the words beside it say so, as "order" does in "order 1002". */
const MIN_CUED_SCORE = 2.5;

/** The output of that name, or else the only output of an agent whose description names the input. */
function outputFor({ entry }: Chosen, port: string): string | undefined {
  if (entry.agent.effect !== "read" || entry.needs.includes(portKey(port))) return undefined;
  const outputs = Object.keys(entry.agent.outputs);
  const isDescribed = outputs.length === 1 && terms(port).length > 0 && terms(port).every((t) => entry.terms.has(t));
  return outputs.find((output) => portKey(output) === portKey(port)) ?? (isDescribed ? outputs[0] : undefined);
}

/** The outline with `giver` added or moved to the front, where it feeds one input. No step may feed `giver`. */
function openWith(outline: Outline, giver: Chosen, output: string, taker: number, port: string): Outline {
  const wanted = outline.steps[taker]?.entry.agent.inputs[port] as JsonObject;
  const link: Link = { step: 0, output, fits: schemaFits(giver.entry.agent.outputs[output] as JsonObject, wanted) };
  const from = outline.steps.indexOf(giver);
  const order = [from, ...[...outline.steps.keys()].filter((at) => at !== from)];
  const links = order.map((at) => {
    const own = [...(outline.links[at] ?? [])];
    const moved = new Map(own.map(([name, each]) => [name, { ...each, step: order.indexOf(each.step) }]));
    return at === taker ? moved.set(port, link) : moved;
  });
  return { ...outline, steps: order.map((at) => outline.steps[at] ?? giver), links };
}

/**
 * Builds the plan. Where it would ask for a value, an agent that looks it up goes first: one of its own steps, or one that
 * takes a value which is so far unused. "The parcel of order 1002" gives no tracking number, but the order has one.
 * `candidates` come best first.
 */
export function buildWithLookup(outline: Outline, candidates: readonly Chosen[], catalog: Catalog): Built {
  const built = buildPlan(outline, catalog);
  const unused = new Set(built.unplaced.flatMap(({ kind, start }) => (kind === "phrase" ? [] : start)));
  const takesUnused = (step: Chosen): boolean => {
    const [values = []] = findValues(outline.reading, [{ step, ports: Object.keys(step.entry.agent.inputs) }]);
    return [...values].some(([, { mention, score }]) => unused.has(mention?.start ?? -1) && score >= MIN_CUED_SCORE);
  };
  const unfed = outline.steps.filter((_, at) => !outline.links[at]?.size);
  const others = unused.size > 0 ? candidates.filter((candidate) => !outline.steps.includes(candidate)) : [];
  for (const { step, port } of built.questions) {
    for (const giver of [...unfed, ...others]) {
      const output = outputFor(giver, port);
      if (output === undefined || !(unfed.includes(giver) || takesUnused(giver))) continue;
      const better = buildPlan(openWith(outline, giver, output, step, port), catalog);
      if (better.questions.length < built.questions.length) return better;
    }
  }
  return built;
}
