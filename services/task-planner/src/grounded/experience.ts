import { splitWords, stem } from "@weir/search";
import type { Catalog } from "../catalog.ts";
import { findMentions, type Mention } from "../text/mentions.ts";
import type { Cues } from "./cue-table.ts";
import { learnOpeners } from "./openers.ts";
import { END, tally, WordModel } from "./word-model.ts";

/** Bounds each table of the word model, at about eight bytes for a cue and an agent. The rarest cues are left out. */
const MAX_CUES_TIMES_AGENTS = 3_000_000;
const PAIR_WEIGHT = 0.5;
const MAX_SHAPE_WORDS = 3;
/** A word that no example has says little, but the request is the less like any of them for it. */
const UNKNOWN_WEIGHT = 0.7;
const NEIGHBOURS = 12;
const NEARNESS_POWER = 3;
/** Keeps a few distant neighbours from counting as a full vote. */
const VOTE_DAMPING = 0.02;

/** A request's `wordsOf`, with the agents that served it, in order. */
export interface Route {
  readonly words: readonly string[];
  readonly agents: readonly string[];
}

/** What accepted plans say about one request. */
export interface Recollection {
  /** Whether any accepted request had this stem. */
  knows(term: string): boolean;
  /** The agents of the most similar requests. */
  readonly suggested: readonly string[];
  presence(agent: string): number;
  order(chosen: readonly string[]): (agent: string) => number;
  /** The share of similar requests whose plans hold this agent; and that have it, or `END`, straight after another. */
  votes(agent: string): number;
  pairVotes(last: string, agent: string): number;
  /** The same two over all plans, as counts. */
  uses(agent: string): number;
  pairUses(last: string, agent: string): number;
  /** Above 0 for an agent that tends to open plans, and below for one that follows others. */
  opens(agent: string): number;
}

/** The distinct stems of a request and their pairs. A value stands as its kind, so "by Ada" is like "by Grace". */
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

/** Each agent and each pair of neighbours in a route, once. */
export function keysOf({ agents }: Route): Set<string> {
  return new Set([...agents, ...[...agents, END].map((agent, i) => pairKey(agents[i - 1] ?? END, agent))]);
}

/** Gives the known ones of some words by tf-idf, at unit length. */
function weigherOf(routes: readonly Route[]): (words: readonly string[]) => Cues {
  const agents = new Set(routes.flatMap((route) => route.agents)).size;
  const weights = [...tally(routes.map(({ words }) => words))]
    .filter(([cue, count]) => count > 1 || !cue.includes(" "))
    .sort(([, a], [, b]) => b - a)
    .slice(0, MAX_CUES_TIMES_AGENTS / (agents + 1))
    .map(([cue, count]) => [cue, Math.log(1 + routes.length / count) * (cue.includes(" ") ? PAIR_WEIGHT : 1)] as const);
  const byCue = new Map(weights);
  return (words) => {
    const known = words.filter((cue) => byCue.has(cue)).map((cue) => [cue, byCue.get(cue) as number] as const);
    const unknown = words.filter((cue) => !byCue.has(cue) && !cue.includes(" ")).length;
    const lacking = unknown * (UNKNOWN_WEIGHT * Math.log(1 + routes.length)) ** 2;
    const length = Math.sqrt(known.reduce((sum, [, weight]) => sum + weight * weight, lacking));
    return known.map(([cue, weight]) => [cue, weight / length]);
  };
}

/** Learns which agents serve which words, and gives what that says about any request. */
export async function gainExperience(
  routes: readonly Route[],
  catalog: Catalog,
): Promise<(words: readonly string[]) => Recollection> {
  const weighWords = weigherOf(routes);
  const cued = routes.map(({ words, agents }) => ({ cues: weighWords(words), agents }));
  const model = await WordModel.train(cued, catalog);
  const uses = tally(routes.map(keysOf));
  const opens = learnOpeners(
    routes.map(({ agents }) => agents),
    catalog,
  );
  const holders = new Map<string, [route: number, weight: number][]>();
  for (const [route, { cues }] of cued.entries()) {
    for (const [cue, weight] of cues) if (!holders.get(cue)?.push([route, weight])) holders.set(cue, [[route, weight]]);
  }
  return (words) => {
    const cues = weighWords(words);
    const cosines = new Float64Array(routes.length);
    for (const [cue, value] of cues) {
      for (const [route, weight] of holders.get(cue) ?? []) (cosines[route] as number) += value * weight;
    }
    const least = Math.max(Number.MIN_VALUE, cosines.toSorted().at(-NEIGHBOURS) ?? 0);
    const neighbours = routes
      .flatMap((route, i) =>
        (cosines[i] as number) >= least ? { route, say: (cosines[i] as number) ** NEARNESS_POWER } : [],
      )
      .slice(0, 2 * NEIGHBOURS);
    const total = neighbours.reduce((sum, { say }) => sum + say, VOTE_DAMPING);
    const votes = new Map<string, number>();
    for (const { route, say } of neighbours)
      for (const key of keysOf(route)) votes.set(key, (votes.get(key) ?? 0) + say / total);
    return {
      opens,
      knows: (term) => holders.has(term),
      suggested: [...new Set(neighbours.flatMap(({ route }) => route.agents))],
      presence: model.presence(cues),
      order: model.order(cues),
      votes: (agent) => votes.get(agent) ?? 0,
      pairVotes: (last, agent) => votes.get(pairKey(last, agent)) ?? 0,
      uses: (agent) => uses.get(agent) ?? 0,
      pairUses: (last, agent) => uses.get(pairKey(last, agent)) ?? 0,
    };
  };
}
