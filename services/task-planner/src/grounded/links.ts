import {
  isOptionalPort,
  type JsonObject,
  ownValue,
  parseReference,
  resolvePortPath,
  schemaFits,
  schemaTypes,
  softmax,
} from "@weir/core";
import { overlap, terms } from "@weir/search";
import { portKey } from "../catalog.ts";
import { overlaps } from "../text/mentions.ts";
import type { RequestAnalysis } from "./analyze-request.ts";
import { type Choice, type Features, type Option, type Weights, weigh } from "./choice-model.ts";
import type { Candidate } from "./evidence.ts";
import type { TrainingExample } from "./example-model.ts";
import { takesAnyText } from "./ports.ts";
import type { ValueCandidate } from "./value-candidates.ts";
import { findValues } from "./values.ts";

/** Default weights for feeding an input from an earlier step's output, and (the last six) for leaving it to the request. */
export const LINK_WEIGHTS = {
  sameName: 3.5,
  nameOverlap: 2.5,
  descriptionOverlap: 1.5,
  sameShape: 3,
  misfit: -1.5,
  adjacent: 1,
  onlyOutput: 0.7,
  manyOutputs: -1,
  outputMentioned: 1.5,
  producerMentioned: 0,
  refersToEarlier: 1.5,
  anyText: 1.5,
  passedThrough: -0.3,
  seen: 3,
  seenOutput: 1,
  seenPair: 1,
  seenUnlinked: -1.5,
  unlinked: 2,
  optional: 2.5,
  hasValue: 1.5,
  valueInClause: 0,
  fedBefore: -1.5,
  unfedBefore: 1,
} as const;
export type LinkFeature = keyof typeof LINK_WEIGHTS;

/** Words by which a clause refers to the result of one before it. */
const REFERS_TO_EARLIER = /\b(?:it|its|them|their|that|this|these|those|there|results?|same)\b|\bthe \p{L}+ed\b/iu;
/**
 * The lower threshold for the likeliest link of a step that would otherwise have none. A later step usually does use an
 * earlier one.
 */
const MIN_SOLE_LINK_PROBABILITY = 0.25;

export interface Link {
  /** The position of the step that gives the value. */
  readonly step: number;
  readonly output: string;
  readonly fits: boolean;
}

/** How often accepted plans made each linking choice, by `countKey`. */
export type LinkCounts = ReadonlyMap<string, number>;

const countKey = (...parts: readonly string[]): string => parts.join("\n");

function linksOf(
  { plan, steps }: TrainingExample,
  position: number,
): Map<string, { step: number; path: readonly string[] }> {
  const links = Object.entries(plan.steps[steps[position] as string]?.inputs ?? {}).flatMap(([port, binding]) => {
    const { source, path } = parseReference("from" in binding ? binding.from : "");
    return steps.includes(source) ? [[port, { step: steps.indexOf(source), path }] as const] : [];
  });
  return new Map(links);
}

export function countLinks(examples: readonly TrainingExample[]): LinkCounts {
  const counts = new Map<string, number>();
  const count = (...parts: string[]): void =>
    void counts.set(countKey(...parts), (counts.get(countKey(...parts)) ?? 0) + 1);
  for (const example of examples) {
    for (const [position, agent] of example.agents.entries()) {
      const links = [...linksOf(example, position)];
      if (position > 0) count("follows", agent);
      for (const [port, { step, path }] of links) {
        const producer = example.agents[step] as string;
        count("link", producer, path[0] ?? "", agent, port);
        count("output", producer, path[0] ?? "");
        count("fed", agent, port);
      }
      for (const [step, producer] of example.agents.slice(0, position).entries()) {
        count(links.some(([, link]) => link.step === step) ? "pair" : "unlinked", producer, agent);
      }
    }
  }
  return counts;
}

interface LinkContext {
  readonly steps: readonly Candidate[];
  readonly analysis: RequestAnalysis;
  readonly counts: LinkCounts;
}

interface InputOptions {
  readonly port: string;
  /** The possible links. The first is undefined, which leaves the input unlinked. */
  readonly links: readonly (Link | undefined)[];
  readonly options: readonly Option<LinkFeature>[];
}

