import { sum } from "@weir/core";
import { dot, overlap } from "@weir/search";
import type { Entry } from "../catalog.ts";
import type { Features, Option } from "./choice-model.ts";
import { type Candidate, type Evidence, largest, logShare } from "./evidence.ts";
import { END } from "./example-model.ts";
import type { StepFeature } from "./step-weights.ts";

/** Agents less likely than this do not affect the order of the others. */
const MIN_PRIOR = 0.05;

/** The state of a partly built plan. */
interface Progress {
  readonly evidence: Evidence;
  readonly chosen: readonly Candidate[];
  readonly last: Candidate | undefined;
  /**
   * For each clause: the chosen agents' total share of it, and their best similarity to it by embedding (`meaning`) and
   * by keywords (`words`).
   */
  readonly covered: readonly number[];
  readonly meaning: readonly number[];
  readonly words: readonly number[];
  readonly usedTerms: ReadonlySet<string>;
  readonly given: ReadonlySet<string>;
  /** The likely agents that have not been chosen. */
  readonly open: readonly Candidate[];
}

/** The features of each candidate as the next step, and after a first step those of ending the plan. */
export function describeOptions(evidence: Evidence, chosen: readonly Candidate[]): Option<StepFeature>[] {
  const { analysis, exampleScores, candidates } = evidence;
  const progress: Progress = {
    evidence,
    chosen,
    last: chosen.at(-1),
    covered: analysis.clauses.map((_, i) => Math.min(1, sum(chosen.map((step) => step.clauseShares[i] ?? 0)))),
    meaning: analysis.clauses.map((_, i) => largest(chosen.map((step) => step.clauseMeaning[i] ?? 0))),
    words: analysis.clauses.map((_, i) => largest(chosen.map((step) => step.clauseWords[i] ?? 0))),
    usedTerms: new Set(chosen.flatMap(({ entry }) => entry.nameTerms)),
    given: new Set(chosen.flatMap(({ entry }) => [...entry.gives])),
    open: candidates.filter((candidate) => candidate.prior >= MIN_PRIOR && !chosen.includes(candidate)),
  };
  const path = [END, ...chosen.map(({ entry }) => entry.name)];
  const last = path.at(-1) as string;
  const order = exampleScores.order(path.slice(1));
  const learned = [...candidates.map(({ entry }) => entry.name), END].map((name) => ({
    pairEstimate: 2 * exampleScores.estimate(last, name),
    pathEstimate: 2 * exampleScores.estimate(...path, name),
    pairVotes: exampleScores.votes(last, name),
    pairUses: Math.log1p(exampleScores.uses(last, name)) / 2,
    order: order(name),
  }));
  const steps = candidates.map((next, i) => [
    next.features,
    learned[i] ?? {},
    novelty(next, progress),
    position(next, progress),
    dataFlow(next, progress),
  ]);
  return chosen.length === 0 ? steps : [...steps, [learned.at(-1) ?? {}, ending(progress)]];
}

/** Features for what a candidate would add to the steps so far. */
function novelty(
  next: Candidate,
  { chosen, last, covered, meaning, words, usedTerms }: Progress,
): Features<StepFeature> {
  const fresh = next.named.filter(({ term }) => !usedTerms.has(term));
  return {
    repeated: Number(chosen.includes(next)),
    newMeaning: largest(next.clauseMeaning.map((score, i) => score - (meaning[i] as number))),
    newWords: largest(next.clauseWords.map((score, i) => score - (words[i] as number))),
    newClause: largest(next.clauseShares.map((share, i) => share * (1 - (covered[i] as number)))),
    newName: sum(fresh.map(({ share, strength }) => share * strength)),

    laterName: last ? sum(fresh.map(({ share, strength }) => share * strength)) : 0,
    laterMeaning: last ? next.meaning + next.words : 0,
    sameStart: last && last.entry.nameTerms[0] === next.entry.nameTerms[0] ? 2 * (next.named[0]?.share ?? 0) : 0,
    likeChosen: largest(chosen.map((step) => similarity(step, next))),
    rival: largest(chosen.map((step) => rivalry(step, next))),
    sharesName: last ? overlap(last.entry.nameTerms, next.entry.nameTerms) : 0,
  };
}

/** Features for whether a candidate follows the order in which the request mentions things. */
function position(next: Candidate, { last, covered, open }: Progress): Features<StepFeature> {
  const isSkipped = (other: Candidate): boolean => other.clause < next.clause && (covered[other.clause] ?? 0) < 0.5;
  return {
    firstClause: last ? 0 : logShare(next.clauseShares[0] ?? 0),
    firstPlace: last ? 0 : next.place,
    backClause: Number(last !== undefined && next.clause < last.clause),
    backPlace: last ? Math.max(0, last.place - next.place) : 0,
    skipsClause: largest(open.map((other) => (isSkipped(other) ? other.prior : 0))),
    skipsPlace: largest(open.map((other) => (other.place < next.place ? other.probability : 0))),
  };
}

/** Features for whether a candidate's ports connect to those of the steps so far, and of the likely later ones. */
function dataFlow({ entry }: Candidate, { evidence, given, open, last }: Progress): Features<StepFeature> {
  const supplies = (producer: Entry, consumer: Entry): boolean =>
    consumer.needs.some((key) => producer.gives.has(key) && !given.has(key) && !producer.needs.includes(key));
  const lacks = (key: string): boolean => !given.has(key) && evidence.catalog.producersOf(key).length > 0;
  return {
    isFed: Number(entry.needs.some((key) => given.has(key))),
    sharesNameWithLikely: last
      ? 0
      : largest(
          open.map((other) =>
            other.entry === entry ? 0 : other.prior * overlap(other.entry.nameTerms, entry.nameTerms),
          ),
        ),
    lacksId: Number(entry.needs.some((key) => key.endsWith("id") && lacks(key))),
    feeds: largest(open.map((other) => (supplies(entry, other.entry) ? other.prior : 0))),
    waits: largest(open.map((other) => (supplies(other.entry, entry) ? other.prior : 0))),
  };
}

function ending({
  evidence: { analysis, candidates },
  chosen,
  covered,
  open,
  usedTerms,
}: Progress): Features<StepFeature> {
  const left = covered.map(
    (share, i) =>
      (1 - share) * largest(open.map((other) => (other.clauseShares[i] ?? 0) * (other.clauseWords[i] ?? 0))),
  );
  return {
    end: 1,
    endAfterOne: Number(chosen.length === 1),
    endAfterTwo: Number(chosen.length === 2),
    endClauses: Math.log(analysis.clauses.length / chosen.length),
    endLength: Math.log(1 + analysis.wordCount / chosen.length) - 2,
    endUncovered: sum(left),
    endProbability: Math.min(2, sum(open.map(({ probability }) => probability))),
    endUnsaid: largest(
      candidates.map(({ named }) =>
        sum(named.map((word) => (usedTerms.has(word.term) ? 0 : word.share * word.strength))),
      ),
    ),
    endBest: largest(candidates.map(({ meaning }) => meaning)),
    endBestWords: largest(candidates.map(({ words }) => words)),
  };
}

/** How much of the request's match with `next`'s name is already explained by a chosen agent's name. */
function rivalry({ entry }: Candidate, next: Candidate): number {
  return sum(next.named.map(({ term, share, strength }) => (entry.nameTerms.includes(term) ? share * strength : 0)));
}

export function similarity(a: Candidate, b: Candidate): number {
  return a.vector && b.vector ? dot(a.vector, b.vector) : overlap(a.entry.nameTerms, b.entry.nameTerms);
}
