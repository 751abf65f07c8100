import { mean } from "@weir/core";
import { sketch } from "@weir/store";
import { addTo, dot, highest, nearest, scoresOf } from "../vector-math.ts";
import { mergeRelated } from "../vocabulary.ts";
import type { WordIndex } from "../word-index.ts";
import { stem } from "../words.ts";
import type { Links } from "./links.ts";
import type { Question, QuestionWord, Role } from "./question.ts";
import type { Group, Snapshot } from "./snapshot.ts";
import type { TableEntry } from "./table-entry.ts";

/** How much a word of each role counts. */
export const ROLE_WEIGHTS: Readonly<Record<Role, number>> = { topic: 1, value: 0.5, operator: 0.2 };
/**
 * The weights of the first, approximate score. A large group matches most words by chance, so its size is a penalty.
 */
const ROUGH = {
  summary: 0.27,
  name: 0.37,
  word: 0.1,
  nameShare: 0.1,
  groupWord: 0.16,
  groupSummary: 0.3,
  groupSize: 0.08,
};
const MAX_COUNTED_GROUP_SIZE = 12;
/** A table gains this share of the gap to its best linked table, which keeps junction tables in the shortlist. */
const NEIGHBOUR_PULL = 0.3;
const MAX_GROUPS = 20;
/**
 * How many of a group's tables are candidates for a join: `ofBest` in the `bestGroups` best groups, and `ofRest`
 * elsewhere.
 */
const JOIN_CANDIDATES = { bestGroups: 4, ofBest: 9, ofRest: 5 };
/** Only this many of a group's best tables raise the scores of their linked tables. */
const MAX_LEADERS = 24;

/** A shortlisted table, with the features that `listJoins` scores. */
export interface Candidate {
  readonly entry: TableEntry;
  readonly links: Links;
  readonly group: Group;
  /** How much of the question the tables of its group match together. */
  readonly groupCover: number;
  /** For each word of the question, the strength of the table's best match. `idfMatches` discounts common words. */
  readonly strengths: readonly number[];
  readonly idfMatches: readonly number[];
  /** How much of the table's name is in the question, and how well the name's last word is. */
  readonly nameShare: number;
  readonly nameHead: number;
  /** The question's cosines with the table's summary, its name and its nearest past question. */
  readonly summary: number;
  readonly name: number;
  readonly served: number;
}

export interface Shortlist {
  /** For each of the best groups, its best tables. */
  readonly joinCandidates: readonly (readonly Candidate[])[];
  /** Further tables, enough to fill the limit. */
  readonly others: readonly Candidate[];
}

export interface ShortlistOptions {
  readonly question: Question;
  readonly snapshot: Snapshot;
  readonly words: WordIndex<TableEntry>;
  readonly limit: number;
  passes(entry: TableEntry): boolean;
}

/**
 * Scores every table approximately, by words and by the signs of its vectors, and computes exact features for the best.
 */
export function shortlist(options: ShortlistOptions): Shortlist {
  const { question, snapshot, words, limit, passes } = options;
  const { entries, groups, groupOf, links } = snapshot;
  const matches = question.words.map((word) => matchWord(word, words, entries.length));
  const matchOf = termMatcher(question);
  const nameShares = scoresOf(entries, ({ nameTerms }) => mean(nameTerms.map(matchOf)));

  const own = nameShares.map((share) => ROUGH.nameShare * share);
  const covers = new Float64Array(groups.length);
  for (const [i, { role }] of question.words.entries()) {
    const { idfMatches } = matches[i] as Match;
    addTo(own, idfMatches, ROUGH.word * ROLE_WEIGHTS[role]);
    addTo(covers, bestOfGroups(snapshot, idfMatches), ROLE_WEIGHTS[role]);
  }
  const shared = covers.map((cover) => ROUGH.groupWord * cover);
  if (question.vector) addMeaning(own, shared, question.vector, snapshot);
  const scores = scoresOf(entries, (entry) => {
    const group = groupOf[entry.at] as number;
    const isFound = passes(entry) && (question.vector !== undefined || (covers[group] as number) > 0);
    return isFound ? (own[entry.at] as number) + (shared[group] as number) : Number.NEGATIVE_INFINITY;
  });

  function examine(entry: TableEntry): Candidate {
    const { at, vectors, nameTerms } = entry;
    const cosine = (other: Float32Array | undefined): number =>
      question.vector && other ? dot(question.vector, other) : 0;
    return {
      entry,
      links: links[at] as Links,
      group: groups[groupOf[at] as number] as Group,
      groupCover: covers[groupOf[at] as number] as number,
      strengths: matches.map(({ strengths }) => strengths[at] as number),
      idfMatches: matches.map(({ idfMatches }) => idfMatches[at] as number),
      nameShare: nameShares[at] as number,
      nameHead: matchOf(nameTerms.at(-1) ?? ""),
      summary: Math.max(cosine(vectors?.summary.vector), cosine(vectors?.details)),
      name: cosine(vectors?.name.vector),
      served: question.vector ? nearest(question.vector, vectors?.queries ?? []).cosine : 0,
    };
  }

  const joinCandidates = highest(bestOfGroups(snapshot, scores), MAX_GROUPS).map((group, place) =>
    bestTables(
      groups[group] as Group,
      scores,
      links,
      place < JOIN_CANDIDATES.bestGroups ? JOIN_CANDIDATES.ofBest : JOIN_CANDIDATES.ofRest,
    ),
  );
  const taken = new Set(joinCandidates.flat());
  const others = highest(scores, limit).map((at) => entries[at] as TableEntry);
  return {
    joinCandidates: joinCandidates.map((tables) => tables.map(examine)),
    others: others.filter((entry) => !taken.has(entry)).map(examine),
  };
}

