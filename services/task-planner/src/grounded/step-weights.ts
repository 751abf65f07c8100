import type { Weights } from "./choice-model.ts";

/*
 * The default weights, used until a tenant has enough examples. Each pair is for planning with an embedding
 * model, and by words alone. `evidence.ts` and `step-options.ts` define the features, and `bench/planner-weights.ts`
 * fits them.
 */

/** Whether an agent is in the plan at all. */
const MEMBER = {
  bias: [-0.4, 0.9],
  meaning: [-2.9, 0.5],
  words: [-5.6, -5.9],
  clauseMeaning: [4.7, 0.5],
  clauseWords: [0.7, 2],
  share: [2.2, 2.1],
  clauseShare: [1, 1.3],
  nameShare: [-1.4, 1.8],
  nameSimilarity: [6, 1.8],
  probability: [1, 1],
  logProbability: [1.3, 1.3],
  presence: [0.5, 0.5],
  votes: [3.2, 5.7],
  uses: [-1.6, -1.5],
} as const;

/** Which agent comes next, or whether the plan ends. */
const STEP = {
  meaning: [1, 0],
  words: [-1, -8],
  clauseMeaning: [-0.3, 0],
  clauseWords: [1.5, 2.8],
  share: [0.1, 2],
  clauseShare: [-0.5, -0.8],
  nameShare: [-2.3, 1],
  nameSimilarity: [5.4, 0.5],
  probability: [0.5, 0.5],
  logProbability: [0.3, 0.3],
  presence: [0, 0],
  votes: [1.6, 2.8],
  uses: [0, -0.5],

  pairVotes: [2, 3.1],
  pairUses: [-0.4, -0.4],
  order: [0.3, 0.3],
  pairEstimate: [0.9, 0.5],
  pathEstimate: [0, 0],

  rival: [0, 0],
  repeated: [-5.2, -5.6],
  newMeaning: [2.6, 0],
  newWords: [-0.7, -0.1],
  newClause: [1.9, 2.8],
  newName: [-0.9, 0.1],

  laterName: [2.2, 1.3],
  laterMeaning: [-0.3, -1.2],
  sameStart: [1.1, 1.1],
  likeChosen: [2.6, 3],
  sharesName: [1.2, 1.6],
  firstClause: [0.8, 0.8],
  firstPlace: [-0.5, -1.6],
  backClause: [-0.9, -0.6],
  backPlace: [-0.9, 0.4],
  skipsClause: [-1.2, -0.8],
  skipsPlace: [0.1, 0.3],
  isFed: [1, 1],
  sharesNameWithLikely: [2.6, 2.9],
  lacksId: [-1, -1],
  feeds: [1, 1],
  waits: [-1, -1],
  end: [8.8, 7.4],
  endAfterOne: [-1.1, -0.9],
  endAfterTwo: [0.2, 0.2],
  endClauses: [-1.2, -1.6],
  endLength: [-2.3, -2.3],
  endUncovered: [-0.7, 0.1],
  endProbability: [-0.4, -0.5],
  endUnsaid: [-1.7, -2.7],
  endBest: [-0.7, 0],
  endBestWords: [4.4, -2.3],
} as const;

export type MemberFeature = keyof typeof MEMBER;
export type StepFeature = keyof typeof STEP;
export type AgentFeature = MemberFeature & StepFeature;

export interface AgentWeights {
  readonly member: Weights<MemberFeature>;
  readonly step: Weights<StepFeature>;
}

export function defaultWeights(hasVectors: boolean): AgentWeights {
  const column = <Name extends string>(table: Readonly<Record<Name, readonly number[]>>): Weights<Name> =>
    Object.fromEntries(
      Object.entries<readonly number[]>(table).map(([name, pair]) => [name, pair[hasVectors ? 0 : 1]]),
    ) as Weights<Name>;
  return { member: column(MEMBER), step: column(STEP) };
}
