import type { Reading } from "./read-question.ts";

/** A reading with more guesswork than this is no surer than a model's. */
const MAX_COST = 1.3;
/** How far the next reading must be behind. */
const MIN_LEAD = 0.2;

export type Judgement =
  | { readonly kind: "sure"; readonly reading: Reading }
  | { readonly kind: "ambiguous"; readonly reading: Reading; readonly rival: Reading }
  | { readonly kind: "unsure"; readonly reading: Reading | undefined };

/** Whether the best of these readings, which come in order, can be the answer. */
export function judgeReadings([reading, rival]: readonly Reading[]): Judgement {
  if (!reading || reading.unplaced.length > 0 || reading.cost > MAX_COST) return { kind: "unsure", reading };
  if (rival && rival.cost - reading.cost < MIN_LEAD) return { kind: "ambiguous", reading, rival };
  return { kind: "sure", reading };
}
