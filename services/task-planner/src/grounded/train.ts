import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { orderSteps, type Plan, type Step, stepDependencies } from "@weir/core";
import type { PlanExample } from "@weir/messages";
import type { Catalog } from "../catalog.ts";
import { type Choice, fitChoices, type Weights } from "./choice-model.ts";
import { asMember } from "./choose-agents.ts";
import { type Candidate, gatherEvidence } from "./evidence.ts";
import { gainExperience, type Recollection, wordsOf } from "./experience.ts";
import type { Lesson } from "./lesson.ts";
import { countLinks, LINK_WEIGHTS, type LinkCounts, type LinkFeature, linkChoices } from "./links.ts";
import { type ReadOptions, readRequest } from "./read-request.ts";
import { fitResemblance, type Resemblance } from "./resemblance.ts";
import { describeOptions } from "./step-options.ts";
import { type AgentWeights, defaultWeights, type MemberFeature, type StepFeature } from "./step-weights.ts";
import { shuffled } from "./word-model.ts";

/** Enough to fit a few dozen weights. Only these requests are embedded. */
const MAX_EMBEDDED_EXAMPLES = 300;
/** A longer plan is still reused for a request of the same pattern. */
const MAX_LESSON_STEPS = 20;
const MAX_FOLDS = 6;
/** With fewer, a model that lacks a fold is too unlike the whole one to say anything about it. */
const MIN_EXAMPLES_TO_WEIGH = 16;
const PRIOR_STRENGTH = { agents: 0.07, links: 1 } as const;

/** What examples say, before it is weighed. */
export interface Statistics {
  recall(words: readonly string[]): Recollection;
  resemble(vector: Float32Array | undefined): Resemblance;
  readonly links: LinkCounts;
}

/** What the grounded strategy has learned. */
export interface Training extends Statistics {
  /** Undefined: the defaults. */
  readonly weights?: AgentWeights;
  readonly linkWeights: Weights<LinkFeature>;
}

export interface Choices {
  readonly member: Choice<MemberFeature>[];
  readonly step: Choice<StepFeature>[];
  readonly link: Choice<LinkFeature>[];
}

/**
 * Learns in two stages. Word models and counts take in every example. Then the weights that combine them with the
 * agents' descriptions are fitted on examples that those models have not seen, so that they are trusted no further
 * than they hold for new requests.
 */
export async function train(examples: readonly PlanExample[], options: ReadOptions): Promise<Training> {
  const lessons = shuffled(toLessons(examples, options.catalog), 1);
  const statistics = await gatherStatistics(lessons, options);
  if (lessons.length < MIN_EXAMPLES_TO_WEIGH) return { ...statistics, linkWeights: LINK_WEIGHTS };
  const choices: Choices = { member: [], step: [], link: [] };
  const foldSize = Math.min(MAX_EMBEDDED_EXAMPLES, Math.ceil(lessons.length / MAX_FOLDS));
  for (let start = 0; start < Math.min(lessons.length, MAX_EMBEDDED_EXAMPLES); start += foldSize) {
    const others = await gatherStatistics(lessons.toSpliced(start, foldSize), options, lessons.length);
    for (const lesson of lessons.slice(start, start + foldSize)) await addChoices(choices, lesson, others, options);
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

/** `outOf` is how many examples there are in all, so that every fold is learned as the whole is. */
export async function gatherStatistics(
  lessons: readonly Lesson[],
  options: ReadOptions,
  outOf = lessons.length,
): Promise<Statistics> {
  const requests = outOf > MAX_EMBEDDED_EXAMPLES ? [] : lessons.map(({ request }) => request.trim());
  const vectors = (await options.vectors.ofDocuments(requests)) ?? [];
  return {
    recall: await gainExperience(lessons, options.catalog),
    resemble: fitResemblance(vectors.map((vector, i) => ({ ...(lessons[i] as Lesson), vector }))),
    links: countLinks(lessons),
  };
}

/** Adds the choices that an accepted plan made, as they look with this statistics. */
export async function addChoices(
  choices: Choices,
  lesson: Lesson,
  statistics: Statistics,
  options: ReadOptions,
): Promise<void> {
  const recollection = statistics.recall(lesson.words);
  const suggested = [...recollection.suggested, ...lesson.agents];
  const reading = await readRequest(lesson.request, { ...options, suggested, isKept: true });
  const known = { catalog: options.catalog, reading, recollection, resemblance: statistics.resemble(reading.vector) };
  const evidence = gatherEvidence(known, lesson.agents);
  const { candidates } = evidence;
  const steps = lesson.agents.map((agent) => candidates.find(({ entry }) => entry.name === agent) as Candidate);
  for (const candidate of candidates) {
    choices.member.push({ options: [[], asMember(candidate)], taken: Number(steps.includes(candidate)) });
  }
  for (const [i, step] of [...steps, undefined].entries()) {
    const taken = step ? candidates.indexOf(step) : candidates.length;
    choices.step.push({ options: describeOptions(evidence, steps.slice(0, i)), taken });
  }
  choices.link.push(...linkChoices(lesson, steps, reading, statistics.links));
  await yieldToEventLoop();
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
    return known.length > 0 && known.length <= MAX_LESSON_STEPS ? [lesson] : [];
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
