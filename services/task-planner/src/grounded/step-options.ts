import { dot } from "@weir/search";
import type { Catalog, Entry } from "../catalog.ts";
import { type Features, softmax } from "./choice-model.ts";
import type { Recollection } from "./experience.ts";
import type { Match, Reading } from "./read-request.ts";
import type { StepFeature } from "./step-weights.ts";
import { END, presenceChance } from "./word-model.ts";

const CANDIDATES_BY_DESCRIPTION = 20;
const CANDIDATES_BY_EXPERIENCE = 14;
const MAX_GIVERS_ADDED = 3;
const FLOOR = 1e-4;

export interface Candidate extends Match {
  /** The clause that suits it best, and where in the request it is asked for, from 0 to 1. */
  readonly clause: number;
  readonly place: number;
  /** The terms of its name that the request holds, each with its share of the name's rarity. */
  readonly named: readonly (readonly [term: string, share: number])[];
  readonly chance: number;
  /** Those that do not depend on the steps before it. */
  readonly features: Features<StepFeature>;
}

/** All that is known about one request. */
export interface Evidence {
  readonly catalog: Catalog;
  readonly reading: Reading;
  readonly recollection: Recollection;
  readonly candidates: readonly Candidate[];
}

const largest = (values: readonly number[]): number => values.reduce((a, b) => Math.max(a, b), 0);
const total = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);

/** Picks the agents that are worth weighing for a request. Those in `required` are among them. */
export function gatherEvidence(known: Omit<Evidence, "candidates">, required: readonly string[] = []): Evidence {
  const { catalog, reading, recollection } = known;
  const matches = [...reading.matches.values()];
  const best = (count: number, score: (match: Match) => number): Entry[] =>
    matches
      .map((match) => ({ entry: match.entry, score: score(match) }))
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score)
      .slice(0, count)
      .map(({ entry }) => entry);
  const described = best(CANDIDATES_BY_DESCRIPTION, ({ share, clauseShares }) => share + largest(clauseShares));
  const learned = best(CANDIDATES_BY_EXPERIENCE, ({ entry: { name } }) =>
    recollection.uses(name) > 0 ? presenceChance(recollection.presence(name)) + recollection.votes(name) : 0,
  );
  const givers = described
    .slice(0, MAX_GIVERS_ADDED)
    .flatMap(({ needs }) => needs.flatMap((key) => catalog.giversOf(key).slice(0, MAX_GIVERS_ADDED)));
  const names = new Set([...[...described, ...learned, ...givers].map(({ name }) => name), ...required]);
  const chosen = [...names].flatMap((name) => reading.matches.get(name) ?? []);
  return { ...known, candidates: chosen.map((match) => toCandidate(match, known)) };
}

function toCandidate(match: Match, { catalog, reading, recollection }: Omit<Evidence, "candidates">): Candidate {
  const { entry, clauseShares } = match;
  const rarities = entry.nameTerms.map((term) => catalog.words.rarity(term));
  const named = entry.nameTerms
    .map((term, i) => [term, (rarities[i] as number) / total(rarities)] as const)
    .filter(([term]) => reading.places.has(term));
  const nameShare = total(named.map(([, share]) => share));
  const suits = clauseShares.map((share, i) => share * ((match.clauseMeaning[i] ?? 0) + (match.clauseWords[i] ?? 0)));
  const clause = Math.max(0, suits.indexOf(largest(suits)));
  const place =
    nameShare > 0
      ? total(named.map(([term, share]) => share * (reading.places.get(term) as number))) / nameShare
      : (reading.clauses[clause]?.start ?? 0) / reading.wanted.length;
  const presence = recollection.presence(entry.name);
  const chance = recollection.uses(entry.name) > 0 ? presenceChance(presence) : 0;
  const features = {
    meaning: match.meaning,
    words: match.words,
    clauseMeaning: largest(match.clauseMeaning),
    clauseWords: largest(match.clauseWords),
    share: Math.log(match.share + FLOOR) / 4,
    clauseShare: Math.log(largest(clauseShares) + FLOOR) / 4,
    nameShare,
    presence: presence / 4,
    chance,
    votes: recollection.votes(entry.name),
    uses: Math.log1p(recollection.uses(entry.name)) / 2,
  };
  return { ...match, clause, place, named, chance, features };
}