interface Match {
  readonly strengths: Float32Array;
  readonly idfMatches: Float64Array;
}

function matchWord({ word, related }: QuestionWord, words: WordIndex<TableEntry>, tableCount: number): Match {
  const [strengths, idfMatches] = [new Float32Array(tableCount), new Float64Array(tableCount)];
  const wordIdf = words.relativeRarity(stem(word));
  for (const [term, termSimilarity] of related) {
    const idf = Math.sqrt(Math.min(wordIdf, words.relativeRarity(term)));
    words.forEachPosting(term, ({ at }, strength) => {
      strengths[at] = Math.max(strengths[at] as number, termSimilarity * strength);
      idfMatches[at] = Math.max(idfMatches[at] as number, termSimilarity * strength * idf);
    });
  }
  return { strengths, idfMatches };
}

/** Gives a function for how well the question matches a term, from 0 to 1. */
function termMatcher({ words }: Question): (term: string) => number {
  const weights = words.map(({ role }) => Math.sqrt(ROLE_WEIGHTS[role]));
  const said = mergeRelated(
    words.map(({ related }) => related),
    (at) => weights[at] as number,
  );
  return (term) => said.get(term) ?? 0;
}

function addMeaning(own: Float64Array, shared: Float64Array, vector: Float32Array, snapshot: Snapshot): void {
  const querySketch = sketch(vector);
  const summaries = snapshot.summaries.roughCosines(querySketch);
  const sizes = scoresOf(snapshot.groups, ({ tables }) => Math.log(Math.min(tables.length, MAX_COUNTED_GROUP_SIZE)));
  addTo(own, summaries, ROUGH.summary);
  addTo(own, snapshot.names.roughCosines(querySketch), ROUGH.name);
  addTo(shared, bestOfGroups(snapshot, summaries), ROUGH.groupSummary);
  addTo(shared, sizes, -ROUGH.groupSize);
}

function bestTables({ tables }: Group, scores: Float64Array, links: readonly Links[], count: number): TableEntry[] {
  const scoreOf = ({ at }: TableEntry): number => scores[at] as number;
  const leaders = highest(scoresOf(tables, scoreOf), MAX_LEADERS).map((i) => tables[i] as TableEntry);
  const pulled = scoresOf(tables, (entry) => {
    const score = scoreOf(entry);
    const leader = leaders.find((other) => links[entry.at]?.neighbours.has(other));
    return leader && Number.isFinite(score) ? score + NEIGHBOUR_PULL * Math.max(0, scoreOf(leader) - score) : score;
  });
  return highest(pulled, count).map((i) => tables[i] as TableEntry);
}

function bestOfGroups({ groupOf, groups }: Snapshot, scores: Float64Array): Float64Array {
  const best = new Float64Array(groups.length).fill(Number.NEGATIVE_INFINITY);
  for (let at = 0; at < scores.length; at++) {
    const group = groupOf[at] as number;
    best[group] = Math.max(best[group] as number, scores[at] as number);
  }
  return best;
}
