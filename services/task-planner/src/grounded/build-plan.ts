import {
  type Binding,
  isOptionalPort,
  type JsonObject,
  ownValue,
  type Plan,
  type Step,
  schemaProperties,
} from "@weir/core";
import { refersBack, type Span } from "@weir/search";
import type { Catalog } from "../catalog.ts";
import { finalOutputs, nameQuestion, nameStep, targetOf } from "../draft.ts";
import { type Mention, overlaps } from "../text/mentions.ts";
import { repeatForLists } from "./listed-values.ts";
import type { PlanSkeleton } from "./plan-skeleton.ts";
import { takesAnyText, takesContent } from "./ports.ts";
import type { ValueCandidate } from "./value-candidates.ts";
import { type ChosenAgent, findValues, mentionsOf } from "./values.ts";

export interface BuiltStep extends ChosenAgent {
  /**
   * The values that the request gave this step's inputs, by port. `spans` are the parts of the request that they came
   * from.
   */
  readonly values: ReadonlyMap<string, ValueCandidate>;
  readonly spans: readonly Span[];
  /** The positions of the steps that feed it. */
  readonly feeders: readonly number[];
  /** Set if the step receives the whole request, either as text or to extract a record from. */
  readonly passes: "text" | "record" | undefined;
}

export interface BuiltPlan {
  readonly plan: Plan;
  readonly steps: readonly BuiltStep[];
  /** The inputs that the user will be asked for, by the position of their step. */
  readonly questions: readonly { readonly step: number; readonly port: string }[];
  /** Whether some step is given the request whole, so that no part of it is lost. */
  readonly passesRequest: boolean;
  /** The values in the request that no input took. */
  readonly unplaced: readonly Mention[];
  /** An unused value that the request lists together with a value that an input did take. */
  readonly dropped: Mention | undefined;
}

/**
 * Builds a plan by binding every input: to an earlier step, the caller's input, a value in the request, the whole
 * request, or a question to the user.
 */
export function buildPlan(skeleton: PlanSkeleton, catalog: Catalog): BuiltPlan {
  const { request, input, analysis, steps, links } = skeleton;
  const unbound = steps.map((step, i) => ({
    step,
    ports: Object.keys(step.entry.agent.inputs).filter((port) => !links[i]?.has(port) && !Object.hasOwn(input, port)),
  }));
  const values = findValues(analysis, unbound);
  const asked = new Set<string>();
  const questions: { step: number; port: string }[] = [];
  const planned: Record<string, Step> = {};
  const names: string[] = [];
  const passes: BuiltStep["passes"][] = [];
  for (const [i, { entry, clause }] of steps.entries()) {
    // A write that refers back to a result needs a step to produce it. In "Get the weather in Oslo, and email it", "it"
    // is neither Oslo nor the request.
    const lacksResult =
      entry.agent.effect !== "read" &&
      !links[i]?.size &&
      clause > 0 &&
      refersBack(analysis.clauses[clause]?.text ?? "");
    const ask = (port: string): Binding => {
      questions.push({ step: i, port });
      return { from: `input.${nameQuestion(port, asked)}` };
    };
    const bind = (port: string, schema: JsonObject): Binding | undefined => {
      const link = links[i]?.get(port);
      const found = values[i]?.get(port);
      if (link) return { from: `${names[link.step]}.${link.output}`, ...(!link.fits && { transform: true }) };
      if (ownValue(input, port) !== undefined) return { from: `input.${port}` };
      if (lacksResult && takesContent(port) && found?.mention?.kind !== "quote") {
        values[i]?.delete(port);
        return ask(port);
      }
      if (found) return { value: found.value };
      if (isOptionalPort(schema)) return undefined;
      const isRecord = Object.keys(schemaProperties(schema)).length > 0;
      if (!isRecord && !takesAnyText(port, schema)) return ask(port);
      passes[i] = isRecord ? "record" : "text";
      return { value: request, ...(isRecord && { transform: true }) };
    };
    const bindings = Object.entries(entry.agent.inputs).map(([port, schema]) => [port, bind(port, schema)] as const);
    const name = nameStep(entry.name, planned);
    names.push(name);
    planned[name] = {
      ...targetOf(entry.agent),
      inputs: Object.fromEntries(bindings.flatMap(([port, binding]) => (binding ? [[port, binding]] : []))),
    };
  }
  const built = steps.map(({ entry, clause }, i) => ({
    entry,
    clause,
    values: values[i] ?? new Map<string, ValueCandidate>(),
    spans: [...(values[i]?.values() ?? [])].flatMap(({ spans }) => spans),
    feeders: [...(links[i]?.values() ?? [])].map(({ step }) => step),
    passes: passes[i],
  }));
  const isPlaced = (mention: Mention): boolean =>
    built.some(({ spans }) => spans.some((span) => overlaps(span, mention)));
  const mentions = mentionsOf(analysis, steps);
  const { repeats, dropped } = repeatForLists(skeleton, values, mentions, isPlaced);
  for (const { step, port, value, mention } of repeats) {
    const name = names[step] as string;
    const { inputs, ...rest } = planned[name] as Step;
    planned[nameStep(name, planned)] = { ...rest, inputs: { ...inputs, [port]: { value } } };
    built[step]?.spans.push(mention);
  }
  return {
    plan: { steps: planned, outputs: finalOutputs(planned, catalog) },
    questions,
    steps: built,
    passesRequest: passes.length > 0,
    unplaced: mentions.filter((mention) => !isPlaced(mention)),
    dropped,
  };
}
