import { setImmediate as breathe } from "node:timers/promises";
import type { Catalog, Entry } from "../../catalog.ts";
import { type Choice, fitChoices, softmax, type Weights } from "../choice-model.ts";
import { MAX_EMBEDDED_AGENTS, type ReadOptions } from "../read-request.ts";
import { type Expectation, learnExpectation, type Precedent } from "./expectation.ts";
import { readGist } from "./gist.ts";
import { OUTLINE_WEIGHTS, type Outline, type OutlineFeature, Outliner } from "./outlines.ts";
import type { TrackRecord } from "./weigh-opinions.ts";

const FOLDS = 10;
/** Enough to fit a dozen weights. */
const MAX_TRIALS = 60;
/** The rivals of an accepted plan are those that the weights so far like best, so fitting takes turns with searching. */
const ROUNDS = 3;
const MAX_RIVALS = 100;
const PRIOR_STRENGTH = 1;
const MAX_STEPS = 6;
const MAX_OFFERED = 60;

export interface WholePlan {
  readonly agents: readonly string[];
  readonly chance: number;
}

export interface WholePlans {
  /** The likely plans for a request, best first. */
  offer(request: string, options: ReadOptions): Promise<WholePlan[]>;
  /** How it did on the first examples, each unseen but for the fitting of the weights. */
  readonly record: TrackRecord;
}

/**
 * Learns to judge a plan as a whole: whether its agents' names spell what the request asks, whether it opens as such
 * requests do, and whether each step suits the last. That takes few weights, so it holds up where examples are too few
 * for the step-by-step model. Undefined where the catalog is too large to be read whole.
 */
export async function learnWholePlans(
  examples: readonly { readonly request: string; readonly agents: readonly string[] }[],
  options: ReadOptions,
): Promise<WholePlans | undefined> {
  const { catalog } = options;
  if (catalog.entries.length > MAX_EMBEDDED_AGENTS) return undefined;
  const precedents: Precedent[] = [];
  for (const { request, agents } of examples) {
    const steps = [...new Set(agents)].map((name) => catalog.get(name) as Entry);
    precedents.push({ gist: await readGist(request, { ...options, isKept: true }), steps });
  }
  const maxSteps = Math.min(MAX_STEPS, Math.max(...precedents.map(({ steps }) => steps.length)));
  const { weights, chances } = await fitWeights(await setTrials(precedents, catalog), maxSteps, catalog);
  const expect = learnExpectation(precedents, catalog);
  async function offer(request: string, given: ReadOptions): Promise<WholePlan[]> {
    const gist = await readGist(request, given);
    const outlines = new Outliner({ catalog, gist, expectation: expect(gist), weights }).search(maxSteps, MAX_OFFERED);
    const shares = softmax(outlines.map(({ score }) => score));
    return outlines.map(({ steps }, i) => ({ agents: steps.map(({ name }) => name), chance: shares[i] as number }));
  }
  return { offer, record: { chances, weights: Object.keys(weights).length } };
}

/** An accepted plan, what the other folds lead one to expect of it, and the wrong outlines that searches have met. */
interface Trial extends Precedent {
  readonly expectation: Expectation;
  readonly rivals: Map<string, Outline>;
}

async function setTrials(precedents: readonly Precedent[], catalog: Catalog): Promise<Trial[]> {
  const size = Math.ceil(precedents.length / FOLDS);
  const trials: Trial[] = [];
  for (let start = 0; start < Math.min(precedents.length, MAX_TRIALS); start += size) {
    const expect = learnExpectation(precedents.toSpliced(start, size), catalog);
    for (const precedent of precedents.slice(start, start + size)) {
      trials.push({ ...precedent, expectation: expect(precedent.gist), rivals: new Map() });
    }
    await breathe();
  }
  return trials;
}

/** Gives the weights, and the chance that a search with them gives to each trial's plan. */
async function fitWeights(
  trials: readonly Trial[],
  maxSteps: number,
  catalog: Catalog,
): Promise<{ weights: Weights<OutlineFeature>; chances: number[] }> {
  let weights: Weights<OutlineFeature> = OUTLINE_WEIGHTS;
  for (let round = 0; ; round++) {
    const choices: Choice<OutlineFeature>[] = [];
    const chances: number[] = [];
    for (const { gist, steps, expectation, rivals } of trials) {
      const outliner = new Outliner({ catalog, gist, expectation, weights });
      const [accepted, found] = [outliner.describe(steps), outliner.search(maxSteps, MAX_RIVALS)];
      chances.push(softmax(found.map(({ score }) => score))[found.map(keyOf).indexOf(keyOf(accepted))] ?? 0);
      for (const outline of found) rivals.set(keyOf(outline), outline);
      rivals.delete(keyOf(accepted));
      choices.push({ options: [accepted, ...rivals.values()].map(({ gains }) => gains), taken: 0 });
      await breathe();
    }
    if (round === ROUNDS) return { weights, chances };
    weights = fitChoices(choices, OUTLINE_WEIGHTS, PRIOR_STRENGTH);
  }
}

const keyOf = ({ steps }: Outline): string => steps.map(({ name }) => name).join("\n");
