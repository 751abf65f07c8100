import { splitWords, stem } from "@weir/search";
import type { Catalog } from "../catalog.ts";
import { findMentions, type Mention } from "../text/mentions.ts";
import { learnFirstStepBias } from "./first-step-bias.ts";
import type { SparseVector } from "./sparse-weights.ts";
import { END, tally, WordModel } from "./word-model.ts";

/** Bounds each table of the word model, at about eight bytes for a feature and an agent. The rarest features are left out. */
const MAX_WEIGHTS = 3_000_000;
const PAIR_WEIGHT = 0.5;
const MAX_SHAPE_WORDS = 3;
/**
 * The weight of a word that is in no example. It matches nothing, but lowers the request's similarity to every example.
 */
const UNKNOWN_WEIGHT = 0.7;
const NEIGHBOURS = 12;
const NEARNESS_POWER = 3;
/** Keeps a few distant neighbours from counting as a full vote. */
const VOTE_DAMPING = 0.02;

/** A request's `wordsOf`, with the agents that served it, in order. */
export interface AgentSequence {
  readonly words: readonly string[];
  readonly agents: readonly string[];
}

/** Scores of agents for one request, from the words of accepted plans. */
export interface ExampleScores {
  /** Whether any accepted request had this stem. */
  knows(term: string): boolean;
  /** The agents of the most similar requests. */
  readonly suggested: readonly string[];
  presence(agent: string): number;
  order(chosen: readonly string[]): (agent: string) => number;
  /**
   * The share of similar requests whose plans include this agent. `pairVotes` is the share in which it, or `END`,
   * directly follows `last`.
   */
  votes(agent: string): number;
  pairVotes(last: string, agent: string): number;
  /** Like `votes` and `pairVotes`, but as counts over all plans. */
  uses(agent: string): number;
  pairUses(last: string, agent: string): number;
  /** Positive for an agent that tends to be a plan's first step, and negative for one that tends to follow others. */
  opens(agent: string): number;
}

/**
 * The distinct stems of a request, and their bigrams. A value is replaced by its kind, so "by Ada" matches "by Grace".
 */
export function wordsOf(request: string): string[] {
  const mentions = findMentions(request, () => true);
  const stemsOf = (text: string): string[] => splitWords(text).map((word) => (/^\d/.test(word) ? "0" : stem(word)));
  const kindOf = ({ kind }: Mention): string => `#${kind === "quote" ? "name" : kind}`;
  const frame = [...mentions, undefined].flatMap((mention, i) => [
    ...stemsOf(request.slice(mentions[i - 1]?.end ?? 0, mention?.start)),
    ...(mention ? [kindOf(mention)] : []),
  ]);
  const shapes = mentions.map(
    (mention) => `${kindOf(mention)}:${Math.min(MAX_SHAPE_WORDS, stemsOf(mention.text).length)}`,
  );
  const pairs = frame.slice(1).map((word, i) => `${frame[i]} ${word}`);
  return [
    ...new Set([...stemsOf(request), ...frame, ...pairs, ...shapes, frame.includes("#name") ? "#name" : "#nameless"]),
  ];
}

export const pairKey = (last: string, agent: string): string => `${last}\n${agent}`;

/** Each agent and each pair of neighbours in a sequence, once. */
export function keysOf({ agents }: AgentSequence): Set<string> {
  return new Set([...agents, ...[...agents, END].map((agent, i) => pairKey(agents[i - 1] ?? END, agent))]);
}

/** Returns a function from words to a tf-idf vector of unit length, over the words that the examples have. */
function weigherOf(sequences: readonly AgentSequence[]): (words: readonly string[]) => SparseVector {
  const agents = new Set(sequences.flatMap((sequence) => sequence.agents)).size;
  const weights = [...tally(sequences.map(({ words }) => words))]
    .filter(([feature, count]) => count > 1 || !feature.includes(" "))
    .sort(([, a], [, b]) => b - a)
    .slice(0, MAX_WEIGHTS / (agents + 1))
    .map(
      ([feature, count]) =>
        [feature, Math.log(1 + sequences.length / count) * (feature.includes(" ") ? PAIR_WEIGHT : 1)] as const,
    );
  const byFeature = new Map(weights);
  return (words) => {
    const known = words
      .filter((feature) => byFeature.has(feature))
      .map((feature) => [feature, byFeature.get(feature) as number] as const);
    const unknown = words.filter((feature) => !byFeature.has(feature) && !feature.includes(" ")).length;
    const lacking = unknown * (UNKNOWN_WEIGHT * Math.log(1 + sequences.length)) ** 2;
    const length = Math.sqrt(known.reduce((sum, [, weight]) => sum + weight * weight, lacking));
    return known.map(([feature, weight]) => [feature, weight / length]);
  };
}

/** Fits a linear model and a nearest-neighbour index on the examples, and returns a function that scores a request. */
export async function fitExampleModel(
  sequences: readonly AgentSequence[],
  catalog: Catalog,
): Promise<(words: readonly string[]) => ExampleScores> {
  const weighWords = weigherOf(sequences);
  const featurized = sequences.map(({ words, agents }) => ({ features: weighWords(words), agents }));
  const model = await WordModel.train(featurized, catalog);
  const uses = tally(sequences.map(keysOf));
  const opens = learnFirstStepBias(
    sequences.map(({ agents }) => agents),
    catalog,
  );
  const holders = new Map<string, [sequence: number, weight: number][]>();
  for (const [sequence, { features }] of featurized.entries()) {
    for (const [feature, weight] of features)
      if (!holders.get(feature)?.push([sequence, weight])) holders.set(feature, [[sequence, weight]]);
  }
  return (words) => {
    const features = weighWords(words);
    const cosines = new Float64Array(sequences.length);
    for (const [feature, value] of features) {
      for (const [sequence, weight] of holders.get(feature) ?? []) (cosines[sequence] as number) += value * weight;
    }
    const least = Math.max(Number.MIN_VALUE, cosines.toSorted().at(-NEIGHBOURS) ?? 0);
    const neighbours = sequences
      .flatMap((sequence, i) =>
        (cosines[i] as number) >= least ? { sequence, vote: (cosines[i] as number) ** NEARNESS_POWER } : [],
      )
      .slice(0, 2 * NEIGHBOURS);
    const total = neighbours.reduce((sum, { vote }) => sum + vote, VOTE_DAMPING);
    const votes = new Map<string, number>();
    for (const { sequence, vote } of neighbours)
      for (const key of keysOf(sequence)) votes.set(key, (votes.get(key) ?? 0) + vote / total);
    return {
      opens,
      knows: (term) => holders.has(term),
      suggested: [...new Set(neighbours.flatMap(({ sequence }) => sequence.agents))],
      presence: model.presence(features),
      order: model.order(features),
      votes: (agent) => votes.get(agent) ?? 0,
      pairVotes: (last, agent) => votes.get(pairKey(last, agent)) ?? 0,
      uses: (agent) => uses.get(agent) ?? 0,
      pairUses: (last, agent) => uses.get(pairKey(last, agent)) ?? 0,
    };
  };
}
