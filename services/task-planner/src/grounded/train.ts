import { orderSteps, type Plan, type PlanExample, type Step, stepDependencies } from "@weir/core";
import type { Catalog } from "../catalog.ts";
import { type Choice, fitChoices, type Weights } from "./choice-model.ts";
import { type Candidate, type Evidence, gatherEvidence } from "./evidence.ts";
import { gainExperience, type Recollection, type Route, wordsOf } from "./experience.ts";
import { countLinks, LINK_WEIGHTS, type LinkCounts, type LinkFeature, linkChoices } from "./links.ts";
import { type ReadOptions, readRequest } from "./read-request.ts";
import { describeOptions } from "./step-options.ts";
import { defaultStepWeights, type StepFeature } from "./step-weights.ts";
import { shuffled } from "./word-model.ts";

/** Enough to fit a few dozen weights. Only these requests are embedded. */
const MAX_HELD_OUT = 300;
const MAX_FOLDS = 6;
/** With fewer, a model that lacks a fold is too unlike the whole one to say anything about it. */
const MIN_EXAMPLES_TO_WEIGH = 16;
const PRIOR_STRENGTH = { steps: 0.5, links: 1 } as const;

/** What the grounded strategy has learned. */
export interface Training {
  recall(words: readonly string[]): Recollection;
  readonly links: LinkCounts;
  /** Undefined: the defaults. */
  readonly stepWeights?: Weights<StepFeature>;
  readonly linkWeights: Weights<LinkFeature>;
}

export interface Lesson extends Route, PlanExample {
  /** The steps that `agents` stand for. */
  readonly steps: readonly string[];
}

/**
 * Learns in two stages. Word models and counts take in every example. Then the weights that combine them with the
 * agents' descriptions are fitted on examples that those models have not seen, so that they are trusted no further
 * than they hold for new requests.
 */
export async function train(examples: readonly PlanExample[], options: ReadOptions): Promise<Training> {
  const lessons = toLessons(examples, options.catalog);
  const { steps, links, hasVectors } = await heldOutChoices(lessons, options);
  return {
    recall: await gainExperience(lessons, options.catalog),
    links: countLinks(lessons),
    stepWeights: steps.length > 0 ? fitChoices(steps, defaultStepWeights(hasVectors), PRIOR_STRENGTH.steps) : undefined,
    linkWeights: fitChoices(links, LINK_WEIGHTS, PRIOR_STRENGTH.links),
  };
}

export function toLessons(examples: readonly PlanExample[], catalog: Catalog): Lesson[] {
  return examples.flatMap(({ request, plan }) => {
    const known = inWrittenOrder(plan).flatMap((step) => {
      const agent = catalog.forStep(plan.steps[step] as Step)?.name;
      return agent === undefined ? [] : [{ step, agent }];
    });
    const lesson = {
      request,
      plan,
      words: wordsOf(request),
      steps: known.map(({ step }) => step),
      agents: known.map(({ agent }) => agent),
    };
    return known.length > 0 ? [lesson] : [];
  });
}

/** The order in which the steps are written, which follows the request, unless one comes before what it reads. */
function inWrittenOrder(plan: Plan): string[] {
  const written = Object.keys(plan.steps);
  const isSound = Object.entries(plan.steps).every(([name, step], i) =>
    stepDependencies(name, step).every((other) => written.indexOf(other) < i),
  );
  return isSound ? written : orderSteps(plan);
}

interface Choices {
  readonly steps: Choice<StepFeature>[];
  readonly links: Choice<LinkFeature>[];
  hasVectors: boolean;
}

export async function heldOutChoices(lessons: readonly Lesson[], options: ReadOptions): Promise<Choices> {
  const choices: Choices = { steps: [], links: [], hasVectors: false };
  if (lessons.length < MIN_EXAMPLES_TO_WEIGH) return choices;
  const mixed = shuffled(lessons, 1);
  const foldSize = Math.min(MAX_HELD_OUT, Math.ceil(mixed.length / MAX_FOLDS));
  for (let start = 0; start < Math.min(mixed.length, MAX_HELD_OUT); start += foldSize) {
    const others = mixed.toSpliced(start, foldSize);
    const [recall, counts] = [await gainExperience(others, options.catalog), countLinks(others)];
    for (const lesson of mixed.slice(start, start + foldSize)) {
      const recollection = recall(lesson.words);
      const suggested = [...recollection.suggested, ...lesson.agents];
      const reading = await readRequest(lesson.request, { ...options, suggested, isKept: true });
      const evidence = gatherEvidence({ catalog: options.catalog, reading, recollection }, lesson.agents);
      const steps = stepsOf(evidence, lesson.agents);
      choices.hasVectors = reading.hasVectors;
      choices.steps.push(...stepChoices(evidence, steps));
      choices.links.push(...linkChoices(lesson, steps, reading, counts));
    }
  }
  return choices;
}

export function stepsOf({ candidates }: Evidence, agents: readonly string[]): Candidate[] {
  return agents.map((agent) => candidates.find(({ entry }) => entry.name === agent) as Candidate);
}

export function stepChoices(evidence: Evidence, steps: readonly Candidate[]): Choice<StepFeature>[] {
  return [...steps, undefined].map((step, i) => ({
    options: describeOptions(evidence, steps.slice(0, i)),
    taken: step ? evidence.candidates.indexOf(step) : evidence.candidates.length,
  }));
}
