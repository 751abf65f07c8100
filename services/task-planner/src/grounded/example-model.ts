import type { PlanExample } from "@weir/messages";
import { splitWords, stem } from "@weir/search";
import { findMentions, type Mention } from "../text/mentions.ts";
import { type Point, regressLocally, tally } from "./local-regression.ts";
import { fitSoftmaxRegression, type SparseVector } from "./softmax-regression.ts";

/** Stands for the end of a plan, and for what comes before its first step. No agent can have this name. */
export const END = "";
/** Bounds the number of words times the number of agents, and so the memory. The rarest words are left out. */
const MAX_WEIGHTS = 5_000_000;
/** The weight of a bigram, where a single word has 1. */
const BIGRAM_WEIGHT = 0.5;
/** The weight of a word that is in no example. It lowers the request's similarity to every example. */
const UNKNOWN_WEIGHT = 0.7;
/** The values of the features for a plan so far: its last agent, each of its agents, and its length. */
const HISTORY = { last: 0.4, chosen: 0.15, length: 0.3 };
const MAX_SHAPE_WORDS = 3;

export interface EncodedRequest {
  /** From `wordsOf`. */
  readonly words: readonly string[];
  /** The request's embedding. Absent if there is no embedding model, or there are too many examples to embed. */
  readonly vector?: Float32Array;
}

export interface TrainingExample extends EncodedRequest, PlanExample {
  /** The names of the plan's steps in order, and the agent of each. */
  readonly steps: readonly string[];
  readonly agents: readonly string[];
}

/** What the examples predict for one request. */
export interface ExampleScores {
  /** Whether any example's request had this stem. */
  knows(term: string): boolean;
  /** The agents of the most similar requests. */
  readonly suggested: readonly string[];
  /**
   * An estimate from the most similar examples that the plan has these agents in a row: about 0 for no, and about 1 for
   * yes. Give one agent, two, or a plan's whole opening from `END` on.
   */
  estimate(...agents: string[]): number;
  /** Like `estimate`, but the share of the most similar examples whose plans have them. */
  votes(...agents: string[]): number;
  /** Like `estimate`, but the number of all examples whose plans have them. */
  uses(...agents: string[]): number;
  /** How strongly the request's words predict that the plan has an agent, from 0 up. */
  presence(agent: string): number;
  /** Like `presence`, but that an agent, or `END`, follows the `chosen` ones. */
  order(chosen: readonly string[]): (agent: string) => number;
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

const keyOf = (agents: readonly string[]): string => agents.join("\n");
const isBigram = (word: string): boolean => word.includes(" ");

/** The keys of a plan's agents, of its pairs of consecutive agents, and of its openings. */
function keysOf(agents: readonly string[]): Set<string> {
  const path = [END, ...agents, END];
  const runs = path.slice(1).flatMap((_, at) => [path.slice(at, at + 2), path.slice(0, at + 2)]);
  return new Set([...agents, ...runs.map(keyOf)]);
}

/**
 * Learns which agents serve which requests, in two ways. A regression on the nearest examples does best while there are
 * few, and linear classifiers over all of them do best once there are many.
 */
export async function fitExampleModel(
  examples: readonly TrainingExample[],
): Promise<(request: EncodedRequest) => ExampleScores> {
  const names = [END, ...new Set(examples.flatMap(({ agents }) => agents))];
  const classes = new Map(names.map((name, at) => [name, at]));
  const classOf = (agent: string): number => classes.get(agent) ?? -1;
  const idf = (holders: number): number => Math.log(1 + examples.length / holders);
  const vocabulary = new Map(
    [...tally(examples.map(({ words }) => words))]
      .filter(([word, holders]) => holders > 1 || !isBigram(word))
      .sort(([, a], [, b]) => b - a)
      .slice(0, MAX_WEIGHTS / names.length)
      .map(([word, holders], feature) => [
        word,
        { feature, value: idf(holders) * (isBigram(word) ? BIGRAM_WEIGHT : 1) },
      ]),
  );
  const toPoint = ({ words, vector }: EncodedRequest): Point => {
    const known = words.flatMap((word) => vocabulary.get(word) ?? []);
    const unknown = words.filter((word) => !vocabulary.has(word) && !isBigram(word)).length;
    const length = Math.hypot(...known.map(({ value }) => value), Math.sqrt(unknown) * UNKNOWN_WEIGHT * idf(1));
    return { features: known.map(({ feature, value }) => ({ feature, value: value / length })), vector };
  };
  // These features are numbered after the words.
  const withHistory = (features: SparseVector, chosen: readonly string[]): SparseVector => [
    ...features,
    { feature: vocabulary.size + Math.max(0, classOf(chosen.at(-1) ?? END)), value: HISTORY.last },
    ...chosen.map((agent) => ({
      feature: vocabulary.size + names.length + Math.max(0, classOf(agent)),
      value: HISTORY.chosen,
    })),
    { feature: vocabulary.size + 2 * names.length + chosen.length, value: HISTORY.length },
  ];

  const points = examples.map((example) => ({
    ...toPoint(example),
    agents: example.agents,
    keys: keysOf(example.agents),
  }));
  const wholePlans = points.map(({ features, agents }) => ({ features, classes: [...new Set(agents)].map(classOf) }));
  const nextSteps = points.flatMap(({ features, agents }) =>
    [...agents, END].map((next, at) => ({
      features: withHistory(features, agents.slice(0, at)),
      classes: [classOf(next)],
    })),
  );
  const predictMembers = await fitSoftmaxRegression(wholePlans, names.length);
  const predictNext = await fitSoftmaxRegression(nextSteps, names.length);
  const uses = tally(points.map(({ keys }) => keys));
  const scoreBy = (shares: readonly number[]) => (agent: string) =>
    Math.log1p(names.length * (shares[classOf(agent)] ?? 0)) / 2;

  return (request) => {
    const point = toPoint(request);
    const { voters, estimates, votes } = regressLocally(point, points, vocabulary.size);
    return {
      knows: (term) => vocabulary.has(term),
      suggested: [...new Set(voters.flatMap(({ agents }) => agents))],
      estimate: (...agents) => estimates.get(keyOf(agents)) ?? 0,
      votes: (...agents) => votes.get(keyOf(agents)) ?? 0,
      uses: (...agents) => uses.get(keyOf(agents)) ?? 0,
      presence: scoreBy(predictMembers(point.features)),
      order: (chosen) => scoreBy(predictNext(withHistory(point.features, chosen))),
    };
  };
}
