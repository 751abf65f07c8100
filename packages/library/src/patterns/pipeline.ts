import { type Plan, PlanSchema, uniqueName, WeirError } from "@weir/core";
import type { z } from "zod";
import type { Member } from "../member.ts";

const isOptional = (port: z.ZodType): boolean => port.safeParse(undefined).success;

/**
 * A plan that runs these agents in order, and gives the outputs of the last. An input is fed by the latest earlier
 * output of its name. Failing that, a lone required input takes the lone output of the stage before. Any other comes
 * from the run's input.
 *
 * @example await session.run({ plan: pipeline(moderator(), summarizer()), input: { text } });
 */
export function pipeline(...stages: readonly Member[]): Plan {
  const steps = new Map<string, object>();
  const producers = new Map<string, string>();
  let before: { readonly step: string; readonly outputs: Member["outputs"] } | undefined;
  for (const { name, inputs, outputs } of stages) {
    const step = uniqueName(name.replace(/[./#~@]/g, "-"), "-", (taken) => taken === "input" || steps.has(taken));
    const [wanted, ...alsoWanted] = Object.keys(inputs).filter((port) => !isOptional(inputs[port] as z.ZodType));
    const [given, ...alsoGiven] = Object.keys(before?.outputs ?? {}).filter((port) => port !== "outcome");
    const isChained = given !== undefined && alsoWanted.length + alsoGiven.length === 0;
    const sourceOf = (port: string): string =>
      producers.get(port) ?? (isChained && port === wanted ? `${before?.step}.${given}` : `input.${port}`);
    const bindings = Object.keys(inputs).map((port) => [port, { from: sourceOf(port) }]);
    steps.set(step, { agent: name, inputs: Object.fromEntries(bindings), ...(before && { after: [before.step] }) });
    for (const port of Object.keys(outputs)) producers.set(port, `${step}.${port}`);
    before = { step, outputs };
  }
  if (!before) throw new WeirError("invalid_plan", "A pipeline needs at least one stage.");
  const outputs = Object.entries(before.outputs).map(([port, schema]) => [
    port,
    { from: producers.get(port), ...(isOptional(schema) && { default: null }) },
  ]);
  return PlanSchema.parse({ steps: Object.fromEntries(steps), outputs: Object.fromEntries(outputs) });
}
