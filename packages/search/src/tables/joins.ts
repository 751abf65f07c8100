import { softmax } from "@weir/core";
import type { QuestionWord, Role } from "./question.ts";
import { type Candidate, ROLE_WEIGHTS, type Shortlist } from "./shortlist.ts";

/**
 * The weights of a log-linear model. `bench/table-weights.ts` fits all but the last three, which are set by judgement.
 */
export const JOIN_WEIGHTS = {
  tables: -1.1,
  topics: 2,
  values: 1,
  words: 2.8,
  apart: -2.3,
  summary: 9,
  name: 2.5,
  nameShare: 0.9,
  nameHead: 1.2,
  nameLength: -0.5,
  referring: -0.7,
  referredTo: -0.2,
  groupCover: 0.4,
  groupSize: -1.3,
  groupWords: -0.4,
  served: 14,
  sources: -4,
  apartByKeys: -4,
};
export type JoinFeatures = Record<keyof typeof JOIN_WEIGHTS, number>;

const MAX_JOINED = 4;
/** The best table of each of this many groups is also paired with those of the others. */
const MAX_PAIRED_GROUPS = 6;
/** A past question adds to the score once its cosine with this one exceeds this. */
export const NEAR_QUESTION_COSINE = 0.5;
/** Caps the penalty for a group's size, or small files would always outrank a warehouse. */
const MAX_COUNTED = { tables: 24, words: 120 };
const TOPICS = { topic: 1, value: 0, operator: 0 };
const VALUES = { topic: 0, value: 1, operator: 0 };

/** Tables that might answer a question together. */
export interface Join {
  readonly tables: readonly Candidate[];
  readonly features: JoinFeatures;
}

/** The candidate joins: single tables, small sets within a group, and pairs of the best groups' best tables. */
export function listJoins({ joinCandidates, others }: Shortlist, words: readonly QuestionWord[]): Join[] {
  const leaders = joinCandidates.slice(0, MAX_PAIRED_GROUPS).flatMap((tables) => tables.slice(0, 1));
  const sets = [
    ...joinCandidates.flatMap((tables) => subsets(tables, MAX_JOINED)),
    ...subsets(leaders, 2).filter(({ length }) => length === 2),
    ...subsets(others, 1),
  ];
  return sets.map((tables) => ({ tables, features: describeJoin(tables, words) }));
}

/** The probability that the answer needs each table: a softmax over the joins, summed over those that include it. */
export function chancesOf(joins: readonly Join[], weights: JoinFeatures = JOIN_WEIGHTS): Map<Candidate, number> {
  const names = Object.keys(weights) as (keyof JoinFeatures)[];
  const scores = joins.map(({ features }) => names.reduce((sum, name) => sum + weights[name] * features[name], 0));
  const shares = softmax(scores);
  const probabilities = new Map<Candidate, number>();
  for (const [i, { tables }] of joins.entries()) {
    for (const table of tables) probabilities.set(table, (probabilities.get(table) ?? 0) + (shares[i] as number));
  }
  return probabilities;
}

function describeJoin(tables: readonly Candidate[], words: readonly QuestionWord[]): JoinFeatures {
  const sum = (value: (table: Candidate) => number): number => tables.reduce((all, table) => all + value(table), 0);
  const mean = (value: (table: Candidate) => number): number => sum(value) / tables.length;
  const apart = countComponents(tables) - 1;
  const isOfOneGroup = tables.every(({ group }) => group === tables[0]?.group);
  return {
    tables: tables.length,
    topics: cover(tables, words, "idfMatches", TOPICS),
    values: cover(tables, words, "idfMatches", VALUES),
    words: cover(tables, words, "strengths", ROLE_WEIGHTS),
    apart,
    summary: mean(({ summary }) => summary),
    name: mean(({ name }) => name),
    nameShare: sum(({ nameShare }) => nameShare),
    nameHead: sum(({ nameHead }) => nameHead),
    nameLength: sum(({ entry }) => entry.nameTerms.length),
    referring: sum(({ links }) => Math.log1p(links.referring)),
    referredTo: Math.log1p(Math.max(...tables.map(({ links }) => links.referredTo))),
    groupCover: mean(({ groupCover }) => groupCover),
    groupSize: mean(({ group }) => Math.log(Math.min(group.tables.length, MAX_COUNTED.tables))),
    groupWords: mean(({ group }) => Math.log1p(Math.min(group.wordCount, MAX_COUNTED.words))),
    served: sum(({ served }) => Math.max(0, served - NEAR_QUESTION_COSINE)),
    sources: Number(!isOfOneGroup),
    // Unlinked tables are penalized further where keys are declared, since keys seldom miss a link as names do.
    apartByKeys: isOfOneGroup && tables[0]?.group.hasKeys ? apart : 0,
  };
}

/** The weighted share of the question that the tables match. Each word counts once, with its best match. */
function cover(
  tables: readonly Candidate[],
  words: readonly QuestionWord[],
  measure: "strengths" | "idfMatches",
  weights: Readonly<Record<Role, number>>,
): number {
  let sum = 0;
  for (let i = 0; i < words.length; i++) {
    let best = 0;
    for (const table of tables) best = Math.max(best, table[measure][i] as number);
    sum += weights[(words[i] as QuestionWord).role] * best;
  }
  return sum;
}

/** The number of connected components among the tables. */
function countComponents(tables: readonly Candidate[]): number {
  const components = tables.map((_, at) => at);
  let count = tables.length;
  for (let a = 0; a < tables.length; a++) {
    for (let b = 0; b < a; b++) {
      const [from, to] = [components[a] as number, components[b] as number];
      if (from === to || !tables[a]?.links.neighbours.has((tables[b] as Candidate).entry)) continue;
      for (let at = 0; at < components.length; at++) if (components[at] === from) components[at] = to;
      count--;
    }
  }
  return count;
}

/** The subsets that have from one to `most` items. */
function subsets<T>(items: readonly T[], most: number): T[][] {
  const found: T[][] = [];
  for (const item of items) {
    const grown = most > 1 ? found.filter(({ length }) => length < most).map((set) => [...set, item]) : [];
    found.push([item], ...grown);
  }
  return found;
}
