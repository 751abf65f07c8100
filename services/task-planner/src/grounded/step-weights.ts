import type { Weights } from "./choice-model.ts";

const TABLE = {
  meaning: [2.4, 0],
  words: [-0.3, -1.9],
  clauseMeaning: [0.9, 0],
  clauseWords: [0.9, 1.7],
  share: [0.1, 0.9],
  clauseShare: [-0.7, -1.1],
  nameShare: [-1.7, 1.1],
  nameEcho: [4.2, 0.6],
  presence: [0.9, 1.3],
  chance: [-0.7, -1.3],
  votes: [1, 1.1],
  uses: [-0.2, -0.4],
  order: [0.4, 0.4],
  pairVotes: [2, 2.4],
  pairUses: [0.1, -0.2],
  repeated: [-5, -5.2],
  newMeaning: [1.8, 0],
  newWords: [-0.9, -0.7],
  newClause: [1.2, 2.6],
  newName: [0.2, 0.6],
  newWord: [0.5, 0.1],
  laterName: [0, 0],
  laterMeaning: [0, 0],
  sameStart: [0, 0],
  likeChosen: [2.5, 2.7],
  sharesName: [1.9, 2.3],
  firstClause: [0.7, 0.8],
  firstPlace: [-1.3, -2],
  backClause: [-0.3, 0],
  backPlace: [-1, 0.5],
  skipsClause: [0, 0.3],
  skipsPlace: [-0.7, -0.6],
  isFed: [1, 1],
  kin: [0, 0],
  lacksId: [-1, -1],
  feeds: [1, 1],
  waits: [-1, -1],
  end: [7.4, 6.8],
  endAfterOne: [-0.8, -0.5],
  endAfterTwo: [0.3, 0.4],
  endClauses: [-0.8, -0.9],
  endLength: [-2.2, -2.4],
  endUncovered: [-0.4, 0],
  endChance: [-1.2, -1.4],
  endUnsaid: [0, 0],
  endBest: [2.8, 0],
  endBestWords: [2.9, 2.2],
} as const satisfies Record<string, readonly [withVectors: number, byWordsAlone: number]>;

export type StepFeature = keyof typeof TABLE;

export function defaultStepWeights(hasVectors: boolean): Weights<StepFeature> {
  const entries = Object.entries(TABLE).map(([name, weights]) => [name, weights[hasVectors ? 0 : 1]]);
  return Object.fromEntries(entries);
}
