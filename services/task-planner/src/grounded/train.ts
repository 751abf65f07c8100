import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { orderSteps, type Plan, type Step, stepDependencies } from "@weir/core";
import type { PlanExample } from "@weir/messages";
import type { Catalog } from "../catalog.ts";
import { type AnalysisOptions, analyzeRequest } from "./analyze-request.ts";
import { type Choice, fitChoices, type Weights } from "./choice-model.ts";
import { asMember } from "./choose-agents.ts";
import { type EmbeddingScores, fitEmbeddingModel } from "./embedding-model.ts";
import { type Candidate, gatherEvidence } from "./evidence.ts";
import { type ExampleScores, fitExampleModel, wordsOf } from "./example-model.ts";
import { countLinks, LINK_WEIGHTS, type LinkCounts, type LinkFeature, linkChoices } from "./links.ts";
import { describeOptions } from "./step-options.ts";
import { type AgentWeights, defaultWeights, type MemberFeature, type StepFeature } from "./step-weights.ts";
import type { TrainingExample } from "./training-example.ts";
import { shuffled } from "./word-model.ts";

/** The most examples to embed. It is enough to fit a few dozen weights. */
const MAX_EMBEDDED_EXAMPLES = 300;
/** Longer plans are not trained on, but are still reused as templates. */
const MAX_EXAMPLE_STEPS = 20;
const MAX_FOLDS = 6;
/** With fewer examples, cross-validation is meaningless, so the default weights are kept. */
const MIN_EXAMPLES_TO_WEIGH = 16;
const PRIOR_STRENGTH = { agents: 0.07, links: 1 } as const;

/** The first stage of training: models and counts whose scores become features. */
export interface Statistics {
  scoreWords(words: readonly string[]): ExampleScores;
  scoreEmbedding(vector: Float32Array | undefined): EmbeddingScores;
  readonly links: LinkCounts;
}

/** What the grounded strategy has learned. */
export interface Training extends Statistics {
  /** The fitted weights. Undefined if the defaults apply. */
  readonly weights?: AgentWeights;
  readonly linkWeights: Weights<LinkFeature>;
}

export interface Choices {
  readonly member: Choice<MemberFeature>[];
  readonly step: Choice<StepFeature>[];
  readonly link: Choice<LinkFeature>[];
}

/**
 * Trains in two stages. First, word models and counts are built from every example. Then the weights that combine them
 * with the agents' descriptions are fitted by cross-validation, so that those models are trusted only as far as they
 * hold for new requests.
 */
export async function train(plans: readonly PlanExample[], options: AnalysisOptions): Promise<Training> {
  const examples = shuffled(toTrainingExamples(plans, options.catalog), 1);
  const statistics = await gatherStatistics(examples, options);
  if (examples.length < MIN_EXAMPLES_TO_WEIGH) return { ...statistics, linkWeights: LINK_WEIGHTS };
  const choices: Choices = { member: [], step: [], link: [] };
  const foldSize = Math.min(MAX_EMBEDDED_EXAMPLES, Math.ceil(examples.length / MAX_FOLDS));
  for (let start = 0; start < Math.min(examples.length, MAX_EMBEDDED_EXAMPLES); start += foldSize) {
    const others = await gatherStatistics(examples.toSpliced(start, foldSize), options, examples.length);
    for (const example of examples.slice(start, start + foldSize)) await addChoices(choices, example, others, options);
  }
  const prior = defaultWeights((await options.vectors.ofQueries([])) !== undefined);
  const member = await fitChoices(choices.member, prior.member, PRIOR_STRENGTH.agents);
  const step = await fitChoices(choices.step, prior.step, PRIOR_STRENGTH.agents);
  return {
    ...statistics,
    weights: { member, step },
    linkWeights: await fitChoices(choices.link, LINK_WEIGHTS, PRIOR_STRENGTH.links),
  };
}

/**
 * Builds the first-stage models. `outOf` is the total number of examples, so that a fold is trained with the same
 * settings as the full set.
 */
export async function gatherStatistics(
  examples: readonly TrainingExample[],
  options: AnalysisOptions,
  outOf = examples.length,
): Promise<Statistics> {
  const requests = outOf > MAX_EMBEDDED_EXAMPLES ? [] : examples.map(({ request }) => request.trim());
  const vectors = (await options.vectors.ofDocuments(requests)) ?? [];
  return {
    scoreWords: await fitExampleModel(examples, options.catalog),
    scoreEmbedding: fitEmbeddingModel(vectors.map((vector, i) => ({ ...(examples[i] as TrainingExample), vector }))),
    links: countLinks(examples),
  };
}

/** Adds the choices that an accepted plan made, with features from these statistics. */
export async function addChoices(
  choices: Choices,
  example: TrainingExample,
  statistics: Statistics,
  options: AnalysisOptions,
): Promise<void> {
  const exampleScores = statistics.scoreWords(example.words);
  const suggested = [...exampleScores.suggested, ...example.agents];
  const analysis = await analyzeRequest(example.request, { ...options, suggested, isStored: true });
  const known = {
    catalog: options.catalog,
    analysis,
    exampleScores,
    embeddingScore: statistics.scoreEmbedding(analysis.vector),
  };
  const evidence = gatherEvidence(known, example.agents);
  const { candidates } = evidence;
  const steps = example.agents.map((agent) => candidates.find(({ entry }) => entry.name === agent) as Candidate);
  for (const candidate of candidates) {
    choices.member.push({ options: [[], asMember(candidate)], taken: Number(steps.includes(candidate)) });
  }
  for (const [i, step] of [...steps, undefined].entries()) {
    const taken = step ? candidates.indexOf(step) : candidates.length;
    choices.step.push({ options: describeOptions(evidence, steps.slice(0, i)), taken });
  }
  choices.link.push(...linkChoices(example, steps, analysis, statistics.links));
  await yieldToEventLoop();
}

export function toTrainingExamples(plans: readonly PlanExample[], catalog: Catalog): TrainingExample[] {
  return plans.flatMap(({ request, plan }) => {
    const known = inWrittenOrder(plan).flatMap((step) => {
      const agent = catalog.forStep(plan.steps[step] as Step)?.name;
      return agent === undefined ? [] : [{ step, agent }];
    });
    const example = {
      request,
      plan,
      words: wordsOf(request),
      steps: known.map(({ step }) => step),
      agents: known.map(({ agent }) => agent),
    };
    return known.length > 0 && known.length <= MAX_EXAMPLE_STEPS ? [example] : [];
  });
}

/** The plan's steps in written order, which follows the request, except that a step comes after those that it reads. */
function inWrittenOrder(plan: Plan): string[] {
  const written = Object.keys(plan.steps);
  const isSound = Object.entries(plan.steps).every(([name, step], i) =>
    stepDependencies(name, step).every((other) => written.indexOf(other) < i),
  );
  return isSound ? written : orderSteps(plan);
}
