import { sum } from "@weir/core";
import type { Catalog, Entry } from "../catalog.ts";
import type { Match, RequestAnalysis } from "./analyze-request.ts";
import type { Features } from "./choice-model.ts";

import type { ExampleScores } from "./example-model.ts";
import type { AgentFeature } from "./step-weights.ts";

const CANDIDATES_BY_DESCRIPTION = 20;
const CANDIDATES_BY_EXAMPLES = 14;
const MAX_PRODUCERS_ADDED = 3;
/** Under this cosine, a request and an agent have nothing to do with each other. */
export const RELATED_MEANING = 0.15;
const FLOOR = 1e-4;
/**
 * The weight of an agent's best clause, relative to the words of its name, in locating where the request asks for it.
 */
const CLAUSE_WEIGHT = 0.1;

export interface Candidate extends Match {
  /** The clause that suits it best, and where in the request it is asked for, from 0 to 1. */
  readonly clause: number;
  readonly place: number;
  /** The words of its name, each with its share of the name's rarity, and its similarity to the nearest word of the request. */
  readonly named: readonly { readonly term: string; readonly share: number; readonly strength: number }[];
  /**
   * The probability that the plan includes this agent, learned from examples. `prior` is that or its best share of a
   * clause, if higher.
   */
  readonly probability: number;
  readonly prior: number;
  /** The features that do not depend on earlier steps. */
  readonly features: Features<AgentFeature>;
}

/** All that is known about one request. */
export interface Evidence {
  readonly catalog: Catalog;
  readonly analysis: RequestAnalysis;
  readonly exampleScores: ExampleScores;

  readonly candidates: readonly Candidate[];
}

export const logShare = (share: number): number => Math.log(share + FLOOR) / 4;
export const largest = (values: readonly number[]): number => values.reduce((a, b) => Math.max(a, b), 0);

/** Picks the candidate agents for a request. Those in `required` are always included. */
export function gatherEvidence(known: Omit<Evidence, "candidates">, required: readonly string[] = []): Evidence {
  const { catalog, analysis, exampleScores } = known;
  const matches = [...analysis.matches.values()];
  const best = (count: number, score: (match: Match) => number): Entry[] =>
    matches
      .map((match) => ({ entry: match.entry, score: score(match) }))
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score)
      .slice(0, count)
      .map(({ entry }) => entry);
  const described = best(CANDIDATES_BY_DESCRIPTION, ({ share, clauseShares }) => share + largest(clauseShares));
  const learned = best(
    CANDIDATES_BY_EXAMPLES,
    ({ entry: { name } }) => exampleScores.estimate(name) + exampleScores.votes(name),
  );
  const producers = described
    .slice(0, MAX_PRODUCERS_ADDED)
    .flatMap(({ needs }) => needs.flatMap((key) => catalog.producersOf(key).slice(0, MAX_PRODUCERS_ADDED)));
  const names = new Set([...[...described, ...learned, ...producers].map(({ name }) => name), ...required]);
  const chosen = [...names].flatMap((name) => analysis.matches.get(name) ?? []);
  return { ...known, candidates: chosen.map((match) => toCandidate(match, known)) };
}

function toCandidate(match: Match, { catalog, analysis, exampleScores }: Omit<Evidence, "candidates">): Candidate {
  const { entry, meaning, words, share, clauseMeaning, clauseWords, clauseShares } = match;
  const rarities = entry.nameTerms.map((term) => catalog.words.rarity(term));
  const named = entry.nameWords.map((word, i) => {
    const { strength, place } = analysis.matchWord(word);
    return { term: entry.nameTerms[i] as string, share: (rarities[i] as number) / sum(rarities), strength, place };
  });
  const suits = clauseShares.map((part, i) => part * ((clauseMeaning[i] ?? 0) + (clauseWords[i] ?? 0)));
  const clause = Math.max(0, suits.indexOf(largest(suits)));
  const weights = named.map((word) => word.share * word.strength ** 2);
  const clausePlace = (analysis.clauses[clause]?.start ?? 0) / analysis.wanted.length;
  const place =
    (sum(named.map((word, i) => (weights[i] as number) * word.place)) + CLAUSE_WEIGHT * clausePlace) /
    (sum(weights) + CLAUSE_WEIGHT);
  const probability = Math.min(1, Math.max(0, exampleScores.estimate(entry.name)));
  const features = {
    meaning,
    words,
    clauseMeaning: largest(clauseMeaning),
    clauseWords: largest(clauseWords),
    share: logShare(share),
    clauseShare: logShare(largest(clauseShares)),
    nameShare: sum(named.map((word) => (word.strength === 1 ? word.share : 0))),
    nameSimilarity: sum(named.map((word) => word.share * word.strength)),

    probability,
    logProbability: Math.log1p(20 * probability) / 4,

    votes: exampleScores.votes(entry.name),
    presence: exampleScores.presence(entry.name),
    uses: Math.log1p(exampleScores.uses(entry.name)) / 2,
  };
  const prior = Math.max(probability, largest(clauseShares));
  return { ...match, clause, place, named, probability, prior, features };
}
