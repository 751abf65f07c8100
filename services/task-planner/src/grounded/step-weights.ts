import type { Weights } from "./choice-model.ts";

const TABLE = {
  meaning: [4, 0],
  words: [2, 4],
  clauseMeaning: [4, 0],
  clauseWords: [2, 4],
  share: [0.5, 0.5],
  clauseShare: [0.5, 0.5],
  nameShare: [0.5, 0.5],
  nameEcho: [1, 0],
  presence: [1, 1],
  chance: [0.5, 0.5],
  votes: [0.5, 0.5],
  uses: [0, 0],
  order: [1, 1],
  pairVotes: [1, 1],
  pairUses: [0, 0],
  repeated: [-5, -5],
  newMeaning: [2, 0],
  newWords: [2, 2],
  newClause: [1, 1],
  newName: [1, 1],
  newWord: [0.5, 0.5],
  likeChosen: [0, 0],
  sharesName: [0, 0],
  firstClause: [1, 1],
  firstPlace: [-1, -1],
  backClause: [-1, -1],
  backPlace: [-1, -1],
  skipsClause: [-1, -1],
  skipsPlace: [-1, -1],
  isFed: [1, 1],
  lacksId: [-1, -1],
  feeds: [1, 1],
  waits: [-1, -1],
  end: [4, 2],
  endAfterOne: [0, 0],
  endAfterTwo: [0, 0],
  endClauses: [-1, -1],
  endLength: [0, 0],
  endUncovered: [-2, -2],
  endChance: [-1, -1],
  endBest: [4, 0],
  endBestWords: [2, 4],
} as const satisfies Record<string, readonly [withVectors: number, byWordsAlone: number]>;

export type StepFeature = keyof typeof TABLE;

export function defaultStepWeights(hasVectors: boolean): Weights<StepFeature> {
  const entries = Object.entries(TABLE).map(([name, weights]) => [name, weights[hasVectors ? 0 : 1]]);
  return Object.fromEntries(entries);
}
