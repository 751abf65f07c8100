import { splitWords, stem } from "@weir/search";
import { findMentions } from "../text/mentions.ts";
import type { Cues } from "./cue-table.ts";
import { END, WordModel } from "./word-model.ts";

/** Bounds each table of the word model, at about eight bytes for a cue and an agent. The rarest cues are left out. */
const MAX_CUES_TIMES_AGENTS = 3_000_000;
const PAIR_WEIGHT = 0.5;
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
}

/** The distinct stems of a request and their pairs, and the kinds of value that it mentions. */
export function wordsOf(request: string): string[] {
  const stems = splitWords(request).map((word) => (/^\d/.test(word) ? "0" : stem(word)));
  const kinds = findMentions(request, () => true).map(({ kind }) => `#${kind === "quote" ? "name" : kind}`);
  const pairs = stems.slice(1).map((word, i) => `${stems[i]} ${word}`);
  return [...new Set([...stems, ...pairs, ...kinds, kinds.includes("#name") ? "#name" : "#nameless"])];
}

const pairKey = (last: string, agent: string): string => `${last}\n${agent}`;

/** Each agent and each pair of neighbours in a route, once. */
function keysOf({ agents }: Route): Set<string> {
  return new Set([...agents, ...[...agents, END].map((agent, i) => pairKey(agents[i - 1] ?? END, agent))]);
}

function tally(keys: readonly Iterable<string>[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const group of keys) for (const key of group) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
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
    const length = Math.sqrt(known.reduce((sum, [, weight]) => sum + weight * weight, 0));
    return known.map(([cue, weight]) => [cue, weight / length]);
  };
}

/** Learns which agents serve which words, and gives what that says about any request. */
export async function gainExperience(routes: readonly Route[]): Promise<(words: readonly string[]) => Recollection> {
  const weighWords = weigherOf(routes);
  const cued = routes.map(({ words, agents }) => ({ cues: weighWords(words), agents }));
  const model = await WordModel.train(cued);
  const uses = tally(routes.map(keysOf));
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
