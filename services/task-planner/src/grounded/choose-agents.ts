import { softmax, sum } from "@weir/core";
import { type Option, weigh } from "./choice-model.ts";
import type { Candidate, Evidence } from "./evidence.ts";
import { describeOptions } from "./step-options.ts";
import type { AgentWeights, MemberFeature } from "./step-weights.ts";

const MAX_CHOSEN = 10;
/** Bounds the work for one request. */
const MAX_EXPANSIONS = 40;
const MAX_FINALISTS = 40;
const MAX_VOTERS = 300;
/** Sequences less likely than this are not expanded, and do not count towards the consensus. */
const MIN_PROBABILITY = 1e-3;

/** The weight of each agent's own probability of being in the plan, regardless of order. */
const MEMBERS_WEIGHT = 0.4;

export interface Sequence {
  readonly steps: readonly Candidate[];
  readonly probability: number;
}

/**
 * Chooses the agents for a request, in order. Among the likely sequences it takes the one most similar to all the
 * others, since the single likeliest tends to be too short. `probability` is that similarity. `penalty` lowers a step's
 * log-odds.
 */
export function chooseAgents(
  evidence: Evidence,
  weights: AgentWeights,
  penalty: (candidate: Candidate) => number,
): Sequence | undefined {
  const { candidates } = evidence;
  const penalties = candidates.map(penalty);
  const { ended, unfinished } = searchSequences(evidence, weights, penalties);
  const odds = candidates.map((candidate, i) =>
    Math.exp(weigh(weights.member, membershipOption(candidate)) - (penalties[i] ?? 0)),
  );
  const membership = new Map(candidates.map((candidate, i) => [candidate, 1 - 1 / (1 + (odds[i] as number))]));
  const size = sum([...membership.values()]);
  // An unfinished sequence still counts towards the consensus, with the steps that it has.
  const voters = [...ended, ...unfinished];
  const agreed = likeliest(ended, MAX_FINALISTS).map(({ steps }) => {
    const byMembers = (2 * sum([...new Set(steps)].map((step) => membership.get(step) ?? 0))) / (steps.length + size);
    return { steps, probability: MEMBERS_WEIGHT * byMembers + (1 - MEMBERS_WEIGHT) * meanAgreement(steps, voters) };
  });
  return likeliest(agreed, 1)[0];
}

/** A best-first search. */
function searchSequences(
  evidence: Evidence,
  weights: AgentWeights,
  penalties: readonly number[],
): Record<"ended" | "unfinished", Sequence[]> {
  const ended: Sequence[] = [];
  let unfinished: Sequence[] = [{ steps: [], probability: 1 }];
  for (let expansions = 0; expansions < MAX_EXPANSIONS && unfinished[0]; expansions++) {
    const { steps, probability } = unfinished.shift() as Sequence;
    const options = describeOptions(evidence, steps);
    const probabilities = softmax(options.map((option, i) => weigh(weights.step, option) - (penalties[i] ?? 0))).map(
      (share) => share * probability,
    );
    if (steps.length > 0) ended.push({ steps, probability: probabilities.at(-1) as number });
    const grown = evidence.candidates.flatMap((next, i) =>
      steps.length < MAX_CHOSEN && (probabilities[i] as number) > MIN_PROBABILITY
        ? { steps: [...steps, next], probability: probabilities[i] as number }
        : [],
    );
    unfinished = likeliest([...unfinished, ...grown], MAX_VOTERS);
  }
  return { ended, unfinished };
}

export const membershipOption = ({ features }: Candidate): Option<MemberFeature> => [features, { bias: 1 }];

function likeliest(sequences: readonly Sequence[], count: number): Sequence[] {
  return sequences.toSorted((a, b) => b.probability - a.probability).slice(0, count);
}

function meanAgreement(steps: readonly Candidate[], voters: readonly Sequence[]): number {
  const votes = sum(voters.map((other) => other.probability * agreement(steps, other.steps)));
  return votes / (sum(voters.map(({ probability }) => probability)) || 1);
}

/**
 * The similarity of two sequences, from 0 to 1: three quarters for shared agents, and one quarter for shared adjacent
 * pairs.
 */
function agreement(a: readonly Candidate[], b: readonly Candidate[]): number {
  let [shared, pairs] = [0, 0];
  for (const [i, step] of a.entries()) {
    const at = a.indexOf(step) === i ? b.indexOf(step) : -1;
    if (at >= 0) shared++;
    if (at >= 0 && a[i - 1] === b[at - 1]) pairs++;
  }
  return (1.5 * shared + 0.5 * pairs) / (a.length + b.length);
}