function optionsOfStep(context: LinkContext, position: number): InputOptions[] {
  const { steps, analysis, counts } = context;
  const consumer = steps[position] as Candidate;
  const { name, agent } = consumer.entry;
  const inputs = Object.entries(agent.inputs);
  const values = findValues(analysis, [{ step: consumer, ports: inputs.map(([port]) => port) }])[0];
  const own = analysis.clauses[consumer.clause];
  const clause = own?.text ?? "";
  const refersToEarlier = Number(REFERS_TO_EARLIER.test(clause));
  const clauseTerms = new Set(terms(clause));
  const seen = (...parts: string[]): number => Math.log1p(counts.get(countKey(...parts)) ?? 0);
  return inputs.map(([port, schema]) => {
    const [wanted, anyText] = [termsOfPort(port, schema), Number(takesAnyText(port, schema))];
    const fed = counts.get(countKey("fed", name, port)) ?? 0;
    const unlinked: Features<LinkFeature> = {
      unlinked: 1,
      optional: Number(isOptionalPort(schema)),
      hasValue: strengthOf(values?.get(port)),
      valueInClause: Number(values?.get(port)?.spans.some((span) => own && overlaps(span, own)) ?? false),
      fedBefore: Math.log1p(fed),
      unfedBefore: Math.log1p(Math.max(0, (counts.get(countKey("follows", name)) ?? 0) - fed)),
    };
    const links = steps.slice(0, position).flatMap(({ entry: producer }, step) =>
      Object.entries(producer.agent.outputs).map(([output, given], _, outputs) => {
        const [fits, own] = [schemaFits(given, schema), termsOfPort(output, given)];
        const features: Features<LinkFeature> = {
          sameName: Number(own.key === wanted.key),
          nameOverlap: overlap(own.name, wanted.name),
          descriptionOverlap: overlap(own.all, wanted.all),
          sameShape: Number(fits && isStructured(given) && isStructured(schema)),
          misfit: Number(!fits),
          adjacent: Number(step === position - 1),
          onlyOutput: Number(outputs.length === 1),
          manyOutputs: Math.log(outputs.length) / 2,
          outputMentioned: own.name.filter((term) => clauseTerms.has(term)).length / (own.name.length || 1),
          producerMentioned: Number(
            producer.nameTerms.some((term) => clauseTerms.has(term) && !consumer.entry.nameTerms.includes(term)),
          ),
          refersToEarlier,
          anyText,
          passedThrough: Number(Object.hasOwn(producer.agent.inputs, output)),
          seen: Math.min(1, seen("link", producer.name, output, name, port)),
          seenOutput: Math.min(1, seen("output", producer.name, output)),
          seenPair: Math.min(1, seen("pair", producer.name, name)),
          seenUnlinked: Math.min(1, seen("unlinked", producer.name, name)),
        };
        return { link: { step, output, fits }, features };
      }),
    );
    return {
      port,
      links: [undefined, ...links.map(({ link }) => link)],
      options: [[unlinked], ...links.map(({ features }) => [features])],
    };
  });
}

const strengthOf = (value: ValueCandidate | undefined): number => Math.min(1.5, (value?.score ?? 0) / 3);

export function isStructured(schema: JsonObject): boolean {
  return schemaTypes(schema)?.some((type) => type === "object" || type === "array") ?? false;
}

interface PortTerms {
  readonly key: string;
  readonly name: readonly string[];
  readonly all: readonly string[];
}

const knownTerms = new WeakMap<JsonObject, PortTerms>();

function termsOfPort(port: string, schema: JsonObject): PortTerms {
  const about = typeof schema.description === "string" ? schema.description : "";
  const known = knownTerms.get(schema) ?? { key: portKey(port), name: terms(port), all: terms(`${port} ${about}`) };
  knownTerms.set(schema, known);
  return known;
}

/** For each step, the inputs that earlier steps feed. */
export function chooseLinks(context: LinkContext, weights: Weights<LinkFeature>): Map<string, Link>[] {
  return context.steps.map((_, position) => {
    const best = (position === 0 ? [] : optionsOfStep(context, position)).flatMap(({ port, links, options }) => {
      const shares = softmax(options.map((option) => weigh(weights, option)));
      const top = shares.reduce((found, share, i) => (i > 0 && share > (shares[found] as number) ? i : found), 1);
      const link = links[top];
      return link ? [{ port, link, probability: 1 - (shares[0] as number) }] : [];
    });
    best.sort((a, b) => b.probability - a.probability);
    const taken = best.filter(({ probability, link }, i) => {
      const isUsed = best
        .slice(0, i)
        .some((other) => other.link.step === link.step && other.link.output === link.output);
      return !isUsed && probability > (i === 0 ? MIN_SOLE_LINK_PROBABILITY : 0.5);
    });
    return new Map(taken.map(({ port, link }) => [port, link]));
  });
}

/** The choices that an accepted plan made. */
export function linkChoices(
  example: TrainingExample,
  steps: Candidate[],
  analysis: RequestAnalysis,
  counts: LinkCounts,
): Choice<LinkFeature>[] {
  return steps.flatMap((_, position) => {
    const made = linksOf(example, position);
    return (position === 0 ? [] : optionsOfStep({ steps, analysis, counts }, position)).flatMap(
      ({ port, links, options }) => {
        const link = made.get(port);
        const outputs = (link && steps[link.step]?.entry.agent.outputs) ?? {};
        const [output = ""] = resolvePortPath(outputs, link?.path ?? []);
        if (link && !ownValue(outputs, output)) return [];
        const taken = links.findIndex((other) => other?.step === link?.step && other?.output === (link && output));
        return taken < 0 ? [] : [{ options, taken }];
      },
    );
  });
}
