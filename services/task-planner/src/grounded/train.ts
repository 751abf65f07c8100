import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { orderSteps, type Plan, type Step, stepDependencies } from "@weir/core";
import type { PlanExample } from "@weir/messages";

import { type AnalysisOptions, analyzeRequest } from "./analyze-request.ts";
import { type Choice, fitChoices, type Weights } from "./choice-model.ts";
import { membershipOption } from "./choose-agents.ts";

import { type Candidate, gatherEvidence } from "./evidence.ts";
import {
  type EncodedRequest,
  type ExampleScores,
  fitExampleModel,
  type TrainingExample,
  wordsOf,
} from "./example-model.ts";
import { countLinks, LINK_WEIGHTS, type LinkCounts, type LinkFeature, linkChoices } from "./links.ts";
import { describeOptions } from "./step-options.ts";
import { type AgentWeights, defaultWeights, type MemberFeature, type StepFeature } from "./step-weights.ts";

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
  score(request: EncodedRequest): ExampleScores;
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
 * Trains on plans that come in no meaningful order, in two stages. First, the example model and the link counts are
 * built from all of them. Then the weights that combine those with the agents' descriptions are fitted by
 * cross-validation, so that the examples are trusted only as far as they hold for new requests.
 */
export async function train(plans: readonly PlanExample[], options: AnalysisOptions): Promise<Training> {
  const examples = await toTrainingExamples(plans, options);
  const statistics = await gatherStatistics(examples);
  if (examples.length < MIN_EXAMPLES_TO_WEIGH) return { ...statistics, linkWeights: LINK_WEIGHTS };
  const choices: Choices = { member: [], step: [], link: [] };
  const foldSize = Math.min(MAX_EMBEDDED_EXAMPLES, Math.ceil(examples.length / MAX_FOLDS));
  for (let start = 0; start < Math.min(examples.length, MAX_EMBEDDED_EXAMPLES); start += foldSize) {
    const others = await gatherStatistics(examples.toSpliced(start, foldSize));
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

export async function gatherStatistics(examples: readonly TrainingExample[]): Promise<Statistics> {
  return { score: await fitExampleModel(examples), links: countLinks(examples) };
}

/** Adds the choices that an accepted plan made, with features from these statistics. */
export async function addChoices(
  choices: Choices,
  example: TrainingExample,
  statistics: Statistics,
  options: AnalysisOptions,
): Promise<void> {
  const exampleScores = statistics.score(example);
  const suggested = [...exampleScores.suggested, ...example.agents];
  const analysis = await analyzeRequest(example.request, { ...options, suggested, isStored: true });
  const evidence = gatherEvidence({ catalog: options.catalog, analysis, exampleScores }, example.agents);
  const { candidates } = evidence;
  const steps = example.agents.map((agent) => candidates.find(({ entry }) => entry.name === agent) as Candidate);
  for (const candidate of candidates) {
    choices.member.push({ options: [[], membershipOption(candidate)], taken: Number(steps.includes(candidate)) });
  }
  for (const [i, step] of [...steps, undefined].entries()) {
    const taken = step ? candidates.indexOf(step) : candidates.length;
    choices.step.push({ options: describeOptions(evidence, steps.slice(0, i)), taken });
  }
  choices.link.push(...linkChoices(example, steps, analysis, statistics.links));
  await yieldToEventLoop();
}

export async function toTrainingExamples(
  plans: readonly PlanExample[],
  { catalog, vectors }: AnalysisOptions,
): Promise<TrainingExample[]> {
  const requests = plans.length > MAX_EMBEDDED_EXAMPLES ? [] : plans.map(({ request }) => request.trim());
  const embeddings = await vectors.ofDocuments(requests);
  return plans.flatMap(({ request, plan }, at) => {
    const known = inWrittenOrder(plan).flatMap((step) => {
      const agent = catalog.forStep(plan.steps[step] as Step)?.name;
      return agent === undefined ? [] : [{ step, agent }];
    });
    const example = {
      request,
      plan,
      words: wordsOf(request),
      vector: embeddings?.[at],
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