/** The features of each candidate as the next step, and last those of ending the plan here. */
export function describeOptions(evidence: Evidence, chosen: readonly Candidate[]): Features<StepFeature>[] {
  const { catalog, reading, recollection, candidates } = evidence;
  const last = chosen.at(-1);
  const lastName = last?.entry.name ?? END;
  const order = recollection.order(chosen.map(({ entry }) => entry.name));
  const orderShares = softmax([...candidates.map(({ entry }) => order(entry.name)), order(END)]);
  const covered = reading.clauses.map((_, i) => Math.min(1, total(chosen.map((step) => step.clauseShares[i] ?? 0))));
  const usedTerms = new Set(chosen.flatMap(({ entry }) => entry.nameTerms));
  const isGiven = (key: string): boolean => chosen.some(({ entry }) => entry.gives.has(key));
  const open = candidates.filter((candidate) => !chosen.includes(candidate));
  const promise = ({ clauseShares, chance }: Candidate): number => Math.max(chance, largest(clauseShares));
  const following = (agent: string, option: number): Features<StepFeature> => ({
    order: Math.log((orderShares[option] as number) * orderShares.length + FLOOR) / 2,
    pairVotes: recollection.pairVotes(lastName, agent),
    pairUses: Math.log1p(recollection.pairUses(lastName, agent)) / 2,
  });
  const steps = candidates.map((candidate, option): Features<StepFeature> => {
    const { entry, clause, place } = candidate;
    const gain = (pick: (match: Match) => readonly number[]): number =>
      largest(pick(candidate).map((score, i) => score - largest(chosen.map((step) => pick(step)[i] ?? 0))));
    const rivals = open.filter((other) => other !== candidate);
    const unmet = entry.needs.filter((key) => !isGiven(key) && catalog.giversOf(key).length > 0);
    return {
      ...candidate.features,
      ...following(entry.name, option),
      repeated: Number(chosen.includes(candidate)),
      newMeaning: gain((match) => match.clauseMeaning),
      newWords: gain((match) => match.clauseWords),
      newClause: largest(candidate.clauseShares.map((share, i) => share * (1 - (covered[i] as number)))),
      newName: total(candidate.named.map(([term, share]) => (usedTerms.has(term) ? 0 : share))),
      likeChosen: largest(chosen.map((step) => likeness(step, candidate))),
      sharesName: last ? overlap(last.entry, entry) : 0,
      firstClause: last ? 0 : Math.log((candidate.clauseShares[0] ?? 0) + FLOOR) / 4,
      firstPlace: last ? 0 : place,
      backClause: Number(last !== undefined && clause < last.clause),
      backPlace: last ? Math.max(0, last.place - place) : 0,
      skipsClause: largest(
        rivals.map((other) => (other.clause < clause && !isSpent(other, covered) ? promise(other) : 0)),
      ),
      skipsPlace: largest(rivals.map((other) => other.chance * Math.max(0, Math.sign(place - other.place)))),
      isFed: Number(entry.needs.some(isGiven)),
      lacksId: Number(unmet.some((key) => key.endsWith("id"))),
      feeds: largest(
        rivals.map((other) =>
          other.entry.needs.some((key) => !isGiven(key) && entry.gives.has(key) && !entry.needs.includes(key))
            ? promise(other)
            : 0,
        ),
      ),
      waits: largest(
        rivals.map((other) =>
          unmet.some((key) => other.entry.gives.has(key) && !other.entry.needs.includes(key)) ? promise(other) : 0,
        ),
      ),
    };
  });
  if (!last) return steps;
  const end: Features<StepFeature> = {
    ...following(END, candidates.length),
    end: 1,
    endAfterOne: Number(chosen.length === 1),
    endAfterTwo: Number(chosen.length === 2),
    endClauses: Math.log(reading.clauses.length / chosen.length),
    endLength: Math.log(1 + reading.places.size / chosen.length) - 2,
    endUncovered: total(
      covered.map(
        (share, i) =>
          (1 - share) * largest(open.map((other) => (other.clauseShares[i] ?? 0) * (other.clauseWords[i] ?? 0))),
      ),
    ),
    endChance: Math.min(2, total(open.map(({ chance }) => chance))),
    endBest: largest(candidates.map(({ meaning }) => meaning)),
    endBestWords: largest(candidates.map(({ words }) => words)),
  };
  return [...steps, end];
}

const isSpent = ({ clause }: Candidate, covered: readonly number[]): boolean => (covered[clause] ?? 0) > 0.5;

function likeness(a: Match, b: Match): number {
  return a.vector && b.vector ? dot(a.vector, b.vector) : overlap(a.entry, b.entry);
}

function overlap(a: Entry, b: Entry): number {
  const shared = a.nameTerms.filter((term) => b.nameTerms.includes(term)).length;
  return shared / Math.max(1, a.nameTerms.length, b.nameTerms.length);
}
